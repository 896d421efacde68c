package planner

import "zonebalance/zones"

// A planned bonus is a multiple of 1 ÷ bonusSteps of a rider's value, up to all of it.
const bonusSteps = 16

// Prices that all change at once overshoot. So a later cycle's price is reconsidered in one of
// repriceInterval sweeps, and a change in the drivers that it hands on costs priceDamping times
// the valueSlope there.
const (
	repriceInterval = 3
	priceDamping    = 2
)

// stepGrowth is the factor by which a step in price levels grows while it improves the objective.
const stepGrowth = 4

// scanInterval is how often, in sweeps, the present cycle's whole range of prices is tried where
// requests depend on the trip. There each group of similar fares gives the objective a peak.
const scanInterval = 8

// getBonus returns the dollars and the turnout of a bonus level.
func (p *Plan) getBonus(o *outlook, level int) (dollars, turnout float64) {
	if level == 0 {
		return 0, 0
	}
	if o.base.bonusTurnouts == nil {
		o.base.bonusTurnouts = make([]float64, bonusSteps+1)
	}
	dollars = positivePart(o.base.value) * float64(level) / bonusSteps
	if o.base.bonusTurnouts[level] == 0 {
		o.base.bonusTurnouts[level] = p.model.BonusTurnout(zones.Dollars(dollars), o.base.fare)
	}
	return dollars, o.base.bonusTurnouts[level]
}

// improveIncentives moves a cell's price and bonus to the best of the levels near them.
func (p *Plan) improveIncentives(ahead, zone int) {
	index := ahead*len(p.zones) + zone
	c, o := &p.cells[index], &p.layers[ahead][zone]
	priceLevel, bonusLevel := int(*c.priceLevel), int(*c.bonusLevel)
	if c.payCycles == 0 && priceLevel == 0 && bonusLevel == 0 {
		return
	}
	surgeCalls, bonusCalls := c.pool*c.turnout, c.pool*(1-c.turnout)*c.bonusTurnout
	switch {
	case !c.canPrice():
		priceLevel = 0
	case p.levers.Surge && (ahead == 0 || (ahead+zone+p.sweepIndex)%repriceInterval == 0):
		priceLevel = p.findBestPrice(ahead, zone)
	}
	switch {
	case c.payCycles == 0 || !p.canSpend:
		bonusLevel = 0
	case p.levers.Bonus && c.pool > negligible:
		bonusLevel = p.findBestBonus(index, o)
	}
	if priceLevel == int(*c.priceLevel) && bonusLevel == int(*c.bonusLevel) {
		return
	}
	p.hasChanged = true
	if priceLevel != int(*c.priceLevel) {
		var next offer
		p.setOffer(&next, o, priceLevel)
		for i := 0; next.trips != c.trips && i < len(c.trips.tiers); i++ {
			c.resendTier(i, 0, p.arrivals[ahead*len(p.zones):])
		}
		c.offer = next
	}
	*c.priceLevel, *c.bonusLevel = int16(priceLevel), int16(bonusLevel)
	c.bonus, c.bonusTurnout = p.getBonus(o, bonusLevel)
	// Earlier cycles of this sweep see that the call has been made.
	p.addTemporary(index+p.getLag(p.model.SurgeLag), c.pool*c.turnout-surgeCalls)
	p.addTemporary(index+p.getLag(p.model.BonusLag), c.pool*(1-c.turnout)*c.bonusTurnout-bonusCalls)
}

func (p *Plan) addTemporary(index int, drivers float64) {
	if index < p.live*len(p.zones) {
		p.values[index].temporary -= p.valueSlope[index] * drivers
	}
}

// getCallGain returns the gain of calling more drivers than planned to a cell, at a marginal
// value that falls by the cell's valueSlope.
func (p *Plan) getCallGain(index int, marginalValue, calls, plannedCalls float64) float64 {
	change := calls - plannedCalls
	return calls*marginalValue - p.valueSlope[index]*change*change/2
}

