package scenarios

import (
	"cmp"
	"fmt"
	"slices"

	"zonebalance/zones"
)

// timeline turns each zone's rows of demand into periods, by going through the
// cycles in which a row starts or ends.
type timeline struct {
	city *zones.City
	from int
	// pairs is by destination. It is shared by the zones, so that a zone with few
	// rows costs little in a large city.
	pairs []pair
	// live are the destinations that have a row in force.
	live   []int
	routes int
}

// pair is the rows in force for one destination.
type pair struct {
	layer int
	// standing has no end. spell has one, and takes the place of standing until then.
	standing, spell *flow
}

func (t *timeline) periods(from int, flows []flow) ([]zones.Period, error) {
	t.from, t.live = from, t.live[:0]
	flows = t.latest(flows)
	slices.SortStableFunc(flows, func(a, b flow) int { return cmp.Compare(a.start, b.start) })
	var periods []zones.Period
	for _, cycle := range changes(flows) {
		starting := 0
		for starting < len(flows) && flows[starting].start == cycle {
			starting++
		}
		if err := t.begin(flows[:starting]); err != nil {
			return nil, err
		}
		if t.routes += len(t.live); t.routes > maxRows {
			return nil, place{source: t.inForce().from}.wrap(tooManyRows("demand"))
		}
		periods, flows = appendPeriod(periods, t.period(cycle)), flows[starting:]
	}
	return periods, nil
}

func (t *timeline) inForce() *flow {
	return cmp.Or(t.pairs[t.live[0]].spell, t.pairs[t.live[0]].standing)
}

// latest keeps, for each destination, the rows of the last layer that has any.
func (t *timeline) latest(flows []flow) []flow {
	for _, f := range flows {
		t.pairs[f.route.To] = pair{}
	}
	for _, f := range flows {
		p := &t.pairs[f.route.To]
		p.layer = max(p.layer, f.from.layer)
	}
	return slices.DeleteFunc(flows, func(f flow) bool { return f.from.layer < t.pairs[f.route.To].layer })
}

// changes returns, in order, the cycles in which some row starts or ends.
func changes(flows []flow) []int32 {
	var cycles []int32
	for i, f := range flows {
		if i > 0 && f.span == flows[i-1].span {
			continue
		}
		if cycles = append(cycles, f.start); f.end != never {
			cycles = append(cycles, f.end)
		}
	}
	slices.Sort(cycles)
	return slices.Compact(cycles)
}

// begin puts in force the rows that start in one cycle.
func (t *timeline) begin(starting []flow) error {
	for i := range starting {
		f := &starting[i]
		p := &t.pairs[f.route.To]
		if p.standing == nil && p.spell == nil {
			t.live = append(t.live, f.route.To)
		}
		switch {
		case f.end == never && p.standing != nil && p.standing.start == f.start:
			return t.errorf(f, "is given for the same cycle by %s", p.standing.at().other())
		case f.end == never:
			p.standing = f
		case p.spell != nil && p.spell.end > f.start:
			return t.errorf(f, "overlaps %s", p.spell.at().other())
		default:
			p.spell = f
		}
	}
	slices.Sort(t.live)
	if i := slices.IndexFunc(starting, func(f flow) bool { return f.end == never }); i >= 0 {
		return t.checkSlice(&starting[i])
	}
	return nil
}

// checkSlice refuses a table that goes by time slices and leaves a pair out of one.
// Some would mean the pair to stop, and others to go on.
func (t *timeline) checkSlice(next *flow) error {
	if int(next.start) > t.city.Cycles {
		return nil
	}
	for _, to := range t.live {
		f := t.pairs[to].standing
		if f != nil && f.from == next.from && f.start != always && f.start < next.start && f.route.Weight > 0 {
			return t.errorf(f, "has no end, and is missing from the zone's next rows, such as %s; "+
				"to say whether it goes on, give it an end or repeat it there (with 0 requests to stop it)", next.at().other())
		}
	}
	return nil
}

func (t *timeline) errorf(f *flow, format string, args ...any) error {
	return f.at().errorf("demand", "%s to %s %s", quote(t.city.Zones[t.from].Name), quote(t.city.Zones[f.route.To].Name), fmt.Sprintf(format, args...))
}

// period returns the demand from a cycle on, and forgets the rows that have ended.
func (t *timeline) period(cycle int32) zones.Period {
	period := zones.Period{From: max(int(cycle), 1), Routes: make([]zones.Route, 0, len(t.live))}
	t.live = slices.DeleteFunc(t.live, func(to int) bool {
		p := &t.pairs[to]
		if p.spell != nil && p.spell.end <= cycle {
			p.spell = nil
		}
		return p.spell == nil && p.standing == nil
	})
	for _, to := range t.live {
		if route := cmp.Or(t.pairs[to].spell, t.pairs[to].standing).route; route.Weight > 0 {
			period.Requests += route.Weight
			period.Routes = append(period.Routes, route)
		}
	}
	return period
}

// appendPeriod adds a period to a zone's demand, if it changes anything. It takes
// the place of one from the same cycle: of those begun before the run, the last holds.
func appendPeriod(periods []zones.Period, next zones.Period) []zones.Period {
	if n := len(periods); n > 0 && periods[n-1].From == next.From {
		periods = periods[:n-1]
	}
	if n := len(periods); n > 0 {
		if last := &periods[n-1]; last.Requests == next.Requests && last.Drivers == next.Drivers && slices.Equal(last.Routes, next.Routes) {
			return periods
		}
	}
	return append(periods, next)
}
