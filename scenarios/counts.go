package scenarios

import (
	"cmp"
	"slices"

	"zonebalance/zones"
)

// snapshot is a row of counts in one of its spans.
type snapshot struct {
	start           int
	drivers, riders *int
	at              place
}

func (b *builder) readCounts() error {
	snapshots, total, calendar := make([][]snapshot, len(b.zones)), 0, newCalendar(b.city)
	err := b.counts.each(func(row *Count, at place) error {
		zone, err := b.countedZone(row)
		if err != nil {
			return err
		}
		spans, err := calendar.place(row.Start, "")
		if err != nil {
			return err
		}
		if total += len(spans); total > maxRows {
			return tooManyRows("counts")
		}
		if earlier := snapshots[zone]; len(earlier) > 0 && earlier[0].at.layer < at.layer {
			snapshots[zone] = nil
		}
		for _, s := range spans {
			snapshots[zone] = append(snapshots[zone], snapshot{int(s.start), row.DriverCount, row.RiderRequestCount, at})
		}
		return nil
	})
	for i := 0; err == nil && i < len(snapshots); i++ {
		if len(snapshots[i]) > 0 {
			b.city.Zones[i].Demand, err = b.zones[i].countedPeriods(snapshots[i])
		}
	}
	return err
}

func (b *builder) countedZone(row *Count) (int, error) {
	zone, err := b.zone("zone", row.Zone)
	switch {
	case err != nil:
		return 0, err
	case b.zones[zone].hasDemand:
		return 0, problem("zone", "%s has rows of demand, so its counts follow from its trips; give it one or the other", quote(row.Zone))
	case row.DriverCount == nil && row.RiderRequestCount == nil:
		return 0, problem("", "a row of counts needs driver_count, rider_request_count or both")
	}
	return zone, nil
}

// countedPeriods returns the periods of a snapshot zone.
func (z *writtenZone) countedPeriods(snapshots []snapshot) ([]zones.Period, error) {
	slices.SortStableFunc(snapshots, func(a, b snapshot) int { return a.start - b.start })
	for i, s := range snapshots[1:] {
		if s.start == snapshots[i].start {
			return nil, s.at.errorf("start", "%s is given for the same cycle by %s", quote(z.Name), snapshots[i].at.other())
		}
	}
	first := snapshot{at: z.at}
	for ; len(snapshots) > 0 && snapshots[0].start <= 1; snapshots = snapshots[1:] {
		s := snapshots[0]
		first = snapshot{s.start, cmp.Or(s.drivers, first.drivers), cmp.Or(s.riders, first.riders), s.at}
	}
	if err := cmp.Or(
		z.open("driver_count", &z.DriverCount, first.drivers, first.at),
		z.open("rider_request_count", &z.RiderRequestCount, first.riders, first.at),
	); err != nil {
		return nil, err
	}
	period := zones.Period{From: 1, Drivers: *z.DriverCount, Requests: float64(*z.RiderRequestCount)}
	periods := []zones.Period{period}
	for _, s := range snapshots {
		period.From, period.Drivers = s.start, valueOr(s.drivers, period.Drivers)
		period.Requests = float64(valueOr(s.riders, int(period.Requests)))
		periods = appendPeriod(periods, period)
	}
	return periods, nil
}

// open settles one of the zone's counts in cycle 1, between its own and its rows'.
// The later layer wins, and in one layer they must agree.
func (z *writtenZone) open(key string, own **int, counted *int, at place) error {
	switch {
	case *own == nil && counted == nil:
		return z.at.errorf(key, "expected one for the zone %s, here or in its counts for cycle 1", quote(z.Name))
	case counted == nil:
	case *own == nil || at.layer > z.edited.layer:
		*own = counted
	case at.layer == z.edited.layer && **own != *counted:
		return at.errorf(key, "the row gives %s %d in cycle 1, but the zone itself gives %d; leave out one of them", quote(z.Name), *counted, **own)
	}
	return nil
}
