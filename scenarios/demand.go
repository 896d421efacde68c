package scenarios

import (
	"cmp"

	"zonebalance/zones"
)

// flow is a row of demand in one of its spans.
type flow struct {
	span
	route zones.Route // its weight is the requests in a cycle
	from  *source
	line  int
}

func (f *flow) at() place { return place{source: f.from, line: f.line} }

// origin is the demand from one zone.
type origin struct {
	// once is in pieces, so that a long table is not copied again and again as it grows.
	once [][]flow
	// daily rows are written out only when their zone's turn comes, so that a run
	// with too many of them is refused before they take up memory.
	daily []dailyFlow
}

type dailyFlow struct {
	flow
	start, end When
}

func (b *builder) readDemand() error {
	origins, total, calendar := make([]origin, len(b.zones)), 0, newCalendar(b.city)
	err := b.demand.each(func(row *Demand, at place) error {
		from, route, err := b.route(row)
		if err != nil {
			return err
		}
		spans, err := calendar.place(row.Start, row.End)
		if err != nil {
			return err
		}
		if total += len(spans); total > maxRows {
			return tooManyRows("demand")
		}
		origins[from].add(flow{route: route, from: at.source, line: at.line}, spans, row)
		b.zones[from].hasDemand = true
		return nil
	})
	t := &timeline{city: b.city, pairs: make([]pair, len(b.zones))}
	var flows []flow
	for i := 0; err == nil && i < len(origins); i++ {
		flows, origins[i] = origins[i].appendFlows(flows[:0], calendar), origin{}
		b.city.Zones[i].Demand, err = t.periods(i, flows)
	}
	return err
}

func (o *origin) add(f flow, spans []span, row *Demand) {
	if len(spans) != 1 {
		o.daily = append(o.daily, dailyFlow{f, row.Start, row.End})
		return
	}
	if n := len(o.once); n == 0 || len(o.once[n-1]) == cap(o.once[n-1]) {
		o.once = append(o.once, make([]flow, 0, 16<<min(n, 4)))
	}
	f.span = spans[0]
	last := &o.once[len(o.once)-1]
	*last = append(*last, f)
}

// appendFlows adds the zone's rows, in each of their spans, to flows.
func (o *origin) appendFlows(flows []flow, c *calendar) []flow {
	for _, piece := range o.once {
		flows = append(flows, piece...)
	}
	for _, d := range o.daily {
		spans, _ := c.place(d.start, d.end) // it has been placed once already
		for _, d.span = range spans {
			flows = append(flows, d.flow)
		}
	}
	return flows
}

// route returns the zone that a row's trips leave, and the trips.
func (b *builder) route(row *Demand) (from int, route zones.Route, err error) {
	if from, err = b.zone("from", row.From); err != nil {
		return 0, route, err
	}
	if route.To, err = b.zone("to", cmp.Or(row.To, row.From)); err != nil {
		return 0, route, err
	}
	switch {
	case (row.Requests == nil) == (row.RequestsPerHour == nil):
		return 0, route, problem("", "a row of demand needs either requests (in each cycle) or requests_per_hour")
	case row.Requests != nil:
		route.Weight = *row.Requests
	default:
		route.Weight = *row.RequestsPerHour * float64(b.city.Clock.CycleMinutes) / 60
	}
	zone := &b.city.Zones[from]
	route.Fare = valueOr(row.Fare, cmp.Or(zone.Fare, b.settings.Fare))
	route.Minutes = valueOr(row.TripMinutes, cmp.Or(zone.TripMinutes, b.settings.TripMinutes))
	return from, route, nil
}
