package planner

import "zonebalance/zones"

// stock is what a zone has at the start of a cycle, as means. The same type holds the
// marginal value of each of these.
type stock struct {
	// drivers are the zone's own idle ones, temporary those attracted for one trip, and pool
	// those offline. bonusOwed is the dollars promised to the temporary ones.
	drivers, temporary, bonusOwed, pool float64
	// waiting are the riders from earlier cycles. queueValue is the sum of their values,
	// less the cost of their waits so far; it is earned as they are served.
	waiting, queueValue float64
}

// cell is one zone in one cycle: its inputs and controls, and what follows from them.
type cell struct {
	stock
	offer
	// requests are the new riders. Their number and the drivers' are uncertain, with the joint
	// variance riders × varianceShare + supplyVariance.
	requests, varianceShare, supplyVariance float64
	// bonus is in dollars, and bonusTurnout the share of the pool that comes for it.
	bonus, bonusTurnout float64

	// riders are those who wait or accept the price. Those who wait are served first, and
	// boundaryValue is the value of the last one served: a new rider's, or the queue's mean.
	riders, boundaryValue float64
	// served get the zone's drivers, byTemporary of them temporary ones.
	served, byTemporary float64
	// spare drivers and short riders are left over. Dispatch reduces both.
	spare, short float64
	// temporaryShare is the part of the spare drivers who are temporary.
	temporaryShare float64
	// dispatched riders get other zones' drivers, who drive dispatchMinutes in all.
	dispatched, dispatchMinutes float64
	// borrowed are those of the dispatched whose driver then goes offline or back to the wider city.
	borrowed float64
	// pickup is the minutes of a pickup within the zone, and pickupSlope what each further
	// driver who stays idle takes off it.
	pickup, pickupSlope float64
	// temporaryProbability is the probability that one more temporary driver gets a rider.
	temporaryProbability float64
	tiers                [maxTiers]tierState
}

type tierState struct {
	// riders are those of this tier and the ones before it. probability is that of a further
	// driver getting one of them, and slope how fast it falls.
	riders             demandDistribution
	probability, slope float64
	// served are the tier's trips, and sent those that are among the plan's arrivals.
	served, sent float64
	// onwardValue is the mean marginal value of a driver where they end.
	onwardValue float64
}

// match pairs a cell's riders with its zone's drivers, temporary ones first.
func (p *Plan) match(c *cell, info *zoneInfo, travelFactor float64) {
	c.riders = c.waiting + c.requests*c.acceptance
	supply, served, tiers := c.drivers+c.temporary, 0.0, c.trips.tiers
	for i := range tiers {
		state := &c.tiers[i]
		mean := c.riders * tiers[i].cumulativeShare
		if mean != state.riders.mean {
			state.riders = p.losses.newDistribution(mean, mean*c.varianceShare+c.supplyVariance)
		}
		var cumulative float64
		cumulative, state.probability, state.slope = p.losses.expectedMatches(&state.riders, supply)
		state.served, served = cumulative-served, cumulative
	}
	c.served, c.byTemporary = served, 0
	c.spare, c.short = positivePart(supply-served), positivePart(c.riders-served)
	if p.hasPools {
		c.byTemporary, c.temporaryProbability, _ = p.losses.expectedMatches(&c.tiers[len(tiers)-1].riders, c.temporary)
		c.byTemporary = min(positivePart(c.byTemporary), c.temporary)
		c.temporaryShare = min(ratio(c.temporary-c.byTemporary, c.spare), 1)
	}
	c.dispatched, c.dispatchMinutes, c.borrowed = 0, 0, 0
	if info.lonePickup > 0 {
		p.setPickup(c, info, travelFactor)
	}
}

// setPickup follows [zones.BehaviorModel.Pickup]: pickup = lonePickup × idle^−exponent, up to the cap.
func (p *Plan) setPickup(c *cell, info *zoneInfo, travelFactor float64) {
	idle := max(c.drivers+c.temporary, 1)
	if p.thinsOut(info) {
		idle = max(p.model.IdleAtPickup(c.drivers+c.temporary, c.served)+positivePart(1-c.served), 1)
	}
	minutes := info.lonePickup * p.powers.interpolate(idle)
	c.pickup, c.pickupSlope = minutes*travelFactor, minutes*travelFactor*p.model.PickupExponent/idle
	if minutes > p.model.PickupCapMinutes {
		c.pickup, c.pickupSlope = p.model.PickupCapMinutes*travelFactor, 0
	}
}

