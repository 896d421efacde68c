package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode"

	"github.com/ollama/ollama/api"

	"zonebalance/agent"
	"zonebalance/agent/llm"
	"zonebalance/internal/ollamatest"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

func raw(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// unfinished has the right reading, and ends as given.
func unfinished(ending string) http.HandlerFunc {
	return raw(200, fmt.Sprintf(`{"message":{"content":%q},%s}`, ollamatest.Reading(crowd()), ending))
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // or the server cannot tell that the client has left
	<-r.Context().Done()
}

func TestEachFailureEndsInTheGateOrTheTemplate(t *testing.T) {
	_, plain := play(t, load(t, critical), agent.Options{})
	for name, test := range map[string]struct {
		chat http.HandlerFunc
		says string
	}{
		"tool call":      {raw(200, `{"message":{"tool_calls":[{"function":{"name":"approve","arguments":{}}}]},"done":true,"done_reason":"stop"}`), "empty"},
		"only thinking":  {raw(200, `{"message":{"thinking":"hmm"},"done":true,"done_reason":"stop"}`), "empty"},
		"schema skipped": {ollamatest.Say("<think>90?</think> Sure!"), "not the JSON"},
		"no list":        {ollamatest.Say("{}"), "not the JSON"},
		"extra field":    {ollamatest.Say(`{"type":"change","conditions":[],"action":"approve"}`), "not the JSON"},
		"negative":       {ollamatest.Say(`{"type":"change","conditions":[{"zone":"*","kind":"fewer_riders","amount":"-9"}]}`), "not a count"},
		"unknown zone":   {ollamatest.Say(`{"type":"change","conditions":[{"zone":"\u001b[2JMoon","kind":"more_riders"}]}`), "Moon"},
		"unknown kind":   {ollamatest.Say(`{"type":"change","conditions":[{"zone":"*","kind":"approve"}]}`), "not a kind"},
		"no change":      {ollamatest.Say(ollamatest.Reading()), "no change"},
		"runaway":        {unfinished(`"done":false`), "did not finish"},
		"cut":            {unfinished(`"done":true,"done_reason":"length"`), "cut short"},
		"forwarded":      {unfinished(`"done":true,"done_reason":"stop","remote_host":"https://cloud.invalid"`), "--allow-remote-model"},
		"huge":           {ollamatest.Say(strings.Repeat("a", 1<<20)), "limit"},
		"in pieces":      {raw(200, "{}\n{}\n"), "pieces"},
		"empty 200":      {raw(200, ""), "empty response"},
		"empty 503":      {raw(503, ""), "503 Service Unavailable"},
		"full queue":     {raw(503, `{"error":"server busy"}`), "server busy"},
		"long prompt":    {raw(400, `{"error":"the input length exceeds the context length"}`), "context length"},
		"missing model":  {raw(404, `{"error":"not found"}`), "ollama pull local"},
		"bad schema":     {raw(500, `{"error":"invalid JSON schema"}`), "invalid JSON schema"},
		"not Ollama":     {raw(200, "\x1b[2J\xff<html>"+strings.Repeat("x", 9999)), "<html>"},
		"dropped":        {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "EOF"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := llm.Config{BaseURL: ollamatest.StandIn(t, test.chat), Model: ollamatest.LocalModel}
			run, _ := play(t, load(t, withNote), agent.Options{Model: connect(t, config), Explain: agent.ExplainNone})
			doubt := askedAbout(t, run).Doubt
			if !strings.Contains(doubt, test.says) || len(doubt) > 400 || strings.ContainsFunc(doubt, unicode.IsControl) {
				t.Errorf("the doubt is %q, want a short, plain one with %q", doubt, test.says)
			}
			_, cycles := play(t, load(t, critical), agent.Options{Model: connect(t, config)})
			if got := cycles[0].Explanation; got.Source != agent.FromTemplate || got.Text != plain[0].Explanation.Text || !sameMarket(cycles, plain) {
				t.Errorf("the run changed: %+v", got)
			}
		})
	}
}

