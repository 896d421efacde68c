package agent_test

import (
	"errors"
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/agent/graph"
)

// Whatever is typed, a gate refuses it or the run goes on without an error, and
// sending it again is the same answer.
func FuzzParseAnswer(f *testing.F) {
	for _, seed := range []string{
		accept, approve, reject, `false`, `{"action":`, "{\"reason\": \"\xff\"}", `{"action": "abort"}`,
		`{"corrections": {"driver_count": 15}}`,
		`{"corrections": {"Airport": {"driver_count": 6, "rider_request_count": 0}}}`,
		`{"action": "override", "policy": "driver_reposition", "level": 4, "for_cycles": 2, "every_zone": true}`,
		`{"action": "approve", "zones": {"Arena": {"action": "override", "policy": "surge_pricing", "level": 1.2}}}`,
		`{"action": "approve", "for_cycles": 9, "max_surge": 2, "max_spend": 50, "explanation": "Fine."}`,
		`{"conditions": [{"zone": "Depot", "drivers": -5, "start": 2, "minutes": 10}]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range []*agenttest.Driver{started(t, rivals(2)), accepted(t, rivals(2))} {
			gate := d.Stored().Gate.ID
			err := d.Send(gate, agenttest.Reviewer, text)
			if errors.Is(err, graph.ErrRefused) {
				continue
			}
			d.Expect(err, nil)
			if why := agent.ParseAnswer([]byte(text)).Malformed; why != "" {
				t.Fatalf("it was taken, though %s", why)
			}
			d.Expect(d.Send(gate, agenttest.Reviewer, text), nil)
			d.Resume()
		}
	})
}

func TestAnOverlongAnswerIsNotRead(t *testing.T) {
	started(t, calm(1)).Refuses(accept+strings.Repeat(" ", agent.MaxAnswerBytes), "limit")
}

func TestTwoWaysToAcceptAreTheSameAnswer(t *testing.T) {
	d := started(t, calm(1))
	gate := d.Gate(agent.DataEdit, 1).ID
	for _, answer := range []string{accept, `{"corrections": {}}`, `{"action": "accept"}`} {
		d.Expect(d.Send(gate, agenttest.Reviewer, answer), nil)
	}
}

func TestAnUnreadableAnswerIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		`{"acton": "approve"}`:                            `there is no field "acton"; did you mean "action"?`,
		`{"for": 3}`:                                      `there is no field "for"; did you mean "for_cycles"?`,
		`{"corrections": {"drivers": 5}}`:                 `there is no field "drivers"; did you mean "driver_count"?`,
		`{"corrections": {"Airport": {"drivers": 5}}}`:    `there is no field "drivers"; did you mean "driver_count"?`,
		`{"zones": {"Airport": {"polcy": "do_nothing"}}}`: `there is no field "polcy"; did you mean "policy"?`,
		`{"conditions": [{"rider": 5}]}`:                  `there is no field "rider"; did you mean "riders"?`,
		`{"yes": true}`:                                   `there is no field "yes"`,
		`{"reason": "a", "reason": "b"}`:                  `it is not valid JSON: duplicate object member name "reason"`,
	} {
		if got := agent.ParseAnswer([]byte(text)).Malformed; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
