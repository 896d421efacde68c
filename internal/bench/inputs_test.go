package bench

import (
	"zonebalance/scenarios"
	"zonebalance/zones"
)

// oneZone returns a scenario of one zone, known by its counts.
func oneZone(cycles, drivers, riders int) *scenarios.Document {
	return &scenarios.Document{Cycles: cycles, Zones: []scenarios.Zone{{Name: "Town", DriverCount: &drivers, RiderRequestCount: &riders}}}
}

// eventful returns a zone in which a condition becomes known every ten cycles.
func eventful(conditions int) *scenarios.Document {
	doc := oneZone(10*conditions, 15, 16)
	for i := range conditions {
		doc.Conditions = append(doc.Conditions, scenarios.Condition{KnownFrom: scenarios.AtCycle(10*i + 1), Start: scenarios.AtCycle(10*i + 2), Cycles: new(3), Demand: new(1.1)})
	}
	return doc
}

// written returns a generated city of closed zones as a scenario file would give it.
func written(city *zones.City) *scenarios.Document {
	doc := &scenarios.Document{Cycles: city.Cycles, CycleMinutes: city.Clock.CycleMinutes, Start: city.Clock.Time(1)}
	for _, zone := range city.Zones {
		row := scenarios.Zone{Name: zone.Name, DriverCount: &zone.Drivers}
		if at := zone.Position; at != nil {
			row.Lat, row.Lon = &at.Lat, &at.Lon
		}
		doc.Zones = append(doc.Zones, row)
		for _, link := range zone.Links {
			doc.Links = append(doc.Links, scenarios.Link{From: zone.Name, To: city.Zones[link.To].Name, DriveMinutes: link.DriveMinutes, WalkMinutes: link.WalkMinutes, OneWay: true})
		}
		for i, period := range zone.Demand {
			until := city.Cycles + 1
			if i+1 < len(zone.Demand) {
				until = zone.Demand[i+1].From
			}
			doc.Demand = append(doc.Demand, demand(city, zone.Name, period, until)...)
		}
	}
	for _, condition := range city.Conditions {
		doc.Conditions = append(doc.Conditions, scenarios.Written(city, condition))
	}
	return doc
}

func demand(city *zones.City, from string, period zones.Period, until int) (rows []scenarios.Demand) {
	weight := 0.0
	for _, route := range period.Routes {
		weight += route.Weight
	}
	for _, route := range period.Routes {
		rows = append(rows, scenarios.Demand{
			From: from, To: city.Zones[route.To].Name, Start: scenarios.AtCycle(period.From), End: scenarios.AtCycle(until),
			Requests: new(period.Requests * route.Weight / weight), Fare: &route.Fare, TripMinutes: &route.Minutes,
		})
	}
	return rows
}
