package planner

import (
	"math"
	"slices"

	"zonebalance/policies/internal/forecast"
	"zonebalance/zones"
)

// Levers are those that the plan may use. Redirects are chosen only for the present cycle.
type Levers struct{ Surge, Bonus, Moves bool }

// Memory is all that a plan carries from one cycle to the next. It is plain data, and the
// zero value is that of a new run.
type Memory struct {
	// Cycle and Revision are those of the view that the plan was made for.
	Cycle    int `cbor:"Cycle"`
	Revision int `cbor:"Revision"`
	// Fractions are, for each cycle ahead, zone and move link, the part of the zone's
	// leftover drivers to ask to take it.
	Fractions []float32 `cbor:"Fractions"`
	// PriceLevels and BonusLevels have an entry for each cell.
	PriceLevels []int16 `cbor:"PriceLevels,omitempty"`
	BonusLevels []int16 `cbor:"BonusLevels,omitempty"`
	// Damping shortens the steps that the search takes far from balance.
	Damping float64 `cbor:"Caution"`
	// Prices are those of the present objective, and NextPrices those that its plan implies.
	Prices
	NextPrices Prices         `cbor:"NextPrices,omitzero"`
	Forecast   forecast.State `cbor:"Forecast,omitzero"`
}

// Prices are the parameters of the objective that follow from the plan itself.
type Prices struct {
	// MeanPickup is the minutes by which pickups delay the closed zones' trips, and MinuteValue
	// what a minute of a driver's time adds to the score.
	MeanPickup  float64 `cbor:"MeanPickup,omitempty"`
	MinuteValue float64 `cbor:"MinuteValue,omitempty"`
	// ShadowPrice is what a dollar of incentives costs later cycles, through the budget.
	ShadowPrice float64 `cbor:"ShadowPrice,omitempty"`
}

// A plan reaches DefaultHorizonMinutes ahead unless told otherwise, and at most maxHorizonCycles.
const (
	DefaultHorizonMinutes = 90
	maxHorizonCycles      = 60
)

// tierCuts are the cumulative shares of a later cycle's riders at which its tiers end, highest fares first.
var tierCuts = []float64{0.35, 0.65}

// The look-ahead covers at least this many cycles after the present one, and this many minutes.
const (
	minLookaheadCycles  = 4
	minLookaheadMinutes = 20
)

// Lookahead returns how many cycles a [Rollout] covers, the present one included, unless the run ends first.
func Lookahead(model *zones.BehaviorModel) int {
	return 1 + max(minLookaheadCycles, minLookaheadMinutes/model.Clock.CycleMinutes, max(model.SurgeLag, model.BonusLag)+model.Stay-1)
}

// Plan is the whole city's expected course under the best controls found, with marginal values.
type Plan struct {
	network
	constants
	memory     *Memory
	forecaster *forecast.Forecaster
	pacer      pacer
	// horizon is the most cycles that are planned, and live those before the end of the run.
	horizon, live int
	// isCurrent reports that the cells are those of the memory's controls.
	isCurrent bool
	// sweepIndex counts the sweeps of the present search. canSpend reports that budget is left.
	sweepIndex int
	canSpend   bool

	// hasChanged reports that the last sweep may have changed a control.
	hasChanged bool

	// cached are the scenario's outlooks from the cycle firstCached on. layers are the same,
	// except that the present cycle's are as observed.
	cached, layers, unused      [][]outlook
	firstCached, cachedRevision int
	present                     []zones.Present
	presentTrips                []observedTrips
	tripScratch                 []zones.Trip

	cells []plannedCell
	// These have an entry for each cell, and run on past the last for the offsets' sake.
	// arrivals are the trips that end there but for their pickups, and inflows all else that comes.
	arrivals []float64
	inflows  []inflow
	// values are the marginal values of a cell's stock. driverValue repeats that of a driver,
	// and arrivalValue is that of an arrival.
	values                    []stock
	driverValue, arrivalValue []float64
	// valueSlope is how much driverValue falls with each further driver, and lingering the
	// probability that such a driver is still there a cycle later.
	valueSlope, lingering []float64
	// flows has an entry for each cycle ahead and dispatch pair, and drift one for each cycle.
	flows []dispatchFlow
	drift []driftState
	// settlements are each zone's latest in the forward pass.
	settlements []settlement
	// spend and pickups are summed by the forward pass over the live cycles.
	spend, pickupMinutes, closedTrips float64
	best                              controls
	// previousFractions are the memory's fractions after the last sweep, before momentum.
	previousFractions []float32
}

