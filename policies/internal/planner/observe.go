package planner

import "zonebalance/zones"

// In a closed zone the drivers who will meet a cell's riders are uncertain too. That adds
// min(varianceGrowth × (cycles ahead − varianceDelay), maxVarianceRatio) × (requests + varianceOffset)
// to the variance: most of the next cycle's drivers are known already.
const (
	varianceGrowth   = 0.5
	varianceDelay    = 0.8
	maxVarianceRatio = 8.0
	varianceOffset   = 0.3
)

// observe learns from the present cycle's requests, and sets every cell's requests and what
// comes to it whatever is planned. It returns the relative change in the forecast.
func (p *Plan) observe(view zones.View) (surprise float64) {
	for zone := range p.zones {
		p.present[zone] = view.Present(zone)
	}
	surprise = p.forecaster.Observe(view.Cycle(), func(zone int) (observed, expected float64) {
		if view.HasGivenRiders(zone) {
			return 0, 0
		}
		return float64(p.present[zone].Fresh), p.cached[0][zone].Requests
	})
	for zone := range p.zones {
		p.observeRequests(view, zone)
		p.observeFuture(view, zone)
		p.observePresent(view, zone)
	}
	p.observeFleet(view)
	return surprise
}

func (p *Plan) observePresent(view zones.View, zone int) {
	c, now, o := &p.cells[zone], &p.present[zone], &p.layers[0][zone]
	c.setRequests(float64(now.Fresh), 0, 0)
	c.known = stock{drivers: float64(now.Drivers), pool: float64(now.Pool)}
	for _, temporary := range view.TemporaryDrivers(zone) {
		ahead := max(temporary.From-view.Cycle(), 0)
		if ahead >= len(p.layers) {
			continue
		}
		known, count := &p.cells[ahead*len(p.zones)+zone].known, float64(temporary.Count)
		known.temporary, known.bonusOwed = known.temporary+count, known.bonusOwed+count*temporary.Bonus.Dollars()
	}
	c.known.drivers -= c.known.temporary
	if now.Riders > now.Fresh {
		backlog := view.Backlog(zone)
		value := p.model.Margin(backlog.Fare-backlog.SurgePaid, backlog.Minutes*o.TravelFactor) + o.lostRiderCost
		riderValue := value + p.surgeShare*backlog.SurgePaid - p.model.WaitCostPerMinute*backlog.Waited
		c.known.waiting, c.known.queueValue = float64(backlog.Riders), float64(backlog.Riders)*riderValue
	}
}

func (p *Plan) observeFuture(view zones.View, zone int) {
	shift := view.Shift(zone)
	for ahead := 1; ahead < len(p.layers); ahead++ {
		c, o, cycle := &p.cells[ahead*len(p.zones)+zone], &p.layers[ahead][zone], view.Cycle()+ahead
		requests := p.forecaster.Correct(zone, ahead, o.Requests)
		varianceShare, supplyVariance := 1-min(ratio(o.Certain, o.Requests), 0.9), 0.0
		c.known = stock{drivers: float64(o.Drivers), pool: float64(view.ReturningToPool(zone, cycle))}
		if !p.zones[zone].open {
			c.known.drivers, shift = float64(view.Arriving(zone, cycle)+o.Drivers-shift), o.Drivers
			supplyVariance = min(varianceGrowth*(float64(ahead)-varianceDelay), maxVarianceRatio) * (requests + varianceOffset)
		}
		c.setRequests(requests, varianceShare, supplyVariance)
	}
}

func (c *cell) setRequests(requests, varianceShare, supplyVariance float64) {
	c.requests, c.varianceShare, c.supplyVariance = requests, varianceShare, supplyVariance
	for i := range c.tiers {
		c.tiers[i].riders = demandDistribution{inverseSD: 1}
	}
}

// observeFleet adds the fleet table's changes. Drivers come on where demand usually is, and
// are taken to go off where they are now spare.
func (p *Plan) observeFleet(view zones.View) {
	previous, scheduled := view.FleetSize(view.Cycle())
	for ahead := 1; ahead < len(p.layers); ahead++ {
		fleetSize, given := view.FleetSize(view.Cycle() + ahead)
		change := float64(fleetSize - previous)
		if scheduled && change != 0 {
			p.addFleetChange(ahead, change)
		}
		previous, scheduled = fleetSize, given
	}
}

func (p *Plan) addFleetChange(ahead int, change float64) {
	weightOf := func(zone int) float64 {
		switch {
		case p.zones[zone].open:
			return 0
		case change > 0:
			return p.layers[ahead][zone].usualDemand + negligible
		}
		return float64(p.present[zone].Spare()) + negligible
	}
	total := 0.0
	for zone := range p.zones {
		total += weightOf(zone)
	}
	for zone := range p.zones {
		p.cells[ahead*len(p.zones)+zone].known.drivers += change * weightOf(zone) / total
	}
}
