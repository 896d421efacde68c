package reports

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/experiments"
	"zonebalance/zones"
)

// mostDecisions is how many differing decisions are listed, unless all are asked for.
const mostDecisions = 30

// Diff is two runs side by side, over the cycles that both have finished.
type Diff struct {
	Runs   [2]DiffSide `json:"runs"`
	Cycles int         `json:"cycles"`
	// SameRiders says that they have one scenario and seed, so differences are not chance.
	SameRiders bool `json:"same_riders"`
	// First is the first cycle in which a zone of both differs, or 0.
	First int `json:"first_differing_cycle"`
	// Decisions are the first of the Differing zone-cycles that had another action.
	Decisions []DiffDecision `json:"decisions"`
	Differing int            `json:"decisions_differing"`
}

// DiffSide is one of the runs, with its totals over the shared cycles.
type DiffSide struct {
	Run      string         `json:"run"`
	Scenario string         `json:"scenario"`
	Strategy string         `json:"strategy"`
	Status   graph.Status   `json:"status"`
	Currency zones.Currency `json:"currency,omitempty"`
	zones.Outcome
	Score zones.Money `json:"score"`
	// Metrics are those of the metric table that have no field above.
	Metrics map[string]*float64 `json:",embed"`

	// zones has an entry for each zone, for the zones' own lost-rider costs.
	zones []agent.Service
	// driverTime is known only if the shared cycles are all of the run's, since cycle records omit it.
	driverTime zones.DriverTime
}

// GetTotals returns the side's totals over cycleCount shared cycles.
func (s *DiffSide) GetTotals(cycleCount int) *agent.Totals {
	return &agent.Totals{Cycles: cycleCount, Outcome: s.Outcome, Score: s.Score, DriverTime: s.driverTime}
}

// DiffDecision is a zone and cycle in which the runs did different things.
type DiffDecision struct {
	Cycle   int            `json:"cycle"`
	Time    string         `json:"time,omitzero"`
	Zone    string         `json:"zone"`
	Actions [2]string      `json:"actions"`
	Profit  [2]zones.Money `json:"profit"`
}

// NewDiff reads two runs' cycles once, and matches their zones by name.
func NewDiff(ctx context.Context, archive agent.Archive, runs [2]*agent.Run, all bool) (*Diff, error) {
	one, other := runs[0].State, runs[1].State
	d := &Diff{Cycles: min(one.Progress.Totals.Cycles, other.Progress.Totals.Cycles), Decisions: []DiffDecision{}}
	d.SameRiders = one.Setup.Seed == other.Setup.Seed && one.Setup.Scenario.WithoutForecast().Digest() == other.Setup.Scenario.WithoutForecast().Digest()
	for i, run := range runs {
		d.Runs[i].Currency = run.State.Setup.Scenario.City.Currency
	}
	twins := map[string]int{}
	for zone, name := range other.Setup.Scenario.City.Names() {
		twins[name] = zone
	}
	next, stop := iter.Pull2(archive.Cycles(ctx, runs[1].Run, 1, d.Cycles))
	defer stop()
	for cycle, err := range archive.Cycles(ctx, runs[0].Run, 1, d.Cycles) {
		twin, twinErr, found := next()
		if err = cmp.Or(err, twinErr); err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("run %q has no record of cycle %d", runs[1].Run, cycle.Number)
		}
		d.add(one.Setup.Scenario.City, twins, [2]*agent.Cycle{cycle, twin}, all)
	}
	for i, run := range runs {
		side, setup := &d.Runs[i], run.State.Setup
		side.Run, side.Scenario, side.Strategy, side.Status = run.Run, setup.Scenario.Name, setup.Strategy.String(), run.Status
		totals := agent.Totals{Outcome: side.Outcome, Zones: side.zones}
		totals.SetScores(setup.Scenario.City)
		side.Score = totals.Score
		if run.State.Progress.Totals.Cycles == d.Cycles {
			side.driverTime = run.State.Totals().DriverTime
		}
		side.Metrics = MeasureByName(experiments.InDiff|experiments.InJSON, side.GetTotals(d.Cycles))
	}
	return d, nil
}

func (d *Diff) add(city *zones.City, twins map[string]int, cycles [2]*agent.Cycle, all bool) {
	for i, cycle := range cycles {
		var sum zones.Outcome
		if d.Runs[i].zones == nil {
			d.Runs[i].zones = make([]agent.Service, len(cycle.Zones))
		}
		for zone := range cycle.Zones {
			sum.Add(&cycle.Zones[zone].Outcome)
			d.Runs[i].zones[zone].Requests += cycle.Zones[zone].Requests
			d.Runs[i].zones[zone].Served += cycle.Zones[zone].Served
		}
		d.Runs[i].Extend(&sum)
	}
	for zone := range cycles[0].Zones {
		twin, shared := twins[city.Zones[zone].Name]
		if !shared {
			continue
		}
		a, b, number := &cycles[0].Zones[zone], &cycles[1].Zones[twin], cycles[0].Number
		actions := [2]string{FormatPolicy(d.Runs[0].Currency, a.Policy, &a.Action), FormatPolicy(d.Runs[1].Currency, b.Policy, &b.Action)}
		if d.First == 0 && (actions[0] != actions[1] || a.Snapshot != b.Snapshot || a.Outcome != b.Outcome) {
			d.First = number
		}
		if actions[0] == actions[1] {
			continue
		}
		if d.Differing++; all || d.Differing <= mostDecisions {
			d.Decisions = append(d.Decisions, DiffDecision{number, city.Clock.Time(number), city.Zones[zone].Name, actions, [2]zones.Money{a.Profit, b.Profit}})
		}
	}
}