func (p *Plan) findBestBonus(index int, o *outlook) int {
	c := &p.cells[index]
	pool, current := c.pool*(1-c.turnout), int(*c.bonusLevel)
	best, bestValue := 0, 0.0
	for i, level := range [...]int{current, current - 1, current + 1, current + 3} {
		if level < 0 || level > bonusSteps {
			continue
		}
		dollars, turnout := p.getBonus(o, level)
		_, marginalValue := p.getCallValues(index, dollars)
		value := p.getCallGain(index+p.getLag(p.model.BonusLag), marginalValue, pool*turnout, pool*c.bonusTurnout)
		if i == 0 || value > bestValue+negligible {
			best, bestValue = level, value
		}
	}
	return best
}

func (p *Plan) findBestPrice(ahead, zone int) int {
	c, o := &p.cells[ahead*len(p.zones)+zone], &p.layers[ahead][zone]
	c.dispatchValue = c.shortValue - c.unservedValue - ratio(c.dispatched, c.localShort)*(c.boundaryValue-c.unservedValue)
	trial, current, top := c.cell, int(*c.priceLevel), getTopLevel(o.SurgeCap)
	best, bestValue := current, p.getPriceValue(&trial, ahead, zone, current)
	try := func(level int) bool {
		if level < p.prices.minLevel || level > top || level == best {
			return false
		}
		value := p.getPriceValue(&trial, ahead, zone, level)
		if value <= bestValue+negligible {
			return false
		}
		best, bestValue = level, value
		return true
	}
	if o.priced != nil && ahead == 0 && p.sweepIndex%scanInterval == 0 {
		for level := p.prices.minLevel; level <= top; level += 2 {
			try(level)
		}
		current = best
	}
	direction := 1
	if !try(current + 1) {
		direction = -1
	}
	if direction > 0 || try(current-1) {
		for step := stepGrowth; try(min(max(current+direction*step, p.prices.minLevel), top)); {
			step *= stepGrowth
		}
	}
	return best
}

// getPriceValue returns the objective, up to a constant, if one cell had another price level.
// The cell's matching is recomputed in trial, and all that leaves it is taken at its marginal value.
func (p *Plan) getPriceValue(trial *cell, ahead, zone, level int) float64 {
	first, info := ahead*len(p.zones), &p.zones[zone]
	index := first + zone
	c, o := &p.cells[index], &p.layers[ahead][zone]
	p.setOffer(&trial.offer, o, level)
	p.match(trial, info, o.TravelFactor)
	// The short riders are dispatched in the plan's proportion, for the plan's net gain at the margin.
	var next stock
	dispatched := trial.short * ratio(c.dispatched, c.localShort)
	value := p.serveQueue(trial, trial.served+dispatched, trial.short-dispatched, &next) + p.values[index+len(p.zones)].dot(&next)
	value += trial.short*c.dispatchValue - trial.served*p.getPickupCost(info, trial.pickup, 1) + (trial.drivers-trial.served)*c.spareValue
	for i, tier := range trial.trips.tiers {
		state := &trial.tiers[i]
		if o.priced != nil {
			state.onwardValue = getOnwardValue(tier.legs, p.arrivalValue[first:])
		}
		value += state.served * (tier.extraValue + state.onwardValue)
	}
	if p.hasPools {
		surgeValue, bonusValue := p.getCallValues(index, c.bonus)
		value += trial.byTemporary * c.getSwapValue()
		value += p.getCallGain(index+p.getLag(p.model.SurgeLag), surgeValue-c.bonusTurnout*bonusValue, c.pool*trial.turnout, c.pool*c.turnout)
	}
	change := trial.spare - trial.short*p.model.StayProbability - c.localSpare + c.localShort*p.model.StayProbability
	value -= priceDamping * p.valueSlope[index+len(p.zones)] * change * change / 2
	return value + c.pullValue*p.getPull(trial, o, trial.multiplier)
}
