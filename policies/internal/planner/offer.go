package planner

import "zonebalance/zones"

// PriceSteps is the number of price levels in each unit of the multiplier. Level 0 is 1×.
const PriceSteps = 20

// maxTiers is how many groups a zone's trips are put in when the highest fares are matched first.
const maxTiers = 3

// tripSet is the trips of some riders, in the order of matching.
type tripSet struct {
	// share is the requests for each new rider. fare, minutes and value are means over them.
	share, fare, minutes, value float64
	tiers                       []tier
	legs                        []leg
	// bonusTurnouts caches the turnout at each bonus level.
	bonusTurnouts []float64
	tierRoom      [maxTiers]tier
}

// tier is a group of trips whose riders are matched before those of the next.
type tier struct {
	// cumulativeShare is the share of the riders in this tier and those before it.
	cumulativeShare float64
	// extraValue is the tier's mean value less the set's.
	extraValue float64
	legs       []leg
}

// leg is a share of a tier's trips that end in one cell, had they no pickup time.
type leg struct {
	offset int32
	share  float32
}

// offer is how riders and offline drivers respond to one multiplier in one cell.
type offer struct {
	trips *tripSet
	// acceptance is the requests for each new rider, and turnout the share of the pool that comes.
	multiplier, acceptance, turnout float64
	// riderValue is what serving such a rider adds to the score, before the wait.
	riderValue float64
}

// fillTripSet groups trips, which come highest fare first with shares on any scale, into tiers
// that end nearest to the cumulative shares in cuts. A trip's value is what serving it adds to
// the score at the base fare with no wait: its margin, and the cost of a lost rider.
func (p *Plan) fillTripSet(set *tripSet, trips []zones.Trip, o *outlook, cuts []float64) {
	*set = tripSet{legs: set.legs[:0]}
	if cap(set.legs) < len(trips)+len(cuts) {
		set.legs = make([]leg, 0, len(trips)+len(cuts))
	}
	set.tiers = set.tierRoom[:0]
	for i := range trips {
		set.share += trips[i].Share
	}
	cumulative := 0.0
	for len(trips) > 0 {
		count, share := 0, 0.0
		for count < len(trips) && (count == 0 || len(set.tiers) >= len(cuts) || cumulative+share+trips[count].Share/2 < cuts[len(set.tiers)]*set.share) {
			count, share = count+1, share+trips[count].Share
		}
		cumulative += share
		var fare, minutes float64
		firstLeg := len(set.legs)
		for _, trip := range trips[:count] {
			weight := trip.Share / max(share, 1e-300)
			fare, minutes = fare+weight*trip.Fare.Dollars()*o.FareFactor, minutes+weight*trip.Minutes*o.durationFactor
			if trip.To != zones.WiderCity && !p.zones[trip.To].open { // an open zone has its drivers anyway
				set.legs = append(set.legs, leg{p.getOffset(trip.Minutes*o.durationFactor, trip.To), float32(weight)})
			}
		}
		set.legs = set.legs[:firstLeg+resampleLegs(set.legs[firstLeg:])]
		weight := share / max(set.share, 1e-300)
		set.fare, set.minutes = set.fare+weight*fare, set.minutes+weight*minutes
		set.tiers = append(set.tiers, tier{cumulative / max(set.share, 1e-300), p.model.Margin(fare, minutes), set.legs[firstLeg:]})
		trips = trips[count:]
	}
	margin := p.model.Margin(set.fare, set.minutes)
	set.value = margin + o.lostRiderCost
	for i := range set.tiers {
		set.tiers[i].extraValue -= margin
	}
}

// A tier with more than maxExactLegs legs is resampled in shares of minLegShare.
const (
	maxExactLegs = 64
	minLegShare  = 1.0 / 32
)