// constants are derived from the settings, and from the memory's prices.
type constants struct {
	model  *zones.BehaviorModel
	levers Levers
	losses *lossTable
	powers powerTable
	prices priceTable
	// lookahead is that of the settings.
	lookahead int
	// tierCuts divide trips into tiers, if the highest fares are matched first.
	tierCuts []float64
	// hasPools reports that some zone can have temporary drivers.
	hasPools, hasClosedZones, hasOpenZones, needsUsualDemand bool
	// needsEveryValue is false if only the marginal values of drivers can affect the controls.
	needsEveryValue bool
	// surgeShare is the part of the surge paid that the score counts.
	surgeShare float64
	// cycleWaitCost is the cost of a rider's waiting for one cycle.
	cycleWaitCost   float64
	cyclesPerMinute float64
	// stayShare is the part of the unused temporary drivers who stay for another cycle.
	stayShare float64
	// spendWeight is 1 + the shadow price, and moveCostWeight the same for a move's cost, of
	// which only the pay is an incentive.
	spendWeight, moveCostWeight float64
	// movePayShare is the part of a move's cost that is the driver's pay.
	movePayShare float64
	// The mean pickup delays arrivals by delayCycles, and lateShare of them by one more.
	delayCycles int
	lateShare   float64
}

// plannedCell is a cell with its place in the city's plan.
type plannedCell struct {
	cell
	// known is what comes whatever is planned.
	known stock
	// priceLevel and bonusLevel are the cell's controls, and fractions its part of the memory's.
	// usedLinks has a bit for each fraction above zero, and previousLinks the same for previousFractions.
	priceLevel, bonusLevel   *int16
	fractions                []float32
	usedLinks, previousLinks uint32
	// dampingValue is the rider's value by which Damping is scaled, and balanceWidth two standard
	// deviations of the gap between riders and drivers.
	dampingValue, balanceWidth float64
	scope
	// ridersInReach are the other zones' riders who depend on the cell's drivers.
	ridersInReach float64
	// movedShare is the part of the spare drivers that leaves on moves.
	movedShare float64
	// localSpare and localShort are the cell's spare and short before dispatch.
	localSpare, localShort float64
	// stayValue is the marginal value of a spare driver who is not moved. spareValue and shortValue
	// are those of a driver and a rider left over before dispatch, and idleValue after it.
	stayValue, idleValue, spareValue, shortValue float64
	// leftoverValue is idleValue's mean over own and temporary drivers. unusedValue is the marginal
	// value of a temporary driver left over, and returnValue that of one who is back from a trip.
	leftoverValue, unusedValue, returnValue float64
	// unservedValue is shortValue after dispatch. dispatchValue is the part of shortValue that
	// is not the rider's own value, served or waiting.
	unservedValue, dispatchValue float64
	// tripValue is what serving a short rider earns, before the pickup.
	tripValue float64
	// drifted is the net drivers who set out for the zone, and pullValue the marginal value of its pull.
	drifted, pullValue float64
	// driftCost is what drift takes off the value of a driver who stays.
	driftCost float64
}

// inflow is what comes to a cell from earlier ones, trips aside.
type inflow struct {
	// drivers come by moves and drift, and movedNow of them by the present cycle's moves.
	drivers, movedNow          float64
	temporary, bonusOwed, pool float64
}

type observedTrips struct {
	mix zones.Mix
	set tripSet
}

// New returns a plan that reaches horizonMinutes ahead and keeps its state in memory.
func New(view zones.View, memory *Memory, levers Levers, horizonMinutes int) *Plan {
	size, model := view.Zones(), view.Response()
	p := &Plan{memory: memory, network: newNetwork(view, levers.Moves && model.MoveAcceptance > 0)}
	p.constants = newConstants(view, levers)
	p.forecaster = forecast.New(&memory.Forecast, size, model.Clock.CycleMinutes)
	if p.isFleetDraining() {
		horizonMinutes = maxHorizonCycles * model.Clock.CycleMinutes
	}
	p.horizon = max(min(horizonMinutes/model.Clock.CycleMinutes, maxHorizonCycles, view.Cycles()), Lookahead(model))
	if !p.CanMove() && !p.hasClosedZones { // only the pools connect one cycle to another
		p.horizon = min(p.horizon, Lookahead(model)+model.SurgeLag)
	}
	p.allocateBuffers()
	return p
}

