package htmlreport_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/internal/testsize"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/reports/htmlreport"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

var unattended = agent.Options{AutoApprove: true, SkipNotes: true}

func TestRunComparesWithDoingNothing(t *testing.T) {
	in := start(t, example(t, "city"), unattended).input()
	nothing, err := in.Baseline(nil)
	if err != nil {
		t.Fatal(err)
	}
	served := in.Run.State.Totals().Served
	reads(t, report(t, in), "scored higher than doing nothing", "no significance test", "Shortages and flows of drivers", "Time of day",
		fmt.Sprintf("Served %s %s", humanize.Comma(int64(served)), humanize.Comma(int64(nothing.Served))))
}

func TestRunThatDidNothingSaysSo(t *testing.T) {
	setup := agenttest.Airport(4)
	setup.Strategy = policies.Spec{Name: "do_nothing"}
	reads(t, report(t, start(t, setup, unattended).input()), "came out the same as doing nothing")
}

func TestRunAtEveryStage(t *testing.T) {
	run := start(t, agenttest.Airport(5), agent.Options{})
	reads(t, report(t, run.input()), "paused after 0 of 5 cycles", "No cycle has finished")

	run.Answer(`{"corrections": {"driver_count": 5}}`)
	run.Answer(`{"action": "override", "policy": "surge_pricing", "level": 1.11, "reason": "keep fares low"}`)
	reads(t, report(t, run.input()), "paused after 1 of 5 cycles", "corrected (5 drivers)",
		"Person first reviewer overrode the recommendation (surge pricing at 1.11): “keep fares low”", "Surge pricing taken 1.11×", "instead of surge pricing (", "built from the numbers")

	run.Answer(`{"action": "reject", "for_cycles": 1}`)
	run.Answer(`{"action": "abort"}`)
	reads(t, report(t, run.input()), "aborted after 3 of 5 cycles", "stands for 1 cycle",
		"Standing answer first reviewer rejected", "Cycle 4 not carried out Person first reviewer aborted the run")
}

func TestEveryExampleHasAPage(t *testing.T) {
	for _, e := range scenarios.Examples() {
		setup := example(t, e.Name)
		reads(t, report(t, start(t, setup, unattended).input()), setup.Scenario.Name, setup.Scenario.Digest(), "A flag, with nobody asked")
	}
}

func TestEmptyCity(t *testing.T) {
	setup := agenttest.Setup(1, agenttest.Snapshot("Nowhere", 0, 0))
	reads(t, report(t, start(t, setup, unattended).input()), "0 of 0 riders", "Every rider had a driver", "No policy was applied")
}

func TestWhatPeopleWroteStaysText(t *testing.T) {
	const markup = `"><img src=x onerror=alert(1)>`
	setup := agenttest.Setup(2, agenttest.Snapshot(markup, 4, 80), agenttest.Snapshot("Quay", 60, 5))
	scenario, city := setup.Scenario, setup.Scenario.City
	scenario.Name, scenario.Description, scenario.Notes = "</title>"+markup, markup, []scenarios.Note{{Cycle: 1, Text: markup}}
	city.Zones[0].Position, city.Zones[1].Position = &zones.Position{Lat: 1, Lon: 1}, &zones.Position{Lat: 1.02, Lon: 1}
	city.Conditions = []zones.Condition{{Label: markup, Kind: zones.Demand, Amount: 1.1, From: 1, Cycles: 1}}
	run := start(t, setup, agent.Options{Model: agenttest.Unfounded(1), SkipNotes: true})
	run.Answer(`{}`)
	run.Expect(run.Send(run.Stored().Gate.ID, markup, fmt.Sprintf(`{"action": "reject", "reason": %q}`, markup)), nil)
	run.Resume()
	reads(t, report(t, run.input(), htmlreport.Link{Text: markup, URL: "/runs?" + markup}), "Person "+markup+" rejected the recommendation: “"+markup+"”", "A "+markup+":",
		"“"+markup+"” reading", "words that nobody wrote", "Dismissed", "Answered by --skip-notes", "Shortages and flows of drivers")
}

