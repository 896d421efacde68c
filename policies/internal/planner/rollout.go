package planner

import (
	"math/bits"
	"slices"

	"zonebalance/zones"
)

// Rollout rolls one zone forward under an action taken in this cycle. It uses the plan's own
// cells and later controls, and takes whatever leaves the zone at the plan's marginal values.
type Rollout struct {
	view zones.View
	plan *Plan
	zone int
	// budget is what the action may spend, in dollars.
	budget float64
	// cycles has an entry for each cycle of the look-ahead.
	cycles []rolloutCycle
	// plannedCarry is the drivers whom the plan's last cell of the look-ahead hands on.
	plannedCarry float64
	// discarded receives what comes after the look-ahead.
	discarded stock
	// baseline is the result of doing nothing.
	baseline totals
	// cache has the totals computed so far for the zone, of actions that have only a price and a bonus.
	// uncached are those of the last other action.
	cache    []cachedTotals
	uncached totals
}

type cachedTotals struct {
	multiplier float64
	bonus      zones.Money
	totals
}

// rolloutCycle is what the rest of the city does for the zone in one cycle.
type rolloutCycle struct {
	cell cell
	// inflow is what comes whatever the zone does in the look-ahead, and attracted what the action
	// and the later controls add to that.
	inflow, attracted stock
	imports, exports  exchange
	// moveValue is the net gain of the planned moves out, for each spare driver.
	moveValue float64
}

// totals are the sums of one rollout.
type totals struct {
	// objective is the plan's, up to a constant. zoneScore is the zone's own score in the look-ahead.
	objective, zoneScore                 float64
	served, lost, spend                  float64
	waitMinutes, surgePaid               float64
	riders, drivers                      float64
	nextRiders, nextDrivers              float64
	queueWaitMinutes, queueSurge, called float64
}

// Result is what a [Rollout] expects of an action. Amounts are in dollars.
type Result struct {
	// Profit and Score are the zone's own. KnockOn is what other zones and later cycles gain,
	// against doing nothing.
	Profit, Score, KnockOn, Spend float64
	Served, Lost, MeanWait        float64
	// Riders and Drivers make up the ratio after the action, and the others that of the next cycle.
	Riders, Drivers, NextRiders, NextDrivers float64
}

// SelectZone selects the zone for later calls, and returns the result of doing nothing there.
func (r *Rollout) SelectZone(view zones.View, p *Plan, zone int, budget zones.Money) Result {
	r.view, r.plan, r.zone, r.budget = view, p, zone, budget.Dollars()
	cycleCount := min(p.lookahead, p.live)
	r.cycles, r.cache = slices.Grow(r.cycles[:0], cycleCount)[:cycleCount], r.cache[:0]
	if cycleCount < p.live {
		end := cycleCount*len(p.zones) + zone
		r.plannedCarry = p.cells[end].drivers - p.inflows[end].movedNow - r.getIndependentDrivers(cycleCount)
	}
	for ahead := range r.cycles {
		c, o, cycle := &p.cells[ahead*len(p.zones)+zone], &p.layers[ahead][zone], &r.cycles[ahead]
		cycle.cell, cycle.inflow, cycle.moveValue = c.cell, c.known, 0
		cycle.inflow.drivers = r.getIndependentDrivers(ahead)
		if len(p.pairs) > 0 {
			cycle.imports = p.getExchange(ahead, zone, false, max(c.localShort, c.waiting+c.requests-c.drivers-c.temporary, 1))
			cycle.exports = p.getExchange(ahead, zone, true, max(c.localSpare, 1))
		}
		for used := c.usedLinks; used != 0; used &= used - 1 {
			link := bits.TrailingZeros32(used)
			gain := p.driverValue[ahead*len(p.zones)+int(o.roads[link].offset)] - float64(o.roads[link].cost)*p.moveCostWeight
			cycle.moveValue += float64(c.fractions[link]) * p.model.MoveAcceptance * gain
		}
	}
	r.baseline = *r.getTotals(&zones.Action{}, true)
	return r.newResult(&r.baseline)
}

