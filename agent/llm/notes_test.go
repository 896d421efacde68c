package llm_test

import (
	"os"
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/llm"
	"zonebalance/internal/ollamatest"
	"zonebalance/scenarios"
)

const port = `
name: Port
cycles: 288
start: "21:30"
zones:
  - {name: Stadium, driver_count: 30, rider_request_count: 30}
  - {name: Airport, driver_count: 30, rider_request_count: 30}
  - {name: Airport North, driver_count: 30, rider_request_count: 30}
  - {name: Harbour, driver_count: 30, rider_request_count: 30}
`

func TestRightReadingsAreApplied(t *testing.T) {
	for _, note := range readAsScripted(t, "testdata/right.txt") {
		if note.Settlement != agent.Applied {
			t.Errorf("%q went to a person, because %s", note.Text, note.Doubt)
		}
	}
}

func TestMisreadingsGoToAPerson(t *testing.T) {
	for _, note := range readAsScripted(t, "testdata/wrong.txt") {
		if note.Settlement == agent.Applied {
			t.Errorf("%q was applied as %+v", note.Text, note.Conditions)
		}
	}
}

// readAsScripted has a stand-in server read each note of a file as the file says.
func readAsScripted(t *testing.T, path string) (notes []agent.Note) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	city := load(t, port).City
	for line := range strings.Lines(string(file)) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		if fields[0] == "" || strings.HasPrefix(line, "#") {
			continue
		}
		var conditions []ollamatest.Condition
		for _, reading := range fields[1:] {
			conditions = append(conditions, parseCondition(fields[0], reading))
		}
		url := ollamatest.StandIn(t, ollamatest.Say(ollamatest.Reading(conditions...)))
		model := connect(t, llm.Config{BaseURL: url, Model: ollamatest.LocalModel})
		note, err := agent.ReadNote(t.Context(), model, city, scenarios.Note{Cycle: 2, Text: fields[0]})
		if err != nil || len(note.Claims) == 0 {
			t.Fatalf("%q was not read: %v %s", line, err, note.Doubt)
		}
		notes = append(notes, note)
	}
	return notes
}

// parseCondition parses "Stadium, more_riders, 90, in 15 minutes".
func parseCondition(quote, reading string) ollamatest.Condition {
	fields := strings.Split(reading, ", ")
	return ollamatest.Condition{Quote: quote, Zone: fields[0], Kind: fields[1], Amount: fields[2], Time: strings.Replace(strings.Join(fields[3:], " "), "at ", "from ", 1)}
}
