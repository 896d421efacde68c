package sheet

import (
	"math"
	"slices"

	"zonebalance/scenarios"
)

// whole rounds a count of people, and keeps a tally of those that it changes.
func (im *importer) whole(count float64) int {
	if count != math.Round(count) {
		im.rounded++
	}
	return int(math.Round(count))
}

// addSnapshots makes snapshot zones of counts per cycle.
func (im *importer) addSnapshots() {
	im.note("Counts are per cycle: the drivers idle and the riders asking in a zone, in each cycle until its next row.")
	averaged := false
	for _, z := range im.zones {
		counts := make([]scenarios.Count, len(z.rows))
		for i, row := range z.rows {
			counts[i] = scenarios.Count{
				Zone: z.name, Start: im.when(row.cycle), DriverCount: new(im.whole(row.drivers)), RiderRequestCount: new(im.whole(row.requests)),
			}
		}
		im.doc.Zones = append(im.doc.Zones, z.written(*counts[0].DriverCount, *counts[0].RiderRequestCount))
		if len(counts) > 1 {
			im.doc.Counts = append(im.doc.Counts, counts...)
		}
		averaged = averaged || z.tripsVary()
	}
	if averaged {
		im.note("A zone's fare and trip minutes are the means of its rows, weighted by requests.")
	}
}

// addFlows makes closed zones of requests per hour. Snapshot zones would round a slow
// flow to nothing, and would replace each driver who took a rider, at once.
func (im *importer) addFlows() {
	im.note("Requests are per hour, so a cycle of %d minutes expects %.4g times the table's number. Cycle 1 has that many, rounded; "+
		"later cycles draw at random from the exact rate.", im.clock.CycleMinutes, im.hoursPerCycle())
	im.note("Drivers are a head count of those on line, and were not divided. Each is busy for a pickup and a trip, which ends in the same zone.")
	for _, z := range im.zones {
		drivers := im.whole(z.rows[0].drivers)
		im.doc.Zones = append(im.doc.Zones, z.written(drivers, int(math.Round(z.rows[0].requests*im.hoursPerCycle()))))
		im.addDemand(z)
		im.addShifts(z, drivers)
	}
	if !im.has(tripRole) {
		im.note("The table has no trip minutes, so the setting trip_minutes decides how many riders a driver can serve.")
	}
	if len(im.doc.Conditions) > 0 {
		im.note("Changes in a zone's drivers are conditions, which bring them on line or take them off.")
	}
}

func (im *importer) hoursPerCycle() float64 { return float64(im.clock.CycleMinutes) / minutesPerHour }

func (im *importer) addDemand(z *zone) {
	vary := z.tripsVary()
	for _, row := range z.rows {
		demand := scenarios.Demand{From: z.name, RequestsPerHour: &row.requests}
		if len(z.rows) > 1 {
			demand.Start = im.when(row.cycle)
		}
		if vary {
			demand.Fare, demand.TripMinutes = row.fare, row.tripMinutes
		}
		im.doc.Demand = append(im.doc.Demand, demand)
	}
}

// addShifts adds a lasting condition for each change in a zone's drivers.
func (im *importer) addShifts(z *zone, drivers int) {
	for _, row := range z.rows[1:] {
		if change := im.whole(row.drivers) - drivers; change != 0 {
			im.doc.Conditions = append(im.doc.Conditions, scenarios.Condition{Zone: z.name, Start: im.when(row.cycle), Drivers: &change})
			drivers += change
		}
	}
}

func (z *zone) written(drivers, riders int) scenarios.Zone {
	return scenarios.Zone{
		Name: z.name, DriverCount: &drivers, RiderRequestCount: &riders, Lat: z.lat, Lon: z.lon, Area: z.area,
		Fare:        z.mean(func(r *row) *float64 { return r.fare }),
		TripMinutes: z.mean(func(r *row) *float64 { return r.tripMinutes }),
	}
}

// mean averages the rows that have a value, by their requests, to two decimals.
func (z *zone) mean(value func(*row) *float64) *float64 {
	const idle = 1e-9 // the weight of a row without requests, which counts only if all are so
	var sum, weights float64
	for _, row := range z.rows {
		if v, weight := value(row), max(row.requests, idle); v != nil {
			sum, weights = sum+*v*weight, weights+weight
		}
	}
	if weights == 0 {
		return nil
	}
	return new(math.Round(100*sum/weights) / 100)
}

// tripsVary reports whether the zone's rows differ in their fares or trip minutes.
func (z *zone) tripsVary() bool {
	differ := func(a, b *float64) bool { return b != nil && (a == nil || *a != *b) }
	return slices.ContainsFunc(z.rows, func(r *row) bool {
		return differ(z.rows[0].fare, r.fare) || differ(z.rows[0].tripMinutes, r.tripMinutes)
	})
}