// resampleLegs reduces a long list of legs in place, and returns its new length. Legs below
// minLegShare are replaced by a systematic sample of them, which keeps their total share and,
// since they are in order of fare, the distribution of their durations.
func resampleLegs(legs []leg) (legCount int) {
	if len(legs) <= maxExactLegs {
		return len(legs)
	}
	var unassigned float32
	for _, candidate := range legs {
		if candidate.share < minLegShare {
			unassigned += candidate.share
			if unassigned < minLegShare/2 {
				continue
			}
			candidate.share, unassigned = minLegShare, unassigned-minLegShare
		}
		legs[legCount] = candidate
		legCount++
	}
	if legCount == 0 { // nearly all of the tier's trips end in open zones
		legs[0].share, legCount = 0, 1
	}
	legs[legCount-1].share += unassigned
	return legCount
}

// priceTable holds the responses at each price level, where they do not depend on the trip.
type priceTable struct {
	minLevel, maxLevel               int
	multipliers, acceptance, turnout []float64
}

// typicalPickup is the pickup time, in minutes, at which riders are taken to weigh a price.
const typicalPickup = 5

func newPriceTable(model *zones.BehaviorModel) priceTable {
	t := priceTable{minLevel: -int((1-model.SurgeFloor)*PriceSteps + 1e-9), maxLevel: getTopLevel(model.SurgeCap)}
	for level := t.minLevel; level <= t.maxLevel; level++ {
		multiplier := float64(PriceSteps+level) / PriceSteps
		t.multipliers = append(t.multipliers, multiplier)
		t.acceptance = append(t.acceptance, model.RequestChance(multiplier, min(typicalPickup, model.PickupMinutes)))
		t.turnout = append(t.turnout, model.SurgeTurnout(multiplier))
	}
	return t
}

// getTopLevel returns the highest price level within a cap.
func getTopLevel(surgeCap float64) int { return int((surgeCap-1)*PriceSteps + 1e-9) }

func (p *Plan) newPricedSets() []*tripSet {
	if !p.model.DependsOnTrip() {
		return nil
	}
	return make([]*tripSet, len(p.prices.turnout))
}

// setOffer sets target to the offer at a price level.
func (p *Plan) setOffer(target *offer, o *outlook, level int) {
	index := level - p.prices.minLevel
	target.trips, target.acceptance = o.base, p.prices.acceptance[index]
	target.multiplier, target.turnout = p.prices.multipliers[index], p.prices.turnout[index]
	if o.priced != nil {
		if o.priced[index] == nil {
			o.priced[index] = p.newPricedSet(o, target.multiplier)
		}
		target.trips, target.acceptance = o.priced[index], o.priced[index].share
	}
	p.setRiderValue(target)
}

// setExactOffer sets target to the offer at any multiplier.
func (p *Plan) setExactOffer(target *offer, o *outlook, multiplier float64) {
	index := int((multiplier-1)*PriceSteps - float64(p.prices.minLevel) + 0.5)
	if index >= 0 && index < len(p.prices.multipliers) && p.prices.multipliers[index] == multiplier {
		p.setOffer(target, o, index+p.prices.minLevel)
		return
	}
	target.trips, target.acceptance = o.base, p.model.RequestChance(multiplier, min(typicalPickup, p.model.PickupMinutes))
	target.multiplier, target.turnout = multiplier, p.model.SurgeTurnout(multiplier)
	if o.priced != nil {
		target.trips = p.newPricedSet(o, multiplier)
		target.acceptance = target.trips.share
	}
	p.setRiderValue(target)
}

func (p *Plan) setRiderValue(target *offer) {
	target.riderValue = target.trips.value + p.surgeShare*target.trips.fare*(target.multiplier-1)
}

// newPricedSet returns the trips that are requested at a multiplier.
func (p *Plan) newPricedSet(o *outlook, multiplier float64) *tripSet {
	const minChance = 1e-12 // keeps the means defined when nobody requests
	p.tripScratch = append(p.tripScratch[:0], o.Mix.Trips...)
	for i := range p.tripScratch {
		trip := &p.tripScratch[i]
		chance := p.model.TripRequestChance(multiplier, min(typicalPickup, p.model.PickupMinutes), trip.Fare.Dollars()*o.FareFactor, trip.Minutes*o.durationFactor)
		trip.Share *= max(chance, minChance)
	}
	set := new(tripSet)
	p.fillTripSet(set, p.tripScratch, o, p.tierCuts)
	return set
}