func newConstants(view zones.View, levers Levers) constants {
	model := view.Response()
	c := constants{
		model: model, levers: levers, losses: getLossTable(), prices: newPriceTable(model), lookahead: Lookahead(model),
		surgeShare:      model.PlatformShare * model.SurgeRevenueWeight,
		cycleWaitCost:   model.WaitCostPerMinute * float64(model.Clock.CycleMinutes),
		cyclesPerMinute: 1 / float64(model.Clock.CycleMinutes),
		movePayShare:    ratio(model.MovePayPerMinute, model.MoveCost(1)),
		stayShare:       1 - 1/float64(model.Stay),
	}
	if model.PickupMinutes > 0 {
		c.powers.fill(model.PickupExponent)
	}
	if model.Matching == zones.HighestFare {
		c.tierCuts = tierCuts
	}
	for zone := range view.Zones() {
		c.hasPools = c.hasPools || view.FullPool(zone) > 0 || view.IsOpen(zone) || model.OfflinePerIdle > 0
		c.hasOpenZones = c.hasOpenZones || view.IsOpen(zone)
		c.hasClosedZones = c.hasClosedZones || !view.IsOpen(zone)
	}
	_, hasFleet := view.FleetSize(view.Cycles())
	c.needsUsualDemand = c.hasClosedZones && (model.DriftShare > 0 || hasFleet)
	c.levers.Surge = levers.Surge && c.prices.minLevel < c.prices.maxLevel
	c.levers.Bonus = levers.Bonus && c.hasPools
	c.needsEveryValue = c.levers.Surge || c.hasPools || model.StayProbability > 0 || model.Dispatches() || model.DependsOnTrip()
	return c
}

// isFleetDraining reports whether the closed zones can lose drivers for good, by trips to open
// zones. A trip then affects the rest of the run, so the plan takes its longest horizon.
func (c *constants) isFleetDraining() bool { return c.hasClosedZones && c.hasOpenZones }

// CanMove reports whether the plan has any link to move drivers along.
func (p *Plan) CanMove() bool { return p.moveLinkCount > 0 }

// IsReachable reports whether any road leads to a zone.
func (p *Plan) IsReachable(zone int) bool { return p.zones[zone].reachable }

// CanAffordMove reports whether the budget still pays for a short move.
func (p *Plan) CanAffordMove(view zones.View) bool {
	return view.Budget() >= p.model.MovePay(float64(p.model.Clock.CycleMinutes))
}

// Update brings the plan up to the view, and reports whether it had to. It searches once for
// each cycle and revision, however often it is called and in however many processes. What it
// leaves depends on the view and the memory alone.
func (p *Plan) Update(view zones.View) (changed bool) {
	m := p.memory
	searched := m.Cycle == view.Cycle() && m.Revision == view.Revision()
	if searched && p.isCurrent {
		return false
	}
	p.live = min(p.horizon, view.Cycles()-view.Cycle()+1)
	p.updateOutlooks(view, max(p.live, 2)) // the next cycle decides whether a shortage is resolved
	p.layers = append(p.layers[:1], p.cached[1:]...)
	surprise := p.observe(view)
	if searched {
		p.restart()
		p.backward(p.live, false)
	} else {
		sweepCount := p.getSweepCount(view, surprise)
		p.advanceControls(view)
		p.search(view, sweepCount)
	}
	p.isCurrent = true
	return true
}

// advanceControls drops the controls of cycles that are over.
func (p *Plan) advanceControls(view zones.View) {
	m, size := p.memory, len(p.zones)
	elapsed := min(view.Cycle()-m.Cycle, p.horizon)
	m.Fractions = shiftRows(m.Fractions, p.horizon, p.moveLinkCount, elapsed)
	m.PriceLevels, m.BonusLevels = shiftRows(m.PriceLevels, p.horizon, size, elapsed), shiftRows(m.BonusLevels, p.horizon, size, elapsed)
	// A sweep moves a price only a few levels, so a new last cycle starts from the price before it.
	for index := max(p.horizon-elapsed, 1) * size; index < len(m.PriceLevels); index++ {
		m.PriceLevels[index] = m.PriceLevels[index-size]
	}
	if !p.CanAffordMove(view) {
		clear(m.Fractions)
	}
	m.Cycle, m.Revision = view.Cycle(), view.Revision()
}

