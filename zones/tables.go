package zones

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// WiderCity is the destination of trips from an open zone.
const WiderCity = -1

// Trip is a route as the market uses it.
type Trip struct {
	To int
	// Share is the chance that a rider takes this trip.
	Share   float64
	Fare    Money
	Minutes float64
}

// Mix is the trips that a zone's riders take in some period, highest fare first.
// It is shared and must not be changed.
type Mix struct {
	Trips []Trip
	// Fare, in dollars, and Minutes are the means over the trips.
	Fare, Minutes float64
	alias         aliasTable
}

// tables are what a market derives from its city, once for all replications.
type tables struct {
	truth, belief BehaviorModel
	zones         []zoneTable
	schedule      schedule
	// dispatchPaths are the paths within the dispatch radius, quickest first.
	dispatchPaths []Path
	// usesUsualDemand reports whether drift, shifts or pools need each cycle's usual demand.
	usesUsualDemand bool
	// believedCity is prepared, and has the forecast's demand. With no forecast it is the city itself.
	believedCity *City
}

type zoneTable struct {
	area    float64
	usual   float64 // drivers idle at an ordinary moment
	pool    int
	links   []Link // sorted by zone
	periods []periodTable
	// poolFollowsFleet reports that the pool is sized in each cycle, and pool is 0.
	poolFollowsFleet bool
	// demandShare is a closed zone's part of the closed zones' requests in the whole run.
	demandShare float64
	// paths lead from the zone, and sources to it from within the dispatch radius, quickest first.
	paths, sources []Path
	// halfWidth is the minutes from the zone's centre to its border.
	halfWidth float64
}

type periodTable struct {
	from, drivers int
	// first and later are the mean new requests in its first and its other cycles.
	first, later float64
	// earlier is the sum of the usual requests in the cycles before it.
	earlier float64
	routes  []Route
	// A long day's mixes take a while to build, and a resumed run needs few.
	once sync.Once
	mix  Mix
}

// prepared validates the city and derives its tables, the first time.
func (c *City) prepared() (*tables, error) {
	c.prepare.Do(func() {
		if c.invalid = c.Validate(); c.invalid != nil {
			return
		}
		believed := c.Settings
		believed.RequestPerSurge *= believed.PriceResponseBias
		// The chance of requesting with no surge is known, whatever the slope.
		believed.RequestBase += believed.RequestPerSurge - c.Settings.RequestPerSurge
		believed.ForecastBias, believed.ForecastNoise, believed.PriceResponseBias = 1, 0, 1
		c.tables = &tables{
			truth:    newBehaviorModel(c.Settings, c.Clock),
			belief:   newBehaviorModel(believed, c.Clock),
			zones:    make([]zoneTable, len(c.Zones)),
			schedule: newSchedule(len(c.Zones), c.Conditions),
		}
		for i := range c.Zones {
			c.tables.zones[i] = newZoneTable(&c.Zones[i], &c.tables.truth)
		}
		c.tables.indexPaths()
		c.setDemandShares()
		c.tables.believedCity = c
		if c.Forecast != nil {
			c.tables.believedCity = c.buildBelievedCity()
			_, c.invalid = c.tables.believedCity.prepared()
		}
	})
	return c.tables, c.invalid
}

// setDemandShares shares the run's demand among the closed zones, equally if they have none.
func (c *City) setDemandShares() {
	const minDemand = 1e-9
	t, total := c.tables, 0.0
	for i := range t.zones {
		if !c.Zones[i].Open {
			t.zones[i].demandShare = t.zones[i].countRequestsBefore(c.Cycles+1) + minDemand
			total += t.zones[i].demandShare
			t.usesUsualDemand = t.usesUsualDemand || t.zones[i].poolFollowsFleet || t.truth.DriftShare > 0 || len(c.Fleet) > 0
		}
	}
	for i := range t.zones {
		t.zones[i].demandShare /= max(total, minDemand)
	}
}

