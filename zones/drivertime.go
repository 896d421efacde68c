package zones

// DriverTime sums how the city's drivers have spent their time online.
type DriverTime struct {
	// Cycles is how many the sums cover. It falls short of the run's if some were run by a
	// version that kept no such sums.
	Cycles int `cbor:"Cycles,omitempty"`
	// OnlineMinutes are spent idle, driving empty or with a rider. AttractedMinutes are the
	// part spent by the AttractedDrivers, whom surge or a bonus brought online.
	OnlineMinutes    float64 `cbor:"OnlineMinutes,omitempty"`
	AttractedMinutes float64 `cbor:"AttractedMinutes,omitempty"`
	AttractedDrivers int     `cbor:"AttractedDrivers,omitempty"`
	// Trips is the time with a rider, and Pickups the time on the way to one.
	Trips   Activity `cbor:"Trips"`
	Pickups Activity `cbor:"Pickups"`
}

// Activity accrues the minutes that drivers spend on something, cycle by cycle.
type Activity struct {
	// Minutes have elapsed. StartedMinutes also counts the rest of what is under way.
	Minutes        float64 `cbor:"Minutes,omitempty"`
	StartedMinutes float64 `cbor:"StartedMinutes,omitempty"`
	// Changes[k] is the mean number of drivers at it in the k-th cycle ahead, less that in the
	// cycle before. Changes[0] is the present cycle's number itself.
	Changes []float64 `cbor:"Changes,omitempty"`
}

// addChange records that so many drivers begin the activity, or end it if negative, after
// a fractional number of cycles.
func (a *Activity) addChange(cycles, drivers float64) {
	index := int(cycles)
	if index+1 >= len(a.Changes) {
		a.Changes = append(a.Changes, make([]float64, index+2-len(a.Changes))...)
	}
	later := drivers * (cycles - float64(index))
	a.Changes[index] += drivers - later
	a.Changes[index+1] += later
}

// advance accrues the present cycle, and makes the next one the present.
func (a *Activity) advance(cycleMinutes float64) {
	if len(a.Changes) == 0 {
		return
	}
	drivers := a.Changes[0]
	a.Minutes += positivePart(drivers) * cycleMinutes
	a.Changes = a.Changes[:copy(a.Changes, a.Changes[1:])]
	if len(a.Changes) > 0 {
		a.Changes[0] += drivers
	}
}

// startPickups records that driverCount drivers drive for pickupMinutes, and then start trips.
func (s *DriverTime) startPickups(pickupMinutes, cyclesPerMinute, driverCount float64) {
	s.Trips.addChange(pickupMinutes*cyclesPerMinute, driverCount)
	if pickupMinutes > 0 {
		s.Pickups.addChange(0, driverCount)
		s.Pickups.addChange(pickupMinutes*cyclesPerMinute, -driverCount)
		s.Pickups.StartedMinutes += pickupMinutes * driverCount
	}
}

// OnlineHours returns the hours that drivers were online, attracted ones included.
func (s *DriverTime) OnlineHours() float64 { return s.OnlineMinutes / 60 }

// Utilization returns the share of the time online that was spent with a rider.
func (s *DriverTime) Utilization() float64 { return s.getShare(s.Trips.Minutes) }

// PickupShare returns the share of the time online that was spent driving to pickups.
func (s *DriverTime) PickupShare() float64 { return s.getShare(s.Pickups.Minutes) }

func (s *DriverTime) getShare(minutes float64) float64 {
	if s.OnlineMinutes == 0 {
		return 0
	}
	return min(minutes/s.OnlineMinutes, 1)
}

// EarningsPerHour returns what drivers were paid for an hour online, in dollars, given the
// run's summed outcome. Pay is booked when a trip starts, so that of trips still under way
// counts only in part: pay × Trips.Minutes ÷ Trips.StartedMinutes.
func (s *DriverTime) EarningsPerHour(total *Outcome) float64 {
	if s.OnlineMinutes == 0 {
		return 0
	}
	pay := total.DriverPay.Dollars()
	if s.Trips.StartedMinutes > 0 {
		pay *= min(s.Trips.Minutes/s.Trips.StartedMinutes, 1)
	}
	return (pay + (total.Bonuses + total.MovePay).Dollars()) / s.OnlineHours()
}

// countOnline returns the drivers who were online at the end of the last cycle, and those
// of them who were attracted.
func (s *State) countOnline() (all, attracted int) {
	for i := range s.Zones {
		zone := &s.Zones[i]
		all += zone.Idle
		for _, due := range zone.Due {
			all, attracted = all+int(due.Idle+due.Pool+due.Gone), attracted+int(due.Pool)
		}
		for _, temporary := range zone.TemporaryDrivers {
			switch {
			case !temporary.Attracted:
				all += temporary.Count
			case temporary.From < s.Cycle:
				all, attracted = all+temporary.Count, attracted+temporary.Count
			}
		}
	}
	return all, attracted
}

// accrueDriverTime adds the present cycle, with the drivers now online, to the state's sums.
func (m *Market) accrueDriverTime() {
	driverTime, minutes := &m.state.DriverTime, float64(m.city.Clock.CycleMinutes)
	driverTime.Cycles++
	driverTime.OnlineMinutes += float64(m.onlineCount) * minutes
	driverTime.AttractedMinutes += float64(m.attractedCount) * minutes
	driverTime.Trips.advance(minutes)
	driverTime.Pickups.advance(minutes)
}
