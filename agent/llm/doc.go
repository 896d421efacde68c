// Package llm lets a language model, served by Ollama, read operators' notes and
// word explanations. Its [Client] is an [agent.Model].
//
// The package sees to it that a reply is whole, well formed and on time. Whether
// it is true is for the agent to check, which trusts no model: see [agent.Verify].
package llm
