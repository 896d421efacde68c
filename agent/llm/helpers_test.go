package llm_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/llm"
	"zonebalance/internal/ollamatest"
	"zonebalance/scenarios"
)

const (
	town = `
name: Town
cycles: 8
start: "21:30"
zones:
  - {name: Stadium, driver_count: 18, rider_request_count: 17}
  - {name: Airport, driver_count: 20, rider_request_count: 17}
links:
  - {from: Stadium, to: Airport, drive_minutes: 4}
`
	crowdNote = "Match ends in 15 minutes, about 90 more riders at the Stadium over 10 minutes."
	withNote  = town + "notes:\n  - {cycle: 2, text: \"" + crowdNote + "\"}\n"
	// critical has one cycle, in which surge is chosen and is not enough.
	critical = "name: Airport\ncycles: 1\nzones:\n  - {name: Airport, driver_count: 2, rider_request_count: 40}\n"
)

func crowd() ollamatest.Condition {
	return ollamatest.Condition{Quote: "about 90 more riders at the Stadium", Zone: "Stadium", Kind: "more_riders", Amount: "90", Time: "in 15 minutes for 10 minutes"}
}

func load(t testing.TB, text string) *scenarios.Scenario {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	scenario, err := scenarios.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func connect(t testing.TB, config llm.Config) *llm.Client {
	t.Helper()
	client, err := llm.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// play runs a scenario, approving every critical cycle, until it ends or asks about a note.
func play(t *testing.T, scenario *scenarios.Scenario, opts agent.Options) (run *agent.Run, cycles []agent.Cycle) {
	t.Helper()
	opts.AutoApprove = true
	opts.OnCycle = func(c *agent.Cycle) { cycles = append(cycles, *c) }
	run, err := agent.Build(&agent.Memory{}).Start(t.Context(), "test", &agent.Setup{Scenario: scenario, Seed: 1}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return run, cycles
}

// askedAbout returns the note at which a run has paused.
func askedAbout(t *testing.T, run *agent.Run) agent.Note {
	t.Helper()
	if run.Gate == nil || run.Gate.Question.Kind != agent.NoteGate {
		t.Fatalf("the run is %v, not paused at a note", run.Status)
	}
	notes := run.Gate.Question.Notes
	return notes[len(notes)-1]
}

// sameMarket reports whether two runs saw, did and reached the same in every zone.
func sameMarket(a, b []agent.Cycle) bool {
	same := len(a) == len(b) && len(a) > 0
	for i := 0; same && i < len(a); i++ {
		same = reflect.DeepEqual(a[i].Zones, b[i].Zones)
	}
	return same
}
