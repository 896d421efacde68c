package zones

import (
	"cmp"
	"slices"
)

// ride says where riders asked (origin) and where their drivers are (at). The two differ for
// riders who walk and for drivers who are dispatched. walk and pickup are in minutes.
type ride struct {
	origin, at   int
	walk, pickup float64
	// isDispatch marks a driver who comes from another zone.
	isDispatch bool
}

// match gives drivers to at most so many of a zone's waiting riders. From here to
// the end of the step, the opening's snapshot counts those who are left over.
func (m *Market) match(r *ride, most int, outcomes []Outcome) {
	origin, z := &m.opening[r.origin], &m.state.Zones[r.origin]
	left := min(most, origin.Riders)
	if left == 0 {
		return
	}
	if left < origin.Riders && m.city.Settings.Matching == HighestFare {
		m.rankByFare(r.origin)
	}
	origin.Riders -= left
	m.opening[r.at].Drivers -= left
	m.state.DriverTime.startPickups(r.pickup, m.tables.truth.cyclesPerMinute, float64(left))
	var mix *Mix
	mixCycle := 0
	for queue := z.Queue; left > 0; {
		if queue[0].Since != mixCycle {
			mix, mixCycle = m.mixOf(r.origin, &queue[0]), queue[0].Since
		}
		// Riders who asked in one cycle have waited equally long, whatever their trips.
		size, count := 1, queue[0].Count
		for m.city.Settings.Matching == LongestWait && size < len(queue) && queue[size].Since == queue[0].Since {
			size, count = size+1, count+queue[size].Count
		}
		served := min(left, count)
		switch {
		case served == 0:
		case size == 1:
			m.serve(r, mix, &queue[0], served, outcomes)
		default:
			m.serveEvenly(r, mix, queue[:size], served, count, outcomes)
		}
		queue, left = queue[size:], left-served
	}
}

// serveEvenly serves riderCount of the total riders in some cohorts, in proportion to their sizes.
func (m *Market) serveEvenly(r *ride, mix *Mix, cohorts []Cohort, riderCount, total int, outcomes []Outcome) {
	draws := m.random.stream(m.state.Cycle, r.origin, forTies)
	shares := newApportioner(riderCount, float64(total), draws.Float64())
	for i := range cohorts {
		served := shares.take(float64(cohorts[i].Count))
		if served > 0 {
			m.serve(r, mix, &cohorts[i], served, outcomes)
		}
	}
}

func (m *Market) mixOf(zone int, cohort *Cohort) *Mix {
	if cohort.Since == m.state.Cycle {
		return m.city.mix(zone, m.opening[zone].period)
	}
	return m.city.mix(zone, m.tables.zones[zone].period(cohort.Since))
}

func (m *Market) waited(cohort *Cohort) float64 {
	return float64((m.state.Cycle - cohort.Since) * m.city.Clock.CycleMinutes)
}

// tripGroup is the riders who take the trip at tripIndex in a mix.
type tripGroup struct{ tripIndex, riderCount int }

// listTrips returns the trips of a cohort's next riderCount riders. The result is valid until
// the next call of listTrips or drawTrips.
func (m *Market) listTrips(zone int, cohort *Cohort, mix *Mix, riderCount int) []tripGroup {
	if cohort.Trip < 0 {
		return m.drawTrips(zone, cohort, mix, riderCount)
	}
	m.groups[0] = tripGroup{cohort.Trip, riderCount}
	return m.groups[:1]
}

// drawTrips is listTrips for a cohort with Trip < 0. The groups are in the mix's order, and none is empty.
func (m *Market) drawTrips(zone int, cohort *Cohort, mix *Mix, riderCount int) []tripGroup {
	if len(m.tally) < len(mix.Trips) {
		m.tally, m.groups = make([]int, 2*len(mix.Trips)), make([]tripGroup, 2*len(mix.Trips))
	}
	counts, groups, groupCount := m.tally[:len(mix.Trips)], m.groups, 0
	mix.alias.tally(m.random.stream(cohort.Since, zone, forDestinations).skip(cohort.Drawn), riderCount, counts)
	cohort.Drawn += riderCount
	for tripIndex, count := range counts {
		groups[groupCount] = tripGroup{tripIndex, count}
		groupCount += getNonzeroFlag(count) // an empty group is overwritten by the next
		counts[tripIndex] = 0
	}
	return groups[:groupCount]
}