func TestAssumptionsAreExplainedAndChangesMarked(t *testing.T) {
	setup := agenttest.Airport(1)
	setup.Scenario.City.Settings.IncentiveBudget = new(1500.0)
	source := report(t, start(t, setup, unattended).input())
	reads(t, source, "Changed from the default This run Default Cap on bonuses, discounts and moves, $ incentive_budget 1,500 none Left at")
	for field := range reflect.TypeFor[zones.Settings]().Fields() {
		key := "<code>" + field.Tag.Get("yaml") + "</code>"
		if !strings.Contains(source, key) || strings.Contains(source, "<th> "+key) {
			t.Errorf("%s is not explained", key)
		}
	}
}

func TestLongRunStaysSmallAndKeepsAPersonsDecision(t *testing.T) {
	testsize.SkipIfShort(t)
	setup := agenttest.Airport(20_000)
	run, err := agent.Build(nil).Start(t.Context(), "r", setup, unattended)
	if err != nil {
		t.Fatal(err)
	}
	var answer agent.Decision
	answer.By, answer.Answer.Action, answer.Shown.Question = "night shift", agent.Approve, agent.Gate{Kind: agent.Approval, Cycle: 19_999}
	reads(t, report(t, unstored(t, run, answer)),
		"mean of 200 cycles", "Listed are 25 of the 20,000 cycles", "Cycle 19,999 Person night shift approved")
}

func TestQuietZonesAreGrouped(t *testing.T) {
	list := make([]zones.Zone, 263)
	for i := range list {
		list[i] = agenttest.Snapshot(fmt.Sprint("Zone ", i), 9, 9)
	}
	list[200] = agenttest.Snapshot("Arena", 9, 200)
	reads(t, report(t, start(t, agenttest.Setup(6, list...), unattended).input()), "Served Arena", "with no shortage", "The CSV has every zone")
}

func TestNothingIsWrittenIfThePastCannotBeRead(t *testing.T) {
	broken := errors.New("the disk is gone")
	run := start(t, agenttest.Airport(2), unattended)
	for _, spoil := range []func(*reports.Export){
		func(in *reports.Export) {
			in.Cycles = func(yield func(*agent.Cycle, error) bool) { yield(nil, broken) }
		},
		func(in *reports.Export) {
			in.Automatic = func(yield func(*agent.AutomaticAnswer, error) bool) { yield(nil, broken) }
		},
		func(in *reports.Export) {
			in.Baseline = func(func(int, []zones.Outcome)) (agent.Totals, error) { return agent.Totals{}, broken }
		},
	} {
		in, out := run.input(), new(strings.Builder)
		spoil(in)
		if err := htmlreport.WriteRun(out, in); !errors.Is(err, broken) || out.Len() > 0 {
			t.Errorf("got error %v and %d bytes", err, out.Len())
		}
	}
}

func TestEveryAnswerOfAPersonIsListed(t *testing.T) {
	testsize.SkipIfShort(t)
	setup := agenttest.Airport(2000)
	run, err := agent.Build(nil).Start(t.Context(), "r", setup, unattended)
	if err != nil {
		t.Fatal(err)
	}
	answers := make([]agent.Decision, 2000)
	for i := range answers {
		answers[i].By, answers[i].Answer.Action, answers[i].Shown.Question = "night shift", agent.Approve, agent.Gate{Kind: agent.Approval, Cycle: i + 1}
	}
	source := report(t, unstored(t, run, answers...))
	if listed := strings.Count(source, "night shift"); listed != len(answers) {
		t.Errorf("%d answers are listed", listed)
	}
	reads(t, source, "left out of the 1,940 answered cycles", "explanations out of the last 1,700")
}
