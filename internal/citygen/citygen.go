package citygen

import (
	"math"
	"math/rand/v2"

	"zonebalance/zones"
)

const (
	cycleMinutes  = 5
	cyclesPerHour = 60 / cycleMinutes
)

// plan is the character of a city, from which the rest is drawn.
type plan struct {
	zones, cycles int
	startHour     int
	// spacing is the km between neighbouring zones.
	spacing float64
	// open is the share of zones that are known only by their counts.
	open float64
	// requests is the mean in a zone in a cycle.
	requests float64
	// fleet is the drivers, as a multiple of those that the mean demand keeps busy.
	fleet float64
	// tide is how strongly riders flow to the centre by morning and away by night, from 0 to 1.
	tide float64
	// reach is how many rows and columns away a trip may end.
	reach int
}

// City returns a city with default settings and five-minute cycles. Its zones are
// closed if seed%3 is 0, open if it is 1, and a mix if it is 2. The seed also
// decides its density, its tides, its events and rain, and whether its fleet is
// tight or ample.
func City(seed uint64, size, cycles int) *zones.City {
	rng := newRand(seed)
	p := plan{
		zones: size, cycles: cycles, startHour: 6 + rng.IntN(15), reach: 2,
		spacing:  between(rng, 0.5, 2.2),
		open:     [...]float64{0, 1, 0.4}[seed%3],
		requests: between(rng, 4, 25),
		fleet:    between(rng, 0.8, 2),
		tide:     between(rng, 0.2, 0.8),
	}
	city := p.build(rng)
	city.Conditions = p.conditions(rng)
	return city
}

// NewYork returns a day of New York's size: 263 closed zones, 288 cycles, 650,000
// expected requests and 30,000 drivers, with about 100 routes for each zone and hour.
func NewYork() *zones.City {
	const size, cycles, requests, drivers = 263, 288, 650_000, 30_000
	p := plan{zones: size, cycles: cycles, spacing: 1.2, requests: 1, fleet: 1000, tide: 0.6, reach: 6}
	city := p.build(newRand(1))
	asked, fleet := 0.0, 0
	for i := range city.Zones {
		fleet += city.Zones[i].Drivers
		for _, period := range city.Zones[i].Demand {
			asked += period.Requests * cyclesPerHour
		}
	}
	left := drivers
	for i := range city.Zones {
		zone := &city.Zones[i]
		for hour := range zone.Demand {
			zone.Demand[hour].Requests *= requests / asked
		}
		share := zone.Drivers * left / fleet
		zone.Drivers, left, fleet = share, left-share, fleet-zone.Drivers
	}
	return city
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x63697479)) }

func between(rng *rand.Rand, least, most float64) float64 {
	return least + (most-least)*rng.Float64()
}

func round(x float64) int { return int(math.Round(x)) }

func (p *plan) build(rng *rand.Rand) *zones.City {
	city := &zones.City{
		Clock:    zones.Clock{CycleMinutes: cycleMinutes, Start: p.startHour * 60, HasStart: true},
		Cycles:   p.cycles,
		Settings: zones.DefaultSettings(),
		Zones:    make([]zones.Zone, p.zones),
	}
	g := newGrid(rng, p.zones, p.spacing)
	for i := range city.Zones {
		zone := &city.Zones[i]
		*zone = g.zone(i)
		if rng.Float64() < p.open {
			p.fillOpen(rng, zone, &g.sites[i])
		} else {
			p.fillClosed(zone, g, i)
		}
	}
	return city
}

// conditions returns an event for about every ten zones in four hours, half of them
// unannounced, and rain in one city of three.
func (p *plan) conditions(rng *rand.Rand) []zones.Condition {
	var conditions []zones.Condition
	for range int(float64(p.zones*p.cycles)/(10*4*cyclesPerHour) + rng.Float64()) {
		event := zones.Condition{
			Label: "event", Kind: zones.ExtraRiders, Amount: math.Round(p.requests * between(rng, 2, 8)),
			Zones: []int{rng.IntN(p.zones)}, From: 1 + rng.IntN(p.cycles), Cycles: 2 + rng.IntN(4),
		}
		if rng.IntN(2) == 0 {
			event.Known = event.From
		}
		conditions = append(conditions, event)
	}
	if rng.IntN(3) == 0 {
		from, cycles := 1+rng.IntN(p.cycles), 6+rng.IntN(18)
		conditions = append(conditions,
			zones.Condition{Label: "rain", Kind: zones.Demand, Amount: 1.3, From: from, Cycles: cycles},
			zones.Condition{Label: "rain", Kind: zones.TravelTime, Amount: 1.2, From: from, Cycles: cycles})
	}
	return conditions
}
