package citygen

import (
	"math"
	"math/rand/v2"

	"zonebalance/zones"
)

// level returns an hour's demand relative to the day's mean.
func level(hour int) float64 {
	return [24]float64{
		0.8, 0.55, 0.4, 0.3, 0.3, 0.4, 0.7, 1.1, 1.35, 1.2, 1.05, 1,
		1, 1.05, 1.1, 1.15, 1.2, 1.4, 1.5, 1.45, 1.35, 1.3, 1.25, 1.1,
	}[hour%24]
}

// pull returns how much a site draws riders in an hour: above 0 for the centre in
// the morning and for the edge in the evening.
func (p *plan) pull(s *site, hour int) float64 {
	return p.tide * s.central * math.Cos(2*math.Pi*float64(hour-8)/24)
}

// periods returns a site's requests, hour by hour.
func (p *plan) periods(s *site) []zones.Period {
	periods := make([]zones.Period, (p.cycles+cyclesPerHour-1)/cyclesPerHour)
	for i := range periods {
		hour := p.startHour + i
		periods[i] = zones.Period{From: 1 + i*cyclesPerHour, Requests: p.requests * s.busy * level(hour) * (1 - p.pull(s, hour))}
	}
	return periods
}

func meanRequests(periods []zones.Period) float64 {
	total := 0.0
	for _, period := range periods {
		total += period.Requests
	}
	return total / float64(len(periods))
}

// fillOpen gives a zone its counts. One zone in eight is badly short of drivers.
func (p *plan) fillOpen(rng *rand.Rand, zone *zones.Zone, s *site) {
	supply := p.fleet * between(rng, 0.6, 1.2)
	if rng.IntN(8) == 0 {
		supply /= 4
	}
	zone.Open, zone.Demand = true, p.periods(s)
	zone.Drivers, zone.Riders = round(supply*meanRequests(zone.Demand)), new(round(zone.Demand[0].Requests))
	zone.Fare = math.Round(between(rng, 10, 24))
	for i := range zone.Demand {
		zone.Demand[i].Drivers = zone.Drivers
	}
}

// fillClosed gives a zone its routes, and a fleet in proportion to its riders.
func (p *plan) fillClosed(zone *zones.Zone, g *grid, i int) {
	const busyCycles = 3.5 // of a usual pickup and trip
	zone.Demand = p.periods(&g.sites[i])
	zone.Drivers = round(p.fleet * busyCycles * meanRequests(zone.Demand))
	for n := range zone.Demand {
		period := &zone.Demand[n]
		for to := range g.near(i, p.reach) {
			km, there := max(g.km(i, to), g.spacing/2), &g.sites[to]
			minutes := 4 + driveMinutes(km)
			period.Routes = append(period.Routes, zones.Route{
				To: to, Minutes: minutes, Fare: tenths(3.5 + 0.55*minutes + 1.2*km),
				Weight: there.busy * (1 + p.pull(there, p.startHour+n)) / (1 + km/4),
			})
		}
	}
}
