#!/usr/bin/env bash
# Downloads SmolLM2-SIZE-Instruct from Hugging Face and creates it as smollm2-135m,
# smollm2-360m or smollm2-1.7b on the Ollama server at OLLAMA_HOST.
set -euo pipefail

size=${1:-}
thread_count=${2:-0}
if [[ ! $size =~ ^(135M|360M|1[.]7B)$ || ! $thread_count =~ ^[0-9]+$ ]]; then
  echo "usage: $0 135M|360M|1.7B [THREAD_COUNT]   (by default Ollama chooses the thread count)" >&2
  exit 2
fi

download_directory=$(mktemp -d)
trap 'rm -rf "$download_directory"' EXIT
cd "$download_directory"

for file in config.json generation_config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
  curl --fail --silent --show-error --location --retry 3 --output "$file" "https://huggingface.co/HuggingFaceTB/SmolLM2-$size-Instruct/resolve/main/$file"
done

# TEMPLATE is the model's chat template (ChatML), in Ollama's syntax.
cat >Modelfile <<'MODELFILE'
FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
MODELFILE
[ "$thread_count" = 0 ] || echo "PARAMETER num_thread $thread_count" >>Modelfile

quantization=q8_0
[ "$size" != 1.7B ] || quantization=q4_K_M
ollama create --quantize "$quantization" "smollm2-$(tr MB mb <<<"$size")"
