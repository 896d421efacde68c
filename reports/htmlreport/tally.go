package htmlreport

import (
	"cmp"
	"fmt"
	"slices"

	"zonebalance/agent"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/zones"
)

// tally is what is kept of a run's cycles. It grows with the city, and not with
// the length of the run.
type tally struct {
	city     *zones.City
	time     timeAxis
	timeline timeline
	zones    []zoneTally
	// heatAxis has the buckets of zoneTally.shortIn.
	heatAxis  timeAxis
	mapTotals *mapAggregator
	uses      agent.PolicyCounts

	// nothing and nothingTotals are of doing nothing.
	nothing       timeline
	nothingTotals agent.Totals
}

type zoneTally struct {
	zone int
	// short sums the riders without a driver over all cycles, and shortIn over each bucket's.
	short   int
	shortIn []int
}

func newTally(market *zones.Market, cycles int) *tally {
	city := market.City()
	time := newTimeAxis(city.Clock, 1, cycles)
	t := &tally{
		city: city, time: time, timeline: make(timeline, time.buckets()), zones: make([]zoneTally, len(city.Zones)),
		heatAxis: newCoarseTimeAxis(city.Clock, cycles, maxHeatColumns), mapTotals: newMapAggregator(market, cycles), uses: agent.PolicyCounts{},
	}
	for zone := range t.zones {
		t.zones[zone] = zoneTally{zone: zone, shortIn: make([]int, t.heatAxis.buckets())}
	}
	return t
}

func (t *tally) add(c *agent.Cycle) {
	t.mapTotals.addCycle(c)
	bucket := t.heatAxis.bucket(c.Number)
	p := &t.timeline[t.time.bucket(c.Number)]
	for zone := range c.Zones {
		z := &c.Zones[zone]
		p.Add(&z.Outcome)
		p.Riders += z.Riders
		p.Drivers += z.Drivers
		t.zones[zone].short += reports.CountUnmatchedRiders(z)
		t.zones[zone].shortIn[bucket] += reports.CountUnmatchedRiders(z)
		if z.Policy != policies.DoNothing {
			t.uses.Add(z.Policy, &z.Action)
		}
	}
}

// compare plays the same cycles with nothing done.
func (t *tally) compare(e *reports.Export) error {
	t.nothing = make(timeline, t.time.buckets())
	totals, err := e.Baseline(func(cycle int, outcomes []zones.Outcome) {
		for i := 0; i < len(outcomes) && t.time.covers(cycle); i++ {
			t.nothing[t.time.bucket(cycle)].Add(&outcomes[i])
		}
	})
	if err != nil {
		return fmt.Errorf("playing the run with nothing done: %w", err)
	}
	t.nothingTotals = totals
	return nil
}

// ranked returns the zones, those with the most riders short first.
func (t *tally) ranked() []zoneTally {
	return slices.SortedStableFunc(slices.Values(t.zones), func(a, b zoneTally) int { return cmp.Compare(b.short, a.short) })
}

// policyUse counts the zones, over all cycles, that took a policy.
type policyUse struct {
	Policy string
	Times  int
}

type zoneRow struct {
	Name               string
	Requests, Unserved int
	// Served is a share of the requests, and Nothing is that share with nothing done.
	Served, Nothing string
}

// worstZones returns those in which the most riders got no ride, in a city of several.
func (t *tally) worstZones(totals *agent.Totals) []zoneRow {
	const most = 12
	var rows []zoneRow
	for zone, z := range totals.Zones {
		if z.Served == z.Requests || len(totals.Zones) == 1 {
			continue
		}
		nothing := t.nothingTotals.Zones[zone]
		rows = append(rows, zoneRow{t.city.Zones[zone].Name, z.Requests, z.Requests - z.Served, share(z.Served, z.Requests), share(nothing.Served, nothing.Requests)})
	}
	slices.SortStableFunc(rows, func(a, b zoneRow) int { return b.Unserved - a.Unserved })
	return first(rows, most)
}
