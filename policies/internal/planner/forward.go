package planner

import (
	"math"
	"math/bits"
)

// forward rolls the expected stocks through cycleCount cycles under the present controls, and
// returns the objective: the score of the live cycles, up to a constant.
func (p *Plan) forward(cycleCount int) (score float64) {
	size := len(p.zones)
	clear(p.inflows[:(cycleCount+1)*size])
	clear(p.settlements)
	p.spend, p.pickupMinutes, p.closedTrips = 0, 0, 0
	for ahead := range cycleCount {
		p.matchLayer(ahead)
		if ahead >= p.live {
			break
		}
		p.dispatchLayer(ahead)
		score += p.settleLayer(ahead)
		p.driftLayer(ahead)
	}
	return score
}

// getArrivals returns the drivers whose trips end in a cell, delayed by the mean pickup.
func (p *Plan) getArrivals(ahead, zone int) float64 {
	if ahead <= p.delayCycles {
		return 0
	}
	onTime := (ahead-p.delayCycles)*len(p.zones) + zone
	return p.arrivals[onTime] + p.lateShare*(p.arrivals[onTime-len(p.zones)]-p.arrivals[onTime])
}

// matchLayer gathers each zone's stock for a cycle, and matches within the zones.
func (p *Plan) matchLayer(ahead int) {
	size := len(p.zones)
	cells, inflows, settlements := p.cells[ahead*size:][:size], p.inflows[ahead*size:][:size], p.settlements[:size]
	layer, infos := p.layers[ahead][:size], p.zones
	for zone := range cells {
		c, carried, in := &cells[zone], &settlements[zone].next, &inflows[zone]
		drivers := c.known.drivers + carried.drivers + in.drivers + p.getArrivals(ahead, zone)
		c.drivers = positivePart(drivers)
		carried.drivers = drivers - c.drivers // those due to go off shift who are not yet idle
		c.waiting, c.queueValue = c.known.waiting+carried.waiting, c.known.queueValue+carried.queueValue
		if p.hasPools {
			c.temporary = c.known.temporary + carried.temporary + in.temporary
			c.bonusOwed = c.known.bonusOwed + carried.bonusOwed + in.bonusOwed
			c.pool = c.known.pool + carried.pool + in.pool
		}
	}
	for zone := range cells {
		c := &cells[zone]
		p.match(&c.cell, &infos[zone], layer[zone].TravelFactor)
		c.localSpare, c.localShort = c.spare, c.short
		c.ridersInReach = 0
	}
}

// settleLayer starts a cycle's trips, calls and moves, and returns their score.
func (p *Plan) settleLayer(ahead int) (score float64) {
	size := len(p.zones)
	cells, layer, settlements, infos := p.cells[ahead*size:][:size], p.layers[ahead][:size], p.settlements[:size], p.zones
	arrivals, inflows := p.arrivals[ahead*size:], p.inflows[ahead*size:]
	for zone := range cells {
		c, info, s := &cells[zone], &infos[zone], &settlements[zone]
		owedDrivers := s.next.drivers
		p.settle(&c.cell, info, s)
		score += s.score
		if p.hasPools {
			p.spend += s.bonusPaid
			inflows[p.getLag(p.model.SurgeLag)+zone].temporary += s.surgeCalls
			called := &inflows[p.getLag(p.model.BonusLag)+zone]
			called.temporary, called.bonusOwed = called.temporary+s.bonusCalls, called.bonusOwed+s.bonusCalls*c.bonus
			inflows[p.getLag(p.getTripCycles(&c.cell))+zone].pool += s.temporaryTrips
		}
		// The wider city replaces an open zone's drivers: those who moved, one cycle late.
		if !info.open {
			s.next.drivers = c.getOwnSpare() + owedDrivers
			p.pickupMinutes, p.closedTrips = p.pickupMinutes+c.served*c.pickup+c.dispatchMinutes, p.closedTrips+c.served+c.dispatched
		}
	}
	moveCost, acceptance := 0.0, p.model.MoveAcceptance
	for zone := range cells {
		c := &cells[zone]
		c.sendTrips(arrivals)
		spare, movedShare := c.getOwnSpare(), 0.0
		for used := c.usedLinks; used != 0; used &= used - 1 {
			link := bits.TrailingZeros32(used)
			share, road := float64(c.fractions[link])*acceptance, layer[zone].roads[link]
			movedShare += share
			moveCost += spare * share * float64(road.cost)
			inflows[road.offset].drivers += spare * share
			if ahead == 0 {
				inflows[road.offset].movedNow += spare * share
			}
		}
		c.movedShare = movedShare
		settlements[zone].next.drivers -= spare * movedShare
	}
	p.spend += moveCost * p.movePayShare
	return score - moveCost*p.moveCostWeight
}

// getLag returns the offset of zone 0 so many cycles later, within the plan's extent.
func (p *Plan) getLag(cycles int) int { return min(cycles, p.horizon) * len(p.zones) }

// getTripCycles returns the cycles that a cell's mean trip takes with its pickup.
func (p *Plan) getTripCycles(c *cell) int {
	return max(int((c.trips.minutes+c.pickup)*p.cyclesPerMinute+0.5), 1) + p.model.TurnaroundCycles
}

// getOwnTrips returns the trips of a tier whose drivers stay online afterwards.
func (c *cell) getOwnTrips(tierIndex int) float64 {
	trips := c.tiers[tierIndex].served
	if c.byTemporary > 0 {
		trips *= 1 - ratio(c.byTemporary, c.served)
	}
	if tierIndex == len(c.trips.tiers)-1 {
		trips += c.dispatched - c.borrowed
	}
	return trips
}

// sendTrips adds the cell's trips to the arrivals. Most are as they were in the last sweep, so
// only changes are sent.
func (c *cell) sendTrips(arrivals []float64) {
	for i := range c.trips.tiers {
		trips := c.getOwnTrips(i)
		if math.Abs(trips-c.tiers[i].sent) > minFlow {
			c.resendTier(i, trips, arrivals)
		}
	}
}

func (c *cell) resendTier(tierIndex int, trips float64, arrivals []float64) {
	change := trips - c.tiers[tierIndex].sent
	for _, leg := range c.trips.tiers[tierIndex].legs {
		arrivals[leg.offset] += change * float64(leg.share)
	}
	c.tiers[tierIndex].sent = trips
}
