package scenarios_test

import (
	"strings"
	"testing"

	"zonebalance/scenarios"
)

func TestAStartThatCutsAConditionIsRefused(t *testing.T) {
	_, err := scenarios.Load("stadium", scenarios.Override{Key: "start", Value: "22:00"})
	if err == nil || !strings.Contains(err.Error(), "under way") {
		t.Errorf("starting in the middle of the crowd: %v", err)
	}
	after, err := scenarios.Load("stadium", scenarios.Override{Key: "start", Value: "22:15"})
	if err != nil || len(after.City.Conditions) > 0 {
		t.Errorf("starting after the crowd: %v", err)
	}
}
