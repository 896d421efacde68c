package evidence

import (
	"math"
	"math/bits"
	"slices"

	"zonebalance/zones"
)

// amount reads the number at i as the size of a change, with its kind. The words
// next to it must say what changes, and its clause which way.
func (p phrase) amount(i int) (c zones.Condition, ok bool) {
	t, what := p[i], p.subject(i)
	if !t.is(number) || math.IsNaN(t.value) || p.at(i-1).is(money) || bits.OnesCount64(uint64(what)) != 1 {
		return c, false
	}
	clause, isPercent, isFactor := p.change(i), p.at(i+1).is(percent), t.is(factor) || p.at(i+1).is(times)
	if what == surge {
		return zones.Condition{Kind: zones.SurgeCap, Amount: t.value}, clause.has(capped) && !clause.has(up) && !isPercent && !t.is(factor)
	}
	sign := clause.sign(what == riders && !isPercent)
	switch isLevel := p.reach(i, -1, 0, filler).is(toward | startsAt); {
	case isLevel || clause.has(capped) || what == travel && !clause.isOfDuration():
		return c, false
	case isFactor:
		return zones.Condition{Kind: scaled(what), Amount: t.value}, (t.value > 1 && !clause.has(down)) || (t.value <= 0.5 && t.is(factor) && !clause.has(up))
	case isPercent:
		return zones.Condition{Kind: scaled(what), Amount: (100 + sign*t.value) / 100}, sign != 0
	case what == riders:
		c.Kind = zones.ExtraRiders
	case what == drivers:
		c.Kind = zones.ExtraDrivers
	}
	c.Amount = sign * t.value
	return c, c.Kind != "" && sign != 0 && t.value == math.Trunc(t.value)
}

// change returns the words that go with the amount at i. In "Trains down: 12 drivers"
// they start at the colon, and in "Drivers down: 12" before it.
func (p phrase) change(i int) phrase {
	if part := p.part(i); part.has(subject) {
		return part
	}
	return p.clause(i)
}

// isOfDuration tells "trips are 30% slower" from "trips are up 30%".
func (p phrase) isOfDuration() bool {
	return slices.ContainsFunc(p, func(t token) bool { return t.is(travel) && !t.is(journeys) })
}

// subject returns what the number at i is a number of: "90 more riders", "demand at
// the Airport is up 20%". It is 0 if any other word comes between.
func (p phrase) subject(i int) sense {
	if after := p.reach(i, 1, subject, direction|filler|percent|times); after.is(subject) {
		return after.sense & subject
	}
	if p.at(i-1).is(comma) && p.at(i+1).is(direction) && p.at(i+2).is(place) {
		// "90 more riders here and 20 more at the Airport"
		first, _ := p.around(i, stop)
		return p[first:i].senses() & subject
	}
	before := p.reach(i, -1, subject, direction|filler|name|place|everywhere|capped|toward)
	measured := p[i].is(factor) || p.at(i+1).is(percent|times) || before.is(surge) ||
		p.reach(i, -1, direction, filler).is(direction) || p.reach(i, 1, direction, filler).is(direction)
	if !measured {
		return 0
	}
	return before.sense & subject
}

// sign returns 1 or -1 for a clause that points one way, and else 0.
func (p phrase) sign(comingIsUp bool) float64 {
	switch rises, falls := p.has(up), p.has(down); {
	case rises && falls:
		return 0
	case falls:
		return -1
	case rises || comingIsUp && p.has(coming):
		return 1
	}
	return 0
}

// scaled returns the kind of condition that multiplies a subject.
func scaled(what sense) zones.Kind {
	switch what {
	case riders:
		return zones.Demand
	case drivers:
		return zones.Supply
	case travel:
		return zones.TravelTime
	default:
		return zones.Fare
	}
}