// rankByFare splits a zone's queue by trip, and puts the highest fares first.
func (m *Market) rankByFare(zone int) {
	z := &m.state.Zones[zone]
	ranked := m.spare[:0]
	for i := range z.Queue {
		cohort := &z.Queue[i]
		if cohort.Trip >= 0 {
			ranked = append(ranked, *cohort)
			continue
		}
		mix := m.mixOf(zone, cohort)
		ranked = slices.Grow(ranked, len(mix.Trips))
		for _, group := range m.drawTrips(zone, cohort, mix, cohort.Count) {
			ranked = append(ranked, *cohort)
			part := &ranked[len(ranked)-1]
			part.Count, part.Trip = group.riderCount, group.tripIndex
		}
	}
	if len(z.Queue) > 1 { // one cohort's trips are in order already
		price := func(c *Cohort) float64 { return float64(m.mixOf(zone, c).Trips[c.Trip].Fare) * c.Surge * c.FareFactor }
		slices.SortStableFunc(ranked, func(a, b Cohort) int { return cmp.Compare(price(&b), price(&a)) })
	}
	z.Queue, m.spare = ranked, z.Queue
}

// serve starts the trips of some of a cohort's riders. mix is that of the cohort's cycle.
func (m *Market) serve(r *ride, mix *Mix, cohort *Cohort, riders int, outcomes []Outcome) {
	out, rules, source := &outcomes[r.origin], &m.tables.truth, &m.state.Zones[r.at]
	pickup, travel := r.pickup, m.opening[r.origin].travel
	var listed Money
	driverTime, drivingMinutes := &m.state.DriverTime, pickup*float64(riders)
	groups := m.listTrips(r.origin, cohort, mix, riders)
	for _, group := range groups { // in a loop of its own, the trips' cache misses overlap
		listed += mix.Trips[group.tripIndex].Fare * Money(group.riderCount)
	}
	for _, group := range groups {
		trip := &mix.Trips[group.tripIndex]
		duration := trip.Minutes * travel
		drivingMinutes += duration * float64(group.riderCount)
		driverTime.Trips.addChange((pickup+duration)*rules.cyclesPerMinute, -float64(group.riderCount))
		ownCount := group.riderCount
		if len(source.TemporaryDrivers) > 0 {
			ownCount = m.sendTemporaryDrivers(r.at, pickup+duration, ownCount, &outcomes[r.at])
		}
		source.Idle -= ownCount
		away, lateCount := m.roundDuration(r.at, pickup+duration, ownCount)
		to := m.getDriverDestination(r, trip)
		if to == WiderCity {
			source.addDepartures(away, ownCount, lateCount, false)
		} else {
			m.state.Zones[to].addArrivals(away, ownCount, lateCount)
		}
	}
	cohort.Count -= riders
	driverTime.Trips.StartedMinutes += drivingMinutes - pickup*float64(riders)

	wait := m.waited(cohort) + max(pickup, r.walk)
	m.state.Waits.add(wait, riders)
	if m.observePickup != nil {
		m.observePickup(Pickup{r.origin, cohort.Since, riders, wait})
	}
	out.Served += riders
	out.WaitMinutes += wait * float64(riders)
	out.EmptyMinutes += pickup * float64(riders)

	unsurged := listed.times(cohort.FareFactor)
	fares := unsurged.times(cohort.Surge)
	out.Fares += fares
	out.SurgePaid += fares - unsurged
	out.DriverPay += fares.times(1 - rules.PlatformShare)
	out.DrivingCost += Dollars(rules.CostPerMinute * drivingMinutes)
}

// getDriverDestination returns where a trip's driver is next idle. Dispatch moves no driver between
// the closed fleet and the wider city: one who serves the other's rider goes back afterwards.
func (m *Market) getDriverDestination(r *ride, trip *Trip) int {
	switch {
	case !r.isDispatch || m.city.Zones[r.at].Open == m.city.Zones[r.origin].Open:
		return trip.To
	case m.city.Zones[r.at].Open:
		return WiderCity
	}
	return r.at
}

// sendTemporaryDrivers takes up to so many of a zone's idle temporary drivers away for minutes.
// It returns the number of trips that remain for the zone's own drivers.
func (m *Market) sendTemporaryDrivers(from int, minutes float64, drivers int, out *Outcome) int {
	z := &m.state.Zones[from]
	for i := range z.TemporaryDrivers {
		temporary := &z.TemporaryDrivers[i]
		if temporary.From > m.state.Cycle {
			continue
		}
		sent := min(drivers, temporary.Count)
		temporary.Count, drivers = temporary.Count-sent, drivers-sent
		out.Bonuses += temporary.Bonus * Money(sent)
		away, lateCount := m.roundDuration(from, minutes, sent)
		z.addDepartures(away, sent, lateCount, temporary.Attracted)
	}
	return drivers
}