// getIndependentDrivers returns those of a cell's drivers who depend neither on the zone's earlier
// cells in the look-ahead nor on the present cycle's moves into it.
func (r *Rollout) getIndependentDrivers(ahead int) float64 {
	p := r.plan
	index := ahead*len(p.zones) + r.zone
	if ahead == 0 {
		return p.cells[index].known.drivers
	}
	return p.cells[index].known.drivers + (p.inflows[index].drivers - p.inflows[index].movedNow + p.getArrivals(ahead, r.zone))
}

// Score returns the objective under an action.
func (r *Rollout) Score(action *zones.Action) float64 { return r.getTotals(action, false).objective }

// Evaluate returns what is expected of an action.
func (r *Rollout) Evaluate(action *zones.Action) Result {
	return r.newResult(r.getTotals(action, true))
}

// getTotals returns an action's totals, which are valid until the next call. Those of an action with
// only a price and a bonus are cached and always detailed, so that the best level needs no second run.
func (r *Rollout) getTotals(action *zones.Action, detailed bool) *totals {
	if len(action.Walks)+len(action.Moves) > 0 {
		r.run(action, detailed, &r.uncached)
		return &r.uncached
	}
	multiplier := action.Multiplier()
	for i := range r.cache {
		if r.cache[i].multiplier == multiplier && r.cache[i].bonus == action.Bonus {
			return &r.cache[i].totals
		}
	}
	r.cache = append(r.cache, cachedTotals{multiplier: multiplier, bonus: action.Bonus})
	t := &r.cache[len(r.cache)-1].totals
	r.run(action, true, t)
	return t
}

func (r *Rollout) newResult(t *totals) Result {
	return Result{
		Profit: t.zoneScore + r.plan.model.Deductions(t.surgePaid, 0, t.waitMinutes) + t.lost*r.view.LostRiderCost(r.zone), Score: t.zoneScore,
		KnockOn: t.objective - r.baseline.objective - t.zoneScore + r.baseline.zoneScore, Spend: t.spend,
		Served: t.served, Lost: t.lost, MeanWait: ratio(t.waitMinutes, t.served),
		Riders: t.riders, Drivers: t.drivers, NextRiders: t.nextRiders, NextDrivers: t.nextDrivers,
	}
}

// run follows an action to the end of the look-ahead, and sets t. Only the objective is complete unless detailed.
func (r *Rollout) run(action *zones.Action, detailed bool, t *totals) {
	*t = totals{}
	p, size, info := r.plan, len(r.plan.zones), &r.plan.zones[r.zone]
	for i := range r.cycles {
		r.cycles[i].attracted = stock{}
	}
	r.begin(action, t)
	var s settlement
	next := &s.next
	for ahead := range r.cycles {
		index, cycle, o := ahead*size+r.zone, &r.cycles[ahead], &p.layers[ahead][r.zone]
		c, planned := &cycle.cell, &p.cells[index]
		cycle.gatherStock(next, &c.stock)
		owed := min(c.drivers, 0)
		c.drivers -= owed
		p.match(c, info, o.TravelFactor)
		imports, walkMinutes := &cycle.imports, 0.0
		if ahead == 0 && len(action.Walks) > 0 {
			remaining := cycle.imports
			imports = &remaining
			walkMinutes = r.redirect(action, c, imports, t)
		}
		walked := c.dispatched
		r.dispatch(ahead, c, imports, &cycle.exports, t)
		p.settle(c, info, &s)
		t.objective += s.score + r.getOutflowValue(ahead, c, &s)
		if detailed {
			r.record(ahead, c, &s, walked, walkMinutes, t)
		}

		// The planned moves and drift take their shares of the spare drivers.
		spare := c.getOwnSpare()
		staying := spare * (1 - planned.movedShare)
		t.objective += spare * cycle.moveValue
		if p.needsUsualDemand {
			t.objective += planned.pullValue*p.getPull(c, o, c.multiplier) - staying*planned.driftCost
		}
		next.drivers = staying - spare
		if !info.open {
			next.drivers = staying + owed
		}
		if ahead == 0 && detailed {
			r.recordNextCycle(next, t)
		}
	}
	end := len(r.cycles)*size + r.zone
	t.objective += p.values[end].dot(next)
	if len(r.cycles) < p.live {
		excess := next.drivers - r.plannedCarry
		t.objective -= p.valueSlope[end] * excess * excess / 2
	}
}

