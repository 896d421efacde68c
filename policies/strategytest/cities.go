package strategytest

import "zonebalance/zones"

// trial is a city, and how to describe it to an author.
type trial struct {
	about string
	city  *zones.City
}

func trials() []trial {
	return []trial{
		{"a city of open zones", town(open)},
		{"a city with a closed fleet", town()},
		{"a city where some zones have no drivers, no riders or neither", town(func(c *zones.City) {
			c.Zones[0].Drivers, c.Zones[1].Demand = 0, nil
			c.Zones[2].Drivers, c.Zones[2].Demand = 0, nil
		})},
		{"a city with no links", town(unlinked)},
		{"a city with one-way roads and no walks", town(func(c *zones.City) {
			for i := range c.Zones {
				c.Zones[i].Links = []zones.Link{{To: (i + 1) % len(c.Zones), DriveMinutes: 6}}
			}
		})},
		{"a city of one zone", town(open, unlinked, func(c *zones.City) { c.Zones = c.Zones[:1] })},
		{"a city where surge is frozen at 1", town(open, func(c *zones.City) { c.Settings.SurgeCap = 1 })},
		{"a city with no incentive budget", town(open, func(c *zones.City) { c.Settings.IncentiveBudget = new(0.0) })},
	}
}

// town returns three linked zones, one short of drivers, one with many to spare and
// one in balance, after some changes.
func town(changes ...func(*zones.City)) *zones.City {
	city := &zones.City{Clock: zones.Clock{CycleMinutes: 5}, Cycles: 12, Settings: zones.DefaultSettings()}
	for i, z := range []struct {
		name            string
		drivers, riders int
	}{{"Stadium", 6, 30}, {"Old Town", 60, 4}, {"Harbour", 10, 10}} {
		next, last := (i+1)%3, (i+2)%3
		routes := []zones.Route{{To: next, Weight: 2, Fare: 12, Minutes: 9}, {To: last, Weight: 1, Fare: 20, Minutes: 16}}
		city.Zones = append(city.Zones, zones.Zone{
			Name: z.name, Drivers: z.drivers,
			Demand: []zones.Period{{From: 1, Requests: float64(z.riders), Routes: routes}},
			Links:  []zones.Link{{To: next, DriveMinutes: 4, WalkMinutes: 6}, {To: last, DriveMinutes: 7, WalkMinutes: 9}},
		})
	}
	for _, change := range changes {
		change(city)
	}
	return city
}

func open(c *zones.City) {
	for i := range c.Zones {
		z := &c.Zones[i]
		z.Open, z.Riders, z.Demand = true, new(int(z.Demand[0].Requests)), nil
	}
}

func unlinked(c *zones.City) {
	for i := range c.Zones {
		c.Zones[i].Links = nil
	}
}
