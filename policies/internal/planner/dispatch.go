package planner

// minShortage is the fewest short riders for whom dispatch is computed.
const minShortage = 0.02

// dispatchFlow is one dispatch pair in one cycle.
type dispatchFlow struct {
	// drivers is the expected flow, and byDriver and byRider its derivatives in the source's
	// spare drivers and the target's short riders. byDriver is 0 if the pair is inactive.
	drivers, byDriver, byRider float32
	// spareValue and shortValue are the marginal values of a driver and a rider whom this
	// pair leaves over.
	spareValue, shortValue float32
}

// getDispersion returns the argument of [expectedOverlap] for a cycle. The present one's counts are known.
func getDispersion(ahead int) float64 {
	if ahead == 0 {
		return 0.01
	}
	return 1
}

// getDispatchMinutes returns a pair's pickup time in a cycle, or false if traffic puts it beyond the radius.
func (p *Plan) getDispatchMinutes(pair *dispatchPair, layer []outlook) (float64, bool) {
	travelFactor := layer[pair.from].TravelFactor
	if layer[pair.to].TravelFactor > travelFactor {
		travelFactor = layer[pair.to].TravelFactor
	}
	return float64(pair.pickupMinutes) * travelFactor, float64(pair.pathMinutes)*travelFactor <= p.model.DispatchRadiusMinutes+1e-4
}

// dispatchLayer sends spare drivers to short riders, pair by pair in the market's order.
func (p *Plan) dispatchLayer(ahead int) {
	if len(p.pairs) == 0 {
		return
	}
	cells, flows := p.cells[ahead*len(p.zones):], p.flows[ahead*len(p.pairs):]
	layer, dispersion := p.layers[ahead], getDispersion(ahead)
	for i := range p.pairs {
		pair, flow := &p.pairs[i], &flows[i]
		target := &cells[pair.to]
		flow.drivers, flow.byDriver = 0, 0
		if target.short < minShortage {
			continue
		}
		minutes, isWithinRadius := p.getDispatchMinutes(pair, layer)
		if !isWithinRadius {
			continue
		}
		source := &cells[pair.from]
		drivers, root := expectedOverlap(source.spare, target.short, dispersion)
		source.spare, target.short = positivePart(source.spare-drivers), positivePart(target.short-drivers)
		target.dispatched, target.dispatchMinutes = target.dispatched+drivers, target.dispatchMinutes+drivers*minutes
		ownDrivers, isSourceOpen := drivers*(1-source.temporaryShare), p.zones[pair.from].open
		target.borrowed += drivers - ownDrivers
		switch {
		case isSourceOpen == p.zones[pair.to].open:
		case isSourceOpen:
			target.borrowed += ownDrivers
		default:
			p.inflows[p.getReturnIndex(ahead, pair)].drivers += ownDrivers
		}
		flow.drivers, flow.byDriver, flow.byRider = float32(drivers), float32(target.short/root)+1e-9, float32(source.spare/root)
	}
	if !p.levers.Surge && !p.levers.Bonus {
		return
	}
	for i, pair := range p.pairs {
		if flows[i].drivers > 0 { // a zone's shortage before any lever falls on those that supply it
			target := &cells[pair.to]
			cells[pair.from].ridersInReach += ratio(float64(flows[i].drivers), target.dispatched) * positivePart(target.waiting+target.requests-target.drivers)
		}
	}
}

// getReturnIndex returns the cell to which a closed zone's driver returns from an open zone's rider.
func (p *Plan) getReturnIndex(ahead int, pair *dispatchPair) int {
	first := ahead * len(p.zones)
	return first + p.getLag(p.getTripCycles(&p.cells[first+int(pair.to)].cell)) + int(pair.from)
}

// getCrossingValue returns what a pair's dispatch gains over tripValue because its driver goes
// back to the pool, the closed fleet or the wider city, not to where the trip ends.
func (p *Plan) getCrossingValue(ahead int, pair *dispatchPair) float64 {
	source, target := &p.cells[ahead*len(p.zones)+int(pair.from)], &p.cells[ahead*len(p.zones)+int(pair.to)]
	onwardValue := target.tiers[len(target.trips.tiers)-1].onwardValue
	ownValue := p.getOwnCrossingValue(ahead, pair, onwardValue)
	return ownValue + source.temporaryShare*(source.returnValue-onwardValue-ownValue)
}