// shiftRows removes a table's first rows and adds rows of zeros, in place if it has the right size.
func shiftRows[T any](table []T, rowCount, rowSize, removed int) []T {
	if len(table) != rowCount*rowSize {
		return make([]T, rowCount*rowSize)
	}
	clear(table[copy(table, table[removed*rowSize:]):])
	return table
}

// resetCells binds the cells to the memory's controls, and forgets what sweeps have left in them.
func (p *Plan) resetCells() {
	m, size := p.memory, len(p.zones)
	delay := min(m.MeanPickup/float64(p.model.Clock.CycleMinutes), float64(p.horizon))
	p.delayCycles = int(delay)
	p.lateShare = delay - float64(p.delayCycles)
	p.setCostWeights()
	clear(p.values[p.live*size:])
	for ahead, layer := range p.layers {
		cells, fractions := p.cells[ahead*size:][:len(layer)], m.Fractions[ahead*p.moveLinkCount:]
		for zone := range layer {
			index, c, info, o := ahead*size+zone, &cells[zone], &p.zones[zone], &layer[zone]
			c.fractions = fractions[info.firstLink:][:len(info.moveLinks)]
			c.usedLinks = getUsedLinks(c.fractions)
			c.priceLevel, c.bonusLevel = &m.PriceLevels[index], &m.BonusLevels[index]
			*c.priceLevel = min(*c.priceLevel, int16(getTopLevel(o.SurgeCap)))
			p.setOffer(&c.offer, o, int(*c.priceLevel))
			c.bonus, c.bonusTurnout = p.getBonus(o, int(*c.bonusLevel))
			c.dampingValue = max(o.base.value, 1)
			c.balanceWidth = 2*math.Sqrt(c.requests+c.supplyVariance) + negligible
		}
	}
	p.clearSweepState()
}

// getUsedLinks returns a mask with a bit for each of the fractions, none negative, that is above zero.
func getUsedLinks(fractions []float32) (mask uint32) {
	for _, fraction := range slices.Backward(fractions) {
		mask = mask<<1 | -math.Float32bits(fraction)>>31
	}
	return mask
}

// clearSweepState clears what sweeps update incrementally, so that the next depends on the controls alone.
func (p *Plan) clearSweepState() {
	for _, perCell := range [][]float64{p.arrivals, p.driverValue, p.arrivalValue, p.valueSlope} {
		clear(perCell)
	}
	for index := range len(p.layers) * len(p.zones) {
		tiers := &p.cells[index].tiers
		for i := range tiers {
			tiers[i].sent, tiers[i].onwardValue = 0, 0
		}
	}
}

// controls is a copy of the memory's controls.
type controls struct {
	fractions                []float32
	priceLevels, bonusLevels []int16
}

func (c *controls) save(m *Memory) {
	c.fractions = append(c.fractions[:0], m.Fractions...)
	c.priceLevels, c.bonusLevels = append(c.priceLevels[:0], m.PriceLevels...), append(c.bonusLevels[:0], m.BonusLevels...)
}

func (c *controls) restore(m *Memory) {
	copy(m.Fractions, c.fractions)
	copy(m.PriceLevels, c.priceLevels)
	copy(m.BonusLevels, c.bonusLevels)
}

// UsesIncentives reports whether the plan prices a zone, or offers a bonus there, in this cycle.
func (p *Plan) UsesIncentives(zone int) bool {
	return p.memory.PriceLevels[zone] != 0 || p.memory.BonusLevels[zone] != 0
}

// GetPriceLevel returns the price level that is planned for a zone in this cycle.
func (p *Plan) GetPriceLevel(zone int) int { return int(p.memory.PriceLevels[zone]) }

// GetBonus returns the bonus that is planned for a zone in this cycle.
func (p *Plan) GetBonus(zone int) zones.Money { return zones.Dollars(p.cells[zone].bonus) }

// GetDriverValue returns the marginal value of a driver whom a zone has to spare in this cycle.
func (p *Plan) GetDriverValue(zone int) float64 { return p.cells[zone].stayValue }

// GetTripValue returns what serving one more of a zone's riders adds to the score, with the
// marginal value of the driver where the trip ends.
func (p *Plan) GetTripValue(zone int) float64 { return p.cells[zone].tripValue }

// GetRiderValue returns the same without the driver's value.
func (p *Plan) GetRiderValue(zone int) float64 { return p.layers[0][zone].base.value }

// GetFare returns the mean fare of a zone's new riders, before surge.
func (p *Plan) GetFare(zone int) float64 { return p.cached[0][zone].base.fare }