// begin sets the present cell's controls, and adds the drivers that the action moves.
func (r *Rollout) begin(action *zones.Action, t *totals) {
	p, c := r.plan, &r.cycles[0].cell
	o := &p.layers[0][r.zone]
	p.setExactOffer(&c.offer, o, action.Multiplier())
	c.bonus, c.bonusTurnout = action.Bonus.Dollars(), 0
	if c.trips != p.cells[r.zone].trips || o.priced != nil {
		for i, tier := range c.trips.tiers {
			c.tiers[i].onwardValue = getOnwardValue(tier.legs, p.arrivalValue)
		}
	}
	if action.Bonus > 0 {
		affordable := ratio(r.budget/c.bonus, r.cycles[0].inflow.pool*(1-c.turnout))
		c.bonusTurnout = min(p.model.BonusTurnout(action.Bonus, p.GetFare(r.zone)), affordable)
	}
	t.objective -= r.getPricePenalty(c)
	for _, move := range action.Moves {
		minutes, drivers := r.view.MoveMinutes(move.Zone, r.zone), float64(move.Count)*p.model.MoveAcceptance
		cost := drivers * p.model.MoveCost(minutes)
		// The source's value rises as its drivers leave, and the plan's is that after they have.
		source := len(p.zones) + move.Zone
		t.objective -= cost*p.moveCostWeight + drivers*(p.cells[move.Zone].stayValue-p.valueSlope[source]*drivers/2)
		attracted, value := r.getDestination(p.model.Away(minutes))
		attracted.drivers += drivers
		t.objective += value.drivers * drivers
		t.zoneScore, t.spend, t.drivers = t.zoneScore-cost, t.spend+drivers*p.model.MovePay(minutes).Dollars(), t.drivers+drivers
	}
}

// Two penalties on the present cycle's price, in dollars for each new rider and one more. Both
// were chosen on generated cities.
const (
	// surgePenalty is the least that a surge must add if it is for a shortage that is only forecast.
	surgePenalty = 0.05
	// deviationPenalty is for each squared unit by which an open zone's multiplier differs from
	// the plan's. A rollout holds the other zones' values constant, but open zones that share
	// drivers by dispatch all react to the same values, and would overshoot together.
	deviationPenalty = 1
)

// getPricePenalty returns the penalties on the present cell's multiplier.
func (r *Rollout) getPricePenalty(c *cell) (penalty float64) {
	model, now := r.plan.model, &r.plan.present[r.zone]
	if c.multiplier > 1 && model.PricingScope != zones.AllZones && model.Imbalance(now.Snapshot) != zones.Deficit {
		penalty = surgePenalty
	}
	info := &r.plan.zones[r.zone]
	if info.open && len(info.outbound) > 0 {
		deviation := c.multiplier - r.plan.cells[r.zone].multiplier
		penalty += deviationPenalty * deviation * deviation
	}
	return penalty * (c.requests + 1)
}

// getDestination returns the stock to add to for what comes to the zone so many cycles ahead, and
// the marginal values to credit it at. Within the look-ahead those are zero, since the rollout
// follows it; after the look-ahead the stock is never read.
func (r *Rollout) getDestination(ahead int) (attracted, value *stock) {
	if ahead < len(r.cycles) {
		return &r.cycles[ahead].attracted, &zeroValues
	}
	return &r.discarded, &r.plan.values[r.plan.getLag(ahead)+r.zone]
}

// zeroValues is never written.
var zeroValues stock

