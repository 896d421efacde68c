package scenarios

import (
	"math"

	"zonebalance/zones"
)

const (
	always = math.MinInt32 // the start of a row that has none
	never  = math.MaxInt32 // the end of a row that has none
	// lookBack is how many minutes before the run a row with no end may have begun.
	// An earlier time of day means tomorrow, as 01:00 does in a run from 22:00.
	lookBack = 12 * 60
)

// span is the cycles in which a row of demand or counts holds: from start, which
// may be before cycle 1, up to but not including end.
type span struct{ start, end int32 }

// calendar places rows in a run.
type calendar struct {
	clock  zones.Clock
	cycles int
	// moments saves parsing the few times that a long table repeats.
	moments map[When]moment
	spans   []span
}

func newCalendar(city *zones.City) *calendar {
	return &calendar{clock: city.Clock, cycles: city.Cycles, moments: map[When]moment{}}
}

// place returns the spans of a row: one, or one a day for a row that goes by the
// time of day. The result is overwritten by the next call.
func (c *calendar) place(start, end When) ([]span, error) {
	from, err := c.moment("start", start, always)
	if err != nil {
		return nil, err
	}
	to, err := c.moment("end", end, never)
	if err != nil {
		return nil, err
	}
	switch c.spans = c.spans[:0]; {
	case from.cycle == 0 && (to.cycle == 0 || to.cycle == never):
		c.daily(from.minute, to)
	case from.cycle == 0:
		c.add(c.clock.CycleAt(from.minute, 1), to.cycle)
	case to.cycle == 0:
		begins := minuteOf(c.clock, max(from.cycle, 1))
		c.add(from.cycle, c.cycleOf(begins+minutesBetween(begins, to.minute)))
	default:
		c.add(from.cycle, to.cycle)
	}
	for _, s := range c.spans {
		if s.end <= s.start || s.start == always && s.end <= 1 {
			return nil, problem("end", "expected an end at least one cycle (%d minutes) after the start, not %s", c.clock.CycleMinutes, quote(string(end)))
		}
	}
	return c.spans, nil
}

func (c *calendar) moment(field string, w When, absent int) (moment, error) {
	const mostKept = 1 << 12
	if w == "" {
		return moment{cycle: absent}, nil
	}
	if m, ok := c.moments[w]; ok {
		return m, nil
	}
	m, err := w.parse(c.clock)
	if err != nil {
		return m, inField(field, err)
	}
	if len(c.moments) < mostKept {
		c.moments[w] = m
	}
	return m, nil
}

// daily adds a span for each day of the run, and for one that is under way when it starts.
func (c *calendar) daily(minute int, end moment) {
	for begins := minute - minutesPerDay; begins < c.clock.Start+minutesPerDay || c.cycleOf(begins) <= c.cycles; begins += minutesPerDay {
		if end.cycle == never {
			if begins >= max(c.clock.Start-lookBack, 0) {
				c.add(c.cycleOf(begins), never)
			}
		} else if ends := c.cycleOf(begins + minutesBetween(minute, end.minute)); ends > 1 {
			c.add(c.cycleOf(begins), ends)
		}
	}
}

func (c *calendar) add(start, end int) { c.spans = append(c.spans, span{int32(start), int32(end)}) }

// cycleOf returns the cycle that holds a minute, counted from the first midnight.
func (c *calendar) cycleOf(minute int) int {
	return 1 + int(math.Floor(float64(minute-c.clock.Start)/float64(c.clock.CycleMinutes)))
}
