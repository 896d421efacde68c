package zones

import "math"

// BehaviorModel is how riders and drivers react. The market draws from these chances,
// and an evaluation takes their means, so the two cannot drift apart.
type BehaviorModel struct {
	Settings
	Clock Clock
	// StayProbability is the chance that an unmatched rider stays for another cycle.
	StayProbability float64
	// SurgeLag and BonusLag are the cycles before attracted drivers are there, and
	// Stay is the cycles for which they wait for a rider.
	SurgeLag, BonusLag, Stay int
	// DriftShare is the share of a zone's excess idle drivers who leave in one cycle. It is
	// 0 for an owned fleet, which goes only where it is sent.
	DriftShare float64
	// MaxWaitCycles is how many further cycles an unmatched rider can wait.
	MaxWaitCycles int
	// WindowCycles is how far ahead drivers know the usual demand.
	WindowCycles int

	cyclesPerMinute float64
	// wholePoolRaise is the relative rise in pay at which SurgeTurnout reaches 1.
	wholePoolRaise float64
}

func newBehaviorModel(s Settings, clock Clock) BehaviorModel {
	driftShare := 0.0
	if s.PlatformShare < 1 {
		driftShare = 1 - math.Pow(1-s.DriverDrift, float64(clock.CycleMinutes)/5)
	}
	maxWaitCycles := math.MaxInt
	if s.MaxWaitMinutes != nil {
		maxWaitCycles = int(*s.MaxWaitMinutes) / clock.CycleMinutes
	}
	model := BehaviorModel{
		MaxWaitCycles:   maxWaitCycles,
		DriftShare:      driftShare,
		WindowCycles:    clock.Cycles(demandWindowMinutes),
		cyclesPerMinute: 1 / float64(clock.CycleMinutes),
		Settings:        s,
		Clock:           clock,
		StayProbability: math.Pow(1-s.GiveUpChance, float64(clock.CycleMinutes)/5),
		SurgeLag:        clock.Cycles(s.SurgeLagMinutes),
		BonusLag:        clock.Cycles(s.BonusLagMinutes),
		Stay:            clock.Cycles(s.StayMinutes),
	}
	model.wholePoolRaise = math.Pow(1+model.poolPerIdle()/s.FleetPerIdle, 1/s.SupplyElasticity) - 1
	return model
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Pickup returns the minutes to a pickup on clear roads, given the drivers idle in
// an area (Yan et al., table 1).
func (r *BehaviorModel) Pickup(idle, areaKm2 float64) float64 {
	if r.PickupMinutes == 0 {
		return 0
	}
	// Whoever is picked up had at least one driver to come for them.
	density := max(idle, 1) / areaKm2
	return min(r.PickupMinutes*math.Exp(-r.PickupExponent*math.Log(density)), r.PickupCapMinutes)
}

// IdleAtPickup returns the drivers among whom a rider in a closed zone finds the nearest, given
// those idle at the start of a cycle and those matched in it.
//
// Under [AfterMatching], requests come throughout the cycle and are matched minute by minute,
// so a rider sees the drivers who stay idle and a part of one minute's matches. That part is a
// quarter, since the mean of 1 ÷ √k for k from 0 to n is 1 ÷ √(n ÷ 4); it is at least the rider's own.
func (r *BehaviorModel) IdleAtPickup(idle, matched float64) float64 {
	if r.PickupDensity != AfterMatching {
		return idle
	}
	return idle - matched + max(min(matched, 1), matched*r.cyclesPerMinute/4)
}

// Dispatches reports whether riders can get drivers from other zones.
func (r *BehaviorModel) Dispatches() bool { return r.DispatchRadiusMinutes > 0 && r.PickupMinutes > 0 }

// DriftPull returns a zone's attraction for idle drivers, given its usual demand over
// WindowCycles, its new riders in this cycle, and its multiplier.
func (r *BehaviorModel) DriftPull(usualDemand, newRiders, surge float64) float64 {
	return usualDemand + positivePart(surge-1)*max(usualDemand, newRiders*float64(r.WindowCycles))
}

// SurgeTurnout returns the chance that an offline driver comes online for a
// multiplier. The whole fleet grows with its pay, and all of the growth comes from
// a pool that is only a part of its size.
func (r *BehaviorModel) SurgeTurnout(surge float64) float64 {
	if surge <= 1 {
		return 0
	}
	growth := math.Expm1(r.SupplyElasticity * math.Log(surge))
	return min(1, growth*r.FleetPerIdle/r.poolPerIdle())
}

// poolPerIdle is the size of a pool relative to the idle drivers. Pools that are
// given zone by zone, in a city that has none by default, count as the usual size.
func (r *BehaviorModel) poolPerIdle() float64 {
	if r.OfflinePerIdle == 0 {
		return 1
	}
	return r.OfflinePerIdle
}

// BonusTurnout returns the chance that an offline driver comes online for a bonus
// on a trip of the given fare: that of a surge that raises their pay as much.
func (r *BehaviorModel) BonusTurnout(bonus Money, fare float64) float64 {
	return r.SurgeTurnout(1 + bonus.Dollars()/r.getTripPay(fare))
}

// GetWholePoolBonus returns the least bonus, in dollars, for which [BehaviorModel.BonusTurnout] is 1.
// It is infinite if supply does not respond to pay.
func (r *BehaviorModel) GetWholePoolBonus(fare float64) float64 {
	return r.wholePoolRaise * r.getTripPay(fare)
}

// getTripPay returns the pay, in dollars, with which a driver compares a bonus.
func (r *BehaviorModel) getTripPay(fare float64) float64 {
	const minPay = 1 // an owned fleet pays nothing by the trip
	return max(fare*(1-r.PlatformShare), minPay)
}

// WalkChance returns the chance that a rider takes a walk for a discount.
func (r *BehaviorModel) WalkChance(discount Money, minutes float64) float64 {
	return logistic(r.WalkPerDollar*discount.Dollars() - r.WalkPerMinute*minutes)
}

// Margin returns the dollars that the platform makes on a fare that takes so many
// minutes of driving, pickup included.
func (r *BehaviorModel) Margin(fare, minutes float64) float64 {
	return fare*r.PlatformShare - r.CostPerMinute*minutes
}

// MovePay returns what one driver is paid for a move.
func (r *BehaviorModel) MovePay(minutes float64) Money { return Dollars(r.MovePayPerMinute * minutes) }

// MoveCost returns the dollars that one move costs the platform.
func (r *BehaviorModel) MoveCost(minutes float64) float64 {
	return (r.MovePayPerMinute + r.CostPerMinute) * minutes
}

// Away returns the cycles until a driver who sets out now is idle again, to the nearest.
func (r *BehaviorModel) Away(minutes float64) int {
	return r.Clock.Cycles(minutes) + r.TurnaroundCycles
}

// MinAway returns the fewest cycles after which such a driver can be idle again.
func (r *BehaviorModel) MinAway(minutes float64) int {
	if r.DurationRounding != Unbiased {
		return r.Away(minutes)
	}
	return floorCycles(minutes*r.cyclesPerMinute) + r.TurnaroundCycles
}