// thinsOut reports whether a zone's pickups lengthen as its drivers are matched.
func (p *Plan) thinsOut(info *zoneInfo) bool {
	return !info.open && p.model.PickupDensity == zones.AfterMatching
}

// getPickupCost returns what a pickup takes off the score: the rider's wait, the driving, and, in
// a closed zone, the driver's time beyond the mean pickup that the plan's arrivals allow for.
func (p *Plan) getPickupCost(info *zoneInfo, minutes, trips float64) float64 {
	cost := minutes * (p.model.WaitCostPerMinute + p.model.CostPerMinute)
	if !info.open {
		cost += (minutes - trips*p.memory.MeanPickup) * p.memory.MinuteValue
	}
	return cost
}

// settlement is what a cell earns and hands on, once dispatch is done.
type settlement struct {
	// score is the cell's part of the plan's objective, its moves aside.
	score, bonusPaid float64
	// next is carried to the zone's next cycle. Its drivers are not set.
	next stock
	// surgeCalls and bonusCalls are the drivers who leave the pool.
	surgeCalls, bonusCalls float64
	// temporaryTrips are the temporary drivers who get a rider, here or by dispatch.
	temporaryTrips float64
}

// settle sets s to a cell's settlement.
func (p *Plan) settle(c *cell, info *zoneInfo, s *settlement) {
	*s = settlement{}
	tiers, trips := c.trips.tiers, c.served+c.dispatched
	for i := range tiers {
		s.score += c.tiers[i].served * tiers[i].extraValue
	}
	s.score += c.dispatched * tiers[len(tiers)-1].extraValue
	s.score -= p.getPickupCost(info, c.served*c.pickup+c.dispatchMinutes, trips)
	s.score += p.serveQueue(c, trips, c.short, &s.next)
	if !p.hasPools {
		return
	}
	s.temporaryTrips = positivePart(c.temporary - c.spare*c.temporaryShare)
	s.bonusPaid = c.bonusOwed * ratio(s.temporaryTrips, c.temporary)
	s.score -= s.bonusPaid * p.spendWeight
	unused := c.spare * c.temporaryShare
	s.surgeCalls = c.pool * c.turnout
	s.bonusCalls = (c.pool - s.surgeCalls) * c.bonusTurnout
	s.next.temporary, s.next.bonusOwed = unused*p.stayShare, (c.bonusOwed-s.bonusPaid)*p.stayShare
	s.next.pool = c.pool - s.surgeCalls - s.bonusCalls + unused - s.next.temporary
}

// getOwnSpare returns the spare drivers who are the zone's own.
func (c *cell) getOwnSpare() float64 { return c.spare * (1 - c.temporaryShare) }

// serveQueue returns the value of a cell's riders who get trips, sets its boundaryValue, and
// puts those of the short riders who stay, who are the newest, in next.
func (p *Plan) serveQueue(c *cell, trips, short float64, next *stock) (value float64) {
	c.boundaryValue = c.riderValue
	value = c.queueValue + (trips-c.waiting)*c.riderValue
	if positivePart(trips) < c.waiting {
		c.boundaryValue = c.queueValue / c.waiting
		value = trips * c.boundaryValue
	}
	if p.model.StayProbability > 0 {
		staying := min(short, p.getQueueLimit(c))
		earlier := positivePart(staying - c.requests*c.acceptance)
		next.waiting = staying * p.model.StayProbability
		next.queueValue = next.waiting*(c.riderValue-p.cycleWaitCost) + earlier*p.model.StayProbability*(c.boundaryValue-c.riderValue)
	}
	return value
}

// getQueueLimit returns the most riders who can be within max_wait_minutes in the next cycle.
func (p *Plan) getQueueLimit(c *cell) float64 {
	return float64(p.model.MaxWaitCycles) * (c.requests*c.acceptance + 1e-9)
}
