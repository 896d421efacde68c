package htmlreport_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/reports/htmlreport"
	"zonebalance/zones"
)

const zoneNameWithMarkup = `</style><img src=x>`

// newOutlinedSetup has a row of 30 square zones, of which only zone 3 is short.
func newOutlinedSetup() *agent.Setup {
	zoneList := make([]zones.Zone, 30)
	outlines := make([]zones.Outline, len(zoneList))
	for i := range zoneList {
		zoneList[i] = agenttest.Snapshot(fmt.Sprint("Zone ", i), 9, 0)
		west := float64(i) / 100
		outlines[i].AddRing([]zones.Position{{Lon: west}, {Lon: west + 0.01}, {Lon: west + 0.01, Lat: 0.01}, {Lon: west, Lat: 0.01}, {Lon: west}})
	}
	zoneList[3] = agenttest.Snapshot(zoneNameWithMarkup, 4, 80)
	setup := agenttest.Setup(3, zoneList...)
	setup.Scenario.Outlines = outlines
	return setup
}

func TestWriteRun_ShadesOnlyShortZoneInEveryStep(t *testing.T) {
	source := report(t, start(t, newOutlinedSetup(), unattended).input())
	reads(t, source, "Busiest area", "Whole city", "Shortage Wait Surge Whole run", zoneNameWithMarkup)
	outlineCount := strings.Count(source, `<path id="outline`)
	shortageRules := regexp.MustCompile(`#metric0:checked\):has\(#step\d:checked\)\{#legend0-\d\{display:flex\}\.z3\{fill:var\(--h[1-5]\)\}\}`).FindAllString(source, -1)
	if outlineCount != 30 || len(shortageRules) != 4 {
		t.Errorf("got %d outlines and %d rules that shade only zone 3, expected 30 and 4", outlineCount, len(shortageRules))
	}
}

func TestWriteRun_LabelsSchematicLayout(t *testing.T) {
	for expected, links := range map[string][]zones.Link{"arranged by drive time": {{To: 1, DriveMinutes: 5}}, "distances mean nothing": nil} {
		setup := agenttest.Setup(1, agenttest.Snapshot("Hill", 4, 20), agenttest.Snapshot("Quay", 20, 4), agenttest.Snapshot("Mill", 5, 5))
		setup.Scenario.City.Zones[0].Links = links
		reads(t, report(t, start(t, setup, unattended).input()), "Diagram, not geography", expected, "Mill")
	}
}

func TestWriteRun_ShowsDaysOfMultiDayRun(t *testing.T) {
	for date, expected := range map[string][]string{
		"":           {"Day 1 12:00 Day 2 12:00 Day 3 Day and time"},
		"2025-01-31": {"31 Jan 12:00 1 Feb 12:00 2 Feb", "Fri 31 Jan 2025 to Sat 1 Feb 2025", "Sat 1 Feb, 12:00, cycle 4"},
	} {
		setup := agenttest.Airport(4)
		setup.Scenario.City.Clock = zones.Clock{CycleMinutes: 720, HasStart: true, Date: date}
		reads(t, report(t, start(t, setup, unattended).input()), expected...)
	}
}

func TestWriteRun_ExpandsCandidatesOfEveryAnsweredCycle(t *testing.T) {
	run := start(t, agenttest.Airport(5), agent.Options{})
	run.Answer(`{}`)
	for range 5 {
		run.Answer(`{"action": "reject"}`)
	}
	expandedCount := strings.Count(report(t, run.input()), "<details open>")
	if expandedCount != 5 {
		t.Errorf("%d candidate tables are expanded, expected 5", expandedCount)
	}
}

func TestRenderGateMap_MarksShortAndSourceZones(t *testing.T) {
	shortZone := agent.GateZone{Zone: 3, Action: zones.Action{Moves: []zones.Transfer{{Zone: 6, Count: 7}}}}
	shortZone.Riders, shortZone.Drivers = 80, 4
	markup, err := htmlreport.RenderGateMap(&agent.State{Setup: newOutlinedSetup()}, &agent.Gate{Zones: []agent.GateZone{shortZone}}, false)
	if err != nil {
		t.Fatal(err)
	}
	reads(t, string(markup), "Zone 6 to "+zoneNameWithMarkup+": 7 drivers asked", "80 riders for 4 drivers", "Zones in question")
	for fragment, expected := range map[string]bool{`class="z3 h5"`: true, `class="z6 h0 source"`: true, `class="z5 h0"`: true, "<img": false} {
		if strings.Contains(string(markup), fragment) != expected {
			t.Errorf("presence of %s is not %t", fragment, expected)
		}
	}
}