// gatherStock sets sum to the stock at the start of the cycle, given what the last one carries over.
func (c *rolloutCycle) gatherStock(carried, sum *stock) {
	sum.drivers = c.inflow.drivers + c.attracted.drivers + carried.drivers
	sum.temporary = c.inflow.temporary + c.attracted.temporary + carried.temporary
	sum.bonusOwed = c.inflow.bonusOwed + c.attracted.bonusOwed + carried.bonusOwed
	sum.pool = c.inflow.pool + c.attracted.pool + carried.pool
	sum.waiting, sum.queueValue = c.inflow.waiting+carried.waiting, c.inflow.queueValue+carried.queueValue
}

// dispatch exchanges a cell's leftover riders and drivers with the zones within reach.
func (r *Rollout) dispatch(ahead int, c *cell, imports, exports *exchange, t *totals) {
	if imports.available > 0 && c.short > negligible {
		drivers, _ := expectedOverlap(imports.available, c.short, getDispersion(ahead))
		c.short, c.dispatched, c.dispatchMinutes = positivePart(c.short-drivers), c.dispatched+drivers, c.dispatchMinutes+drivers*imports.minutes
		t.objective += drivers * imports.value
	}
	if exports.available > 0 && c.spare > negligible {
		drivers, _ := expectedOverlap(exports.available, c.spare, getDispersion(ahead))
		c.spare = positivePart(c.spare - drivers)
		t.objective += drivers * (exports.value - c.temporaryShare*exports.onwardValue)
	}
}

// getOutflowValue hands on a cell's trips and calls, and returns the value of its drivers where the trips end.
func (r *Rollout) getOutflowValue(ahead int, c *cell, s *settlement) (value float64) {
	p := r.plan
	for i := range c.trips.tiers {
		value += c.getOwnTrips(i) * c.tiers[i].onwardValue
	}
	if s.surgeCalls > 0 {
		called, marginal := r.getDestination(ahead + p.model.SurgeLag)
		called.temporary += s.surgeCalls
		value += marginal.temporary * s.surgeCalls
	}
	if s.bonusCalls > 0 {
		called, marginal := r.getDestination(ahead + p.model.BonusLag)
		called.temporary, called.bonusOwed = called.temporary+s.bonusCalls, called.bonusOwed+s.bonusCalls*c.bonus
		value += (marginal.temporary + marginal.bonusOwed*c.bonus) * s.bonusCalls
	}
	if s.temporaryTrips > 0 {
		returned, marginal := r.getDestination(ahead + p.getTripCycles(c))
		returned.pool += s.temporaryTrips
		value += marginal.pool * s.temporaryTrips
	}
	return value
}

// redirect offers the action's walks, nearest first, to the present cell's short riders. Those
// who walk count as dispatched. It returns the minutes that they wait beyond their pickups.
func (r *Rollout) redirect(action *zones.Action, c *cell, imports *exchange, t *totals) (extraMinutes float64) {
	p, discount := r.plan, action.Discount.Dollars()
	willing, variance, previousChance := c.short, 0.0, 1.0
	for _, walk := range action.Walks {
		minutes := r.view.WalkMinutes(r.zone, walk.Zone)
		chance := p.model.WalkChance(action.Discount, minutes)
		kept := min(ratio(chance, previousChance), 1)
		willing, variance, previousChance = willing*kept, variance*kept*kept+willing*kept*(1-kept), chance
		walked, _, _ := p.losses.expectedMatches(new(p.losses.newDistribution(willing, variance)), float64(walk.Count))
		variance *= ratio(willing-walked, willing)
		willing -= walked

		pickup, source := p.present[walk.Zone].PickupMinutes, &p.cells[walk.Zone]
		c.short, c.dispatched, c.dispatchMinutes = positivePart(c.short-walked), c.dispatched+walked, c.dispatchMinutes+walked*pickup
		extraMinutes += walked * positivePart(minutes-pickup)
		driverValue := source.spareValue
		for _, index := range p.zones[r.zone].inbound {
			if int(p.pairs[index].from) == walk.Zone && p.flows[index].byDriver > 0 { // they could have been dispatched here
				imports.available, driverValue = positivePart(imports.available-walked), float64(p.flows[index].spareValue)
			}
		}
		t.objective -= walked * (driverValue + discount*p.spendWeight)
		t.zoneScore, t.spend = t.zoneScore-walked*discount, t.spend+walked*discount
	}
	t.objective -= extraMinutes * p.model.WaitCostPerMinute
	t.zoneScore -= extraMinutes * p.model.WaitCostPerMinute
	return extraMinutes
}