func newZoneTable(zone *Zone, r *BehaviorModel) zoneTable {
	t := zoneTable{area: cmp.Or(zone.Area, r.ZoneArea), usual: float64(zone.Drivers)}
	if !zone.Open {
		t.usual /= r.FleetPerIdle // its whole fleet starts idle
	}
	t.pool = int(math.Round(t.usual * r.OfflinePerIdle))
	switch {
	case zone.Offline != nil:
		t.pool = *zone.Offline
	case !zone.Open && r.PoolBasis == OnlineDrivers && r.OfflinePerIdle > 0:
		t.pool, t.poolFollowsFleet = 0, true
	}
	t.links = slices.SortedFunc(slices.Values(zone.Links), func(a, b Link) int { return a.To - b.To })

	periods := zone.ListPeriods()
	t.periods = make([]periodTable, len(periods))
	backlog := 0.0
	for i, p := range periods {
		row := &t.periods[i]
		row.from, row.drivers, row.routes = p.From, p.Drivers, p.Routes
		row.first, row.later = p.Requests, p.Requests
		if i > 0 {
			previous := &t.periods[i-1]
			row.earlier = previous.earlier + previous.later*float64(p.From-previous.from)
		}
		if zone.Open {
			// New riders only make up the number, or the backlog would add to it.
			row.first = max(p.Requests-backlog, 0)
			backlog = r.StayProbability * expectedShort(p.Requests, p.Drivers)
			row.later = p.Requests - backlog
		}
	}
	return t
}

// expectedShort returns the mean excess of a Poisson number of riders over the drivers.
func expectedShort(riders float64, drivers int) float64 {
	if riders == 0 {
		return 0
	}
	d, asking := float64(drivers), distuv.Poisson{Lambda: riders}
	return min(max((riders-d)*asking.Survival(d)+riders*asking.Prob(d), 0), riders)
}

func (t *zoneTable) period(cycle int) *periodTable {
	// One period a cycle, or one for good, are common enough to try first.
	if i := min(cycle, len(t.periods)) - 1; t.periods[i].from == cycle || i == 0 {
		return &t.periods[i]
	}
	return &t.periods[sort.Search(len(t.periods), func(i int) bool { return t.periods[i].from > cycle })-1]
}

// countRequestsBefore returns a closed zone's mean requests in the cycles before one, with no conditions.
func (t *zoneTable) countRequestsBefore(cycle int) float64 {
	p := t.period(cycle)
	return p.earlier + p.later*float64(cycle-p.from)
}

func (p *periodTable) requests(cycle int) float64 {
	if cycle == p.from {
		return p.first
	}
	return p.later
}

func (t *zoneTable) link(to int) Link {
	if i, found := slices.BinarySearchFunc(t.links, to, func(l Link, to int) int { return l.To - to }); found {
		return t.links[i]
	}
	return Link{To: to}
}

// mix returns the trips of a zone's riders in one of its periods.
func (c *City) mix(zone int, p *periodTable) *Mix {
	p.once.Do(func() {
		r, z := &c.tables.truth, &c.Zones[zone]
		routes := slices.DeleteFunc(slices.Clone(p.routes), func(r Route) bool { return r.Weight == 0 })
		if len(routes) == 0 {
			routes = []Route{{To: zone, Weight: 1, Fare: cmp.Or(z.Fare, r.Fare), Minutes: cmp.Or(z.TripMinutes, r.TripMinutes)}}
			if z.Open {
				routes[0].To = WiderCity
			}
		}
		p.mix = newMix(routes)
	})
	return &p.mix
}

func newMix(routes []Route) Mix {
	// A full order, so that the order of a table's rows does not change the riders.
	slices.SortFunc(routes, func(a, b Route) int {
		if a.Fare != b.Fare { // the usual case, which needs no further comparison
			return cmp.Compare(b.Fare, a.Fare)
		}
		return cmp.Or(a.To-b.To, cmp.Compare(a.Minutes, b.Minutes), cmp.Compare(a.Weight, b.Weight))
	})
	total := 0.0
	for _, route := range routes {
		total += route.Weight
	}
	mix := Mix{Trips: make([]Trip, len(routes))}
	for i, route := range routes {
		trip := Trip{To: route.To, Share: route.Weight / total, Fare: Dollars(route.Fare), Minutes: route.Minutes}
		mix.Trips[i] = trip
		mix.Fare += trip.Share * trip.Fare.Dollars()
		mix.Minutes += trip.Share * trip.Minutes
	}
	mix.alias = newAliasTable(mix.Trips)
	return mix
}