// getOwnCrossingValue is getCrossingValue for one of the source's own drivers.
func (p *Plan) getOwnCrossingValue(ahead int, pair *dispatchPair, onwardValue float64) float64 {
	switch {
	case p.zones[pair.from].open == p.zones[pair.to].open:
		return 0
	case p.zones[pair.from].open:
		return -onwardValue
	}
	return p.driverValue[p.getReturnIndex(ahead, pair)]
}

// valueDispatch is the adjoint of dispatchLayer. It turns the marginal values of drivers and
// riders left over after dispatch into those before it, last pair first:
//
//	gain = tripValue − pickup cost − spareValue − shortValue
//	spareValue += byDriver × gain;  shortValue += byRider × gain
func (p *Plan) valueDispatch(ahead int) {
	cells, flows, layer := p.cells[ahead*len(p.zones):], p.flows[ahead*len(p.pairs):], p.layers[ahead]
	for i := len(p.pairs) - 1; i >= 0; i-- {
		pair, flow := &p.pairs[i], &flows[i]
		if flow.byDriver == 0 {
			continue
		}
		source, target := &cells[pair.from], &cells[pair.to]
		minutes, _ := p.getDispatchMinutes(pair, layer)
		gain := target.tripValue + p.getCrossingValue(ahead, pair) - p.getPickupCost(&p.zones[pair.to], minutes, 1) - source.spareValue - target.shortValue
		flow.spareValue, flow.shortValue = float32(source.spareValue), float32(target.shortValue)
		source.spareValue += float64(flow.byDriver) * gain
		target.shortValue += float64(flow.byRider) * gain
	}
}

// exchange sums up one side of a cell's dispatch for a rollout: the other zones' drivers within
// its reach, or their riders. value is the mean gain to those zones for each one taken.
// onwardValue is the part of it that only an own driver who is exported earns.
type exchange struct{ available, value, onwardValue, minutes float64 }

// getExchange returns the drivers that a cell can import or, if exporting, the riders that it
// can serve. The means are over the first expectedCount, nearest first.
func (p *Plan) getExchange(ahead, zone int, exporting bool, expectedCount float64) (e exchange) {
	cells, flows := p.cells[ahead*len(p.zones):], p.flows[ahead*len(p.pairs):]
	indices, total := p.zones[zone].inbound, 0.0
	if exporting {
		indices = p.zones[zone].outbound
	}
	for _, index := range indices {
		pair, flow := &p.pairs[index], &flows[index]
		minutes, isWithinRadius := p.getDispatchMinutes(pair, p.layers[ahead])
		source, target := &cells[pair.from], &cells[pair.to]
		available, value := source.spare, -source.leftoverValue
		if flow.byDriver > 0 {
			value = -float64(flow.spareValue)
		}
		if exporting {
			available, value = target.short, target.tripValue-p.getPickupCost(&p.zones[pair.to], minutes, 1)-float64(flow.shortValue)
		}
		onwardValue := target.tiers[len(target.trips.tiers)-1].onwardValue
		if exporting {
			value += p.getOwnCrossingValue(ahead, pair, onwardValue)
			onwardValue += p.getOwnCrossingValue(ahead, pair, onwardValue)
		} else {
			value += p.getCrossingValue(ahead, pair)
		}
		available += float64(flow.drivers)
		if !isWithinRadius || available < minShortage || exporting && flow.byDriver == 0 {
			continue
		}
		e.available += available
		if expectedCount > minShortage {
			taken, _ := expectedOverlap(available, expectedCount, getDispersion(ahead))
			e.value, e.onwardValue, e.minutes = e.value+taken*value, e.onwardValue+taken*onwardValue, e.minutes+taken*minutes
			total, expectedCount = total+taken, expectedCount-taken
		}
	}
	e.value, e.onwardValue, e.minutes = ratio(e.value, total), ratio(e.onwardValue, total), ratio(e.minutes, total)
	return e
}
