package htmlreport

import (
	"html/template"
	"maps"
	"slices"

	"zonebalance/agent"
	"zonebalance/internal/textutil/numeral"
)

type gateMap struct {
	*cityMap
	Levels                  []string
	HasMoves, HasDispatches bool
	// OmitsDispatches is set if dispatch serves riders in the zones of a closed gate, whose routes are not stored.
	OmitsDispatches bool
}

// RenderGateMap draws the zones of an approval gate, shaded by their riders without a driver, and
// the moves that it proposes. If isOpen is set, state waits at gate, and the map also has the drivers
// whom dispatch would send to those zones. It needs [Stylesheet], and is empty for a city of one zone.
func RenderGateMap(state *agent.State, gate *agent.Gate, isOpen bool) (template.HTML, error) {
	scenario := state.Setup.Scenario
	city, flows := scenario.City, newDriverFlows()
	isDispatchExpected := slices.ContainsFunc(gate.Zones, func(zone agent.GateZone) bool { return zone.DispatchedRiders > 0 })
	if isOpen && isDispatchExpected {
		var err error
		flows.dispatches, err = predictDispatches(state)
		if err != nil {
			return "", err
		}
	}
	content := &mapContent{
		weights: make([]float64, len(city.Zones)), styles: make([]zoneStyle, len(city.Zones)),
		flows: []driverFlows{flows}, coverage: 1, focusTitle: "Zones in question",
	}
	for i := range city.Zones {
		content.styles[i].Tooltip = city.Zones[i].Name
	}
	shortages := make([]float64, len(gate.Zones))
	for i := range gate.Zones {
		shortages[i] = float64(gate.Zones[i].Short())
	}
	scale := newCountScale(shortages)
	for i := range gate.Zones {
		zone := &gate.Zones[i]
		style := &content.styles[zone.Zone]
		style.Level = scale.getLevel(shortages[i])
		style.Tooltip += ": " + numeral.Count(zone.Riders, "rider") + " for " + numeral.Count(zone.Drivers, "driver")
		content.weights[zone.Zone] += 1 + shortages[i]
		for _, move := range zone.Action.Moves {
			flows.moves[route{move.Zone, zone.Zone}] += move.Count
		}
	}
	// Only the zones in question have a weight so far.
	maps.DeleteFunc(flows.dispatches, func(r route, _ int) bool { return content.weights[r.to] == 0 })
	content.markSources(flows)
	drawing := newCityMap(scenario, content)
	if drawing == nil {
		return "", nil
	}
	return piece("gateMap", gateMap{
		cityMap: drawing, Levels: scale.listLegend("none, or not in question", compact),
		HasMoves: len(flows.moves) > 0, HasDispatches: len(flows.dispatches) > 0, OmitsDispatches: isDispatchExpected && !isOpen,
	})
}

// markSources marks the zones in which flows start, and weights them below any zone in question.
func (c *mapContent) markSources(flows driverFlows) {
	sentCounts := map[int]int{}
	for _, counts := range []map[route]int{flows.dispatches, flows.moves} {
		for r, count := range counts {
			sentCounts[r.from] += count
		}
	}
	for zone, count := range sentCounts {
		c.styles[zone].IsSource = true
		c.styles[zone].Tooltip += "; would send " + numeral.Count(count, "driver")
		c.weights[zone] += float64(count) / float64(count+1)
	}
}