// record adds a cell to the figures that people are shown.
func (r *Rollout) record(ahead int, c *cell, s *settlement, walked, walkMinutes float64, t *totals) {
	p := r.plan
	trips, pickupMinutes, fresh := c.served+c.dispatched, c.served*c.pickup+c.dispatchMinutes, c.requests*c.acceptance
	arrived := max(c.requests, fresh)
	if ahead == 0 {
		backlog := r.view.Backlog(r.zone)
		t.queueWaitMinutes, t.queueSurge, arrived = c.waiting*backlog.Waited, c.waiting*backlog.SurgePaid, arrived+c.waiting
		t.riders, t.drivers = c.riders-walked, t.drivers+c.drivers+c.temporary+s.surgeCalls+s.bonusCalls
		t.called = s.bonusCalls * c.bonus
	}
	// The objective also counts the drivers' time and the shadow price, and no cost of a rider who is never served.
	timeCost := p.getPickupCost(&p.zones[r.zone], pickupMinutes, trips) - pickupMinutes*(p.model.WaitCostPerMinute+p.model.CostPerMinute)
	t.zoneScore += s.score + timeCost + s.bonusPaid*(p.spendWeight-1) - arrived*r.view.LostRiderCost(r.zone)
	t.served, t.lost = t.served+trips, t.lost+arrived-trips

	// Those who wait are served first, and the newest stay.
	servedShare, surge := min(ratio(trips, c.waiting), 1), c.trips.fare*(c.multiplier-1)
	t.waitMinutes += pickupMinutes + walkMinutes + servedShare*t.queueWaitMinutes
	t.surgePaid += servedShare*t.queueSurge + positivePart(trips-c.waiting)*surge
	stayingFresh := min(s.next.waiting, fresh*p.model.StayProbability)
	stayingShare := ratio(s.next.waiting-stayingFresh, c.waiting)
	t.queueSurge = stayingShare*t.queueSurge + stayingFresh*surge
	t.queueWaitMinutes = stayingShare*t.queueWaitMinutes + s.next.waiting*float64(p.model.Clock.CycleMinutes)
	if ahead >= p.model.BonusLag { // the action's own bonuses are paid as its drivers get riders
		paid := t.called * ratio(s.temporaryTrips, c.temporary)
		t.spend, t.called = t.spend+paid, (t.called-paid)*p.stayShare
	}
}

// recordNextCycle records the snapshot that is expected in the next cycle, even past the end of the run.
func (r *Rollout) recordNextCycle(carried *stock, t *totals) {
	planned := &r.plan.cells[len(r.plan.zones)+r.zone]
	drivers, temporary := r.getIndependentDrivers(1)+carried.drivers, planned.known.temporary+carried.temporary
	if len(r.cycles) > 1 {
		drivers, temporary = drivers+r.cycles[1].attracted.drivers, temporary+r.cycles[1].attracted.temporary
	}
	t.nextRiders, t.nextDrivers = carried.waiting+planned.requests, positivePart(drivers)+temporary
}

// dot returns the value of a stock at the marginal values in s.
func (s *stock) dot(other *stock) float64 {
	return s.drivers*other.drivers + s.temporary*other.temporary + s.bonusOwed*other.bonusOwed +
		s.pool*other.pool + s.waiting*other.waiting + s.queueValue*other.queueValue
}