func TestAHopelessModelCostsOneWarning(t *testing.T) {
	dead := httptest.NewServer(nil)
	dead.Close()
	stuck := httptest.NewServer(http.HandlerFunc(hang))
	defer stuck.Close()
	for name, test := range map[string]struct {
		url, model string
		chat       http.HandlerFunc
		chats      int32
		says       string
	}{
		"dead":          {url: dead.URL, model: "local", says: "ollama serve"},
		"hanging":       {url: stuck.URL, model: "local", says: "ollama serve"},
		"hanging model": {model: "local", chat: hang, chats: 1, says: "did not answer within"},
		"ever failing":  {model: "local", chat: raw(500, `{"error":"out of memory"}`), chats: 3, says: "out of memory"},
		"no chat":       {model: "local", chat: raw(400, `{"error":"local does not support chat"}`), chats: 3, says: "does not support chat"},
		"always empty":  {model: "local", chat: ollamatest.Say(""), chats: 3, says: "reply is empty"},
		"always cut":    {model: "local", chat: unfinished(`"done":true,"done_reason":"length"`), chats: 3, says: "cut short"},
		"never done":    {model: "local", chat: unfinished(`"done":false`), chats: 3, says: "did not finish"},
		"missing":       {model: "absent", says: "ollama pull absent"},
		"-cloud":        {model: "big:120b-cloud", says: "--allow-remote-model"},
		":cloud":        {model: "big:CLOUD", says: "--allow-remote-model"},
		"forwarded":     {model: "Forwarded", says: "--allow-remote-model"},
	} {
		t.Run(name, func(t *testing.T) {
			var chats atomic.Int32
			var warnings []string
			config := llm.Config{BaseURL: test.url, Model: test.model, Warn: func(w string) { warnings = append(warnings, w) }}
			switch name {
			case "hanging":
				config.Timeout = 100 * time.Millisecond
			case "hanging model":
				config.Timeout = 3 * time.Second // the listing of models must succeed within it
			}
			if test.url == "" {
				config.BaseURL = ollamatest.StandIn(t, func(w http.ResponseWriter, r *http.Request) { chats.Add(1); test.chat(w, r) })
			}
			model, scenario := connect(t, config), load(t, town)
			for range 6 {
				scenario.Notes = append(scenario.Notes, scenarios.Note{Cycle: 2, Text: crowdNote})
			}
			_, cycles := play(t, scenario, agent.Options{Model: model, SkipNotes: true, Explain: agent.ExplainAll})
			if len(warnings) != 1 || !strings.Contains(warnings[0], test.says) {
				t.Errorf("the warnings are %q, want one with %q", warnings, test.says)
			}
			if model.Ready() || chats.Load() != test.chats || len(cycles) != 8 {
				t.Errorf("ready is %v after %d chats and %d cycles", model.Ready(), chats.Load(), len(cycles))
			}
		})
	}
}

func TestUsableModels(t *testing.T) {
	t.Setenv("OLLAMA_HOST", ollamatest.StandIn(t, ollamatest.Say("Two\n\nlines.")))
	for _, config := range []llm.Config{
		{Model: "local"}, {Model: "LOCAL:latest"}, {Model: "local:local"},
		{Model: "forwarded", AllowRemote: true}, {Model: "big:cloud", AllowRemote: true},
	} {
		if said, err := connect(t, config).Explain(t.Context(), &agent.Brief{}); err != nil || said.Text != "Two lines." || said.Model != config.Model {
			t.Errorf("%+v gave %+v, %v", config, said, err)
		}
	}
}

func TestBadConfig(t *testing.T) {
	for _, config := range []llm.Config{{Timeout: -1}, {Model: "a\x1bb"}, {Model: "two words"}, {BaseURL: "nowhere"}} {
		if _, err := llm.New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	var chats atomic.Int32
	url := ollamatest.StandIn(t, func(w http.ResponseWriter, r *http.Request) {
		[]http.HandlerFunc{raw(503, `{"error":"busy"}`), ollamatest.Say("Done.")}[chats.Add(1)-1](w, r)
	})
	if said, err := connect(t, llm.Config{BaseURL: url, Model: "local"}).Explain(t.Context(), &agent.Brief{}); err != nil || said.Text != "Done." {
		t.Errorf("got %+v, %v", said, err)
	}
}

func TestCancellingIsNoFaultOfTheServer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	url := ollamatest.StandIn(t, func(w http.ResponseWriter, r *http.Request) { cancel(); hang(w, r) })
	model := connect(t, llm.Config{BaseURL: url, Model: "local", Warn: func(w string) { t.Error(w) }})
	if _, err := model.Explain(ctx, &agent.Brief{}); !errors.Is(err, context.Canceled) || !model.Ready() {
		t.Errorf("got %v, and ready is %v", err, model.Ready())
	}
}

func TestRequestIsCarefulAndBounded(t *testing.T) {
	requests := make(chan []byte, 1)
	url := ollamatest.StandIn(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- body
		ollamatest.Say(ollamatest.Reading())(w, r)
	})
	city := &zones.City{Clock: zones.Clock{CycleMinutes: 5}}
	for i := range zones.MaxZones {
		city.Zones = append(city.Zones, zones.Zone{Name: fmt.Sprint("Block ", i)})
	}
	if _, err := connect(t, llm.Config{BaseURL: url, Model: "local"}).Read(t.Context(), city, scenarios.Note{Cycle: 1, Text: "90 more riders at block 9876"}); err != nil {
		t.Fatal(err)
	}
	body := <-requests
	var request api.ChatRequest
	if err := json.Unmarshal(body, &request); err != nil {
		t.Fatal(err)
	}
	if len(body) > 8000 || len(request.Tools) > 0 || !strings.Contains(request.Messages[len(request.Messages)-1].Content, "Block 9876") {
		t.Errorf("the request has %d bytes: %.8000s", len(body), body)
	}
	for _, want := range []string{`"stream":false`, `"truncate":false`, `"shift":false`, `"think":false`, `"temperature":0`, `"num_ctx":`, `"num_predict":`, `"repeat_penalty":`} {
		if !strings.Contains(string(body), want) {
			t.Errorf("the request lacks %s", want)
		}
	}
	for word := range strings.FieldsSeq("type denial quote zone kind amount time more_riders surge_cap") {
		if !strings.Contains(string(request.Format), `"`+word+`"`) || !strings.Contains(request.Messages[0].Content, word) {
			t.Errorf("%s is not in both the schema and the prompt", word)
		}
	}
}
