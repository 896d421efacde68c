package scenarios_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"zonebalance/scenarios"
)

func airportWith(t *testing.T, text string) (*scenarios.Scenario, error) {
	path := filepath.Join(t.TempDir(), "ruled.yaml")
	if err := os.WriteFile(path, []byte("extends: airport\n"+text), 0o600); err != nil {
		t.Fatal(err)
	}
	return scenarios.Load(path)
}

func TestApprovalRulesAndDeadlines(t *testing.T) {
	s, err := airportWith(t, `approvals:
  - {name: High, surge_above: 2, spend_above: 50.5, zones: [rail station], signers: [Operations, finance OR legal]}
escalate_after_minutes: 0.5
escalate_to: Manager
reject_after_minutes: 30`)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.Rules[0].String(); got != "High: surge above 2× or spend above $50.50 needs operations, and finance or legal" || s.Rules[0].Zones[0] != 1 {
		t.Errorf("got %s in %v", got, s.Rules[0].Zones)
	}
	if want := (scenarios.Deadline{EscalateAfter: 30 * time.Second, EscalateTo: "manager", RejectAfter: 30 * time.Minute}); *s.Deadline != want {
		t.Errorf("got %+v", s.Deadline)
	}
}

func TestBadApprovalRulesAreRefused(t *testing.T) {
	for text, words := range map[string]string{
		"approvals: [{surge_above: 2}]":                                            "signers",
		"approvals: [{signers: []}]":                                               "signers",
		"approvals: [{signers: [finance and legal]}]":                              "finance or legal",
		"approvals: [{signers: [finance or]}]":                                     "finance or legal",
		"approvals: [{signers: [[finance, legal]]}]":                               "list of names",
		"approvals: [{signers: [viewer]}]":                                         "cannot sign",
		"approvals: [{surge_abov: 2, signers: [finance]}]":                         "surge_above",
		"approvals: [{zones: [Airprot], signers: [finance]}]":                      "Airport",
		"escalate_to: manager":                                                     "escalate_after_minutes",
		"escalate_after_minutes: 5":                                                "escalate_to",
		"reject_after_minutes: 5\nescalate_after_minutes: 5\nescalate_to: manager": "more than",
	} {
		if _, err := airportWith(t, text); err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), "ruled.yaml:2") {
			t.Errorf("%s: got %v, want line 2 and %q", text, err, words)
		}
	}
}
