package planner

import (
	"math"

	"zonebalance/zones"
)

// The search's constants were chosen on five benchmark cities together, at several hours, demand scales and costs.
const (
	firstSweeps = 30 // for a new plan
	newsSweeps  = 9  // when a condition has become known, or the forecast has changed by minSurprise
	laterSweeps = 2  // from the last cycle's plan
	minSurprise = 0.15
	// roundSweeps is how many sweeps are made between two updates of the memory's prices.
	roundSweeps = 6
	// nearCycles is how many cycles the later sweeps cover, the first of them aside.
	nearCycles = 8
)

// A plan of moves has converged when, after minConvergedSweeps, the last convergenceWindow sweeps
// have raised its objective by less than the fraction convergenceGain.
const (
	minConvergedSweeps = 12
	convergenceWindow  = 4
	convergenceGain    = 0.0005
)

// Damping doubles after a sweep that lowers the objective by more than tolerance, and falls
// by dampingDecay after any other.
const (
	firstDamping, minDamping, maxDamping = 0.2, 0.1, 4
	dampingDecay                         = 0.85
	tolerance                            = 1e-5
)

// getSweepCount returns how many sweeps it takes to bring a plan up to a view.
func (p *Plan) getSweepCount(view zones.View, surprise float64) int {
	switch {
	case p.memory.Cycle == 0:
		return firstSweeps
	case p.memory.Revision != view.Revision() || surprise > minSurprise:
		return newsSweeps
	case p.hasPools:
		return 1 // the rollouts choose the present cycle's incentives again, and moves are few
	}
	return laterSweeps
}

// search improves the controls. It leaves the best that it has met in the memory, and the cells
// as restart and backward do.
func (p *Plan) search(view zones.View, sweepCount int) {
	m, isFarOff := p.memory, sweepCount > laterSweeps
	if isFarOff {
		m.Damping = firstDamping
	}
	p.canSpend = p.CanAffordMove(view)
	hasPrices := p.hasClosedZones && p.model.PickupMinutes > 0 || p.model.IncentiveBudget != nil
	roundSize := sweepCount
	if hasPrices {
		roundSize = roundSweeps
	}
	for done := 0; done < sweepCount; done += roundSize {
		m.Prices = m.NextPrices
		p.searchRound(done, min(done+roundSize, sweepCount))
		if hasPrices {
			m.NextPrices = p.getNextPrices(view, isFarOff)
		}
	}
}

// searchRound makes the sweeps from first up to end, or until they converge, under one objective.
func (p *Plan) searchRound(first, end int) {
	m, best, score := p.memory, math.Inf(-1), p.restart()
	cycleCount, bestScores := p.live, make([]float64, 0, firstSweeps)
	for p.sweepIndex = first; p.sweepIndex < end; p.sweepIndex++ {
		if score > best {
			best = score
			p.best.save(m)
		}
		bestScores = append(bestScores, best)
		if !p.needsEveryValue && hasConverged(bestScores) { // prices gain in steps, and need every sweep
			end = p.sweepIndex + 1
		}
		p.hasChanged = p.CanMove() || !p.needsEveryValue
		p.backward(cycleCount, true)
		if !p.hasChanged && end == 1 {
			return // the cells and values are those of the controls
		}
		switch {
		case p.sweepIndex == end-1:
			p.clearSweepState()
		case end > laterSweeps:
			p.addMomentum(p.sweepIndex > first && score >= best)
		case nearCycles < p.live: // the objective of part of the plan is not comparable with score
			cycleCount = nearCycles
			p.forward(cycleCount)
			continue
		}
		previous := score
		score = p.forward(len(p.layers))
		if score < previous-tolerance*math.Abs(previous) {
			m.Damping = min(2*m.Damping, maxDamping)
		} else {
			m.Damping = max(dampingDecay*m.Damping, minDamping)
		}
	}
	if score < best-tolerance*math.Abs(best) {
		p.best.restore(m)
		p.restart()
	}
	p.backward(p.live, false)
}

// hasConverged reports whether a search can stop, given its best objective before each sweep.
func hasConverged(bestScores []float64) bool {
	last := len(bestScores) - 1
	return last >= minConvergedSweeps && bestScores[last]-bestScores[last-convergenceWindow] < convergenceGain*math.Abs(bestScores[last])
}

// restart rolls the memory's controls forward in cells that keep nothing of earlier sweeps, and
// returns their objective.
func (p *Plan) restart() float64 {
	p.resetCells()
	return p.forward(len(p.layers))
}

// getNextPrices returns the memory's prices, moved toward those that the plan implies.
func (p *Plan) getNextPrices(view zones.View, isFarOff bool) Prices {
	m := p.memory.Prices
	if p.closedTrips > negligible && p.model.PickupMinutes > 0 && p.live > 1 {
		var value, closedCount, tripValue, tripMinutes float64
		for zone := range p.zones {
			if !p.zones[zone].open {
				value, closedCount = value+p.driverValue[len(p.zones)+zone], closedCount+1
				o := &p.layers[1][zone]
				tripValue, tripMinutes = tripValue+o.Requests*o.base.value, tripMinutes+o.Requests*(o.base.minutes+m.MeanPickup)
			}
		}
		// A driver's value accrues over the rest of the plan, and no faster than by trips without a break.
		minuteValue := positivePart(min(value/closedCount/float64((p.live-1)*p.model.Clock.CycleMinutes), ratio(tripValue, tripMinutes)))
		m.MeanPickup += (p.pickupMinutes/p.closedTrips - m.MeanPickup) / 2
		m.MinuteValue += (minuteValue - m.MinuteValue) / 2
	}
	if p.model.IncentiveBudget != nil {
		m.ShadowPrice = p.pacer.getShadowPrice(view, m.ShadowPrice, p.spend, p.live, isFarOff)
	}
	return m
}
