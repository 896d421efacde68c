package evidence

import "zonebalance/zones"

// Time is a start or an end as a note gives it. The zero value is one not given.
type Time struct {
	// Minutes count from now to a start, or from the start to an end. If OfDay,
	// they count from midnight.
	Minutes int
	OfDay   bool
}

// Cycles turns the times of a note, which came in the cycle now, into a condition's
// first cycle and its length. A clock with no start ignores times of day.
func Cycles(clock zones.Clock, now int, start, end Time) (from, length int) {
	switch {
	case !start.OfDay:
		from = now + start.Minutes/clock.CycleMinutes
	case clock.HasStart:
		from = clock.CycleAt(start.Minutes, now)
	default:
		from = now
	}
	switch {
	case end.OfDay && clock.HasStart:
		length = max(1, clock.CycleAt(end.Minutes, from)-from)
	case !end.OfDay && end.Minutes > 0:
		length = clock.Cycles(float64(end.Minutes))
	}
	return from, length
}
