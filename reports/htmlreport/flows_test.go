package htmlreport_test

import (
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/policies"
	"zonebalance/reports/htmlreport"
	"zonebalance/zones"
)

// newDispatchSetup has two short zones and two with spare drivers. Nearest first, Near sends 5 drivers
// to Mill and its other 3 to Arena, and Far sends its 6 to Arena, although it is also linked to Mill.
func newDispatchSetup() *agent.Setup {
	setup := agenttest.Setup(1, agenttest.Snapshot("Arena", 4, 80), agenttest.Snapshot("Mill", 1, 6), agenttest.Snapshot("Near", 8, 0), agenttest.Snapshot("Far", 6, 0))
	city := setup.Scenario.City
	city.Zones[2].Links = []zones.Link{{To: 0, DriveMinutes: 3}, {To: 1, DriveMinutes: 2}}
	city.Zones[3].Links = []zones.Link{{To: 0, DriveMinutes: 9}, {To: 1, DriveMinutes: 4}}
	return setup
}

func TestWriteRun_DrawsDispatchRoutes(t *testing.T) {
	setup := newDispatchSetup()
	setup.Strategy = policies.Spec{Name: "do_nothing"}
	source := report(t, start(t, setup, unattended).input())
	reads(t, source, "Near to Mill: 5 drivers dispatched", "Near to Arena: 3 drivers dispatched", "Far to Arena: 6 drivers dispatched",
		"dispatched to a rider (14 in the run)", "No driver was asked to move.")
	if strings.Contains(source, "Far to Mill") {
		t.Error("the map has a route from Far to Mill, which no driver took")
	}
}

func TestRenderGateMap_DrawsDispatchSources(t *testing.T) {
	slowFar := []zones.Condition{{Kind: zones.TravelTime, Amount: 3, Zones: []int{3}, From: 1, Cycles: 1}}
	for name, test := range map[string]struct {
		conditions       []zones.Condition
		isOpen           bool
		expected, absent string
	}{
		"open":                  {nil, true, "Far to Arena: 6 drivers dispatched", "to Mill"},
		"source outside radius": {slowFar, true, "Near to Arena: 3 drivers dispatched", "Far to Arena"},
		"closed":                {nil, false, "drawn only while a question is open", "drivers dispatched"},
	} {
		t.Run(name, func(t *testing.T) {
			setup := newDispatchSetup()
			setup.Scenario.City.Conditions = test.conditions
			run := start(t, setup, agent.Options{}).Answer(`{}`)
			markup, err := htmlreport.RenderGateMap(run.State, &run.Gate.Question, test.isOpen)
			if err != nil {
				t.Fatal(err)
			}
			reads(t, string(markup), test.expected)
			if strings.Contains(string(markup), test.absent) {
				t.Errorf("the map contains %q", test.absent)
			}
		})
	}
}
