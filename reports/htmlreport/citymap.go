package htmlreport

import (
	"image"
	"slices"

	"zonebalance/scenarios"
)

// cityMap is the drawing that a run's report and a gate's page share.
type cityMap struct {
	// Outlines holds SVG path data by zone index.
	Outlines map[int]string
	// Panels are the focus, if it is much smaller than the city, and then the whole city.
	Panels []*mapPanel
	// IsSchematic is set if the scenario has no positions, and HasDriveTimes if drive times arrange the zones.
	IsSchematic, HasDriveTimes bool
	OmittedCount               int

	zones       []mapZone
	styles      []zoneStyle
	outlineUnit float64
}

// zoneStyle is a zone's initial shade level, its tooltip, and whether drivers would move out of it.
type zoneStyle struct {
	Level    int
	Tooltip  string
	IsSource bool
}

// mapContent is what a map shows. weights and styles are indexed by zone, and flows by time step.
type mapContent struct {
	weights []float64
	styles  []zoneStyle
	flows   []driverFlows
	// coverage is the fraction of all weight that the panel titled focusTitle must contain.
	coverage   float64
	focusTitle string
}

// newCityMap returns nil for a city of one zone.
func newCityMap(scenario *scenarios.Scenario, content *mapContent) *cityMap {
	const (
		maxFocusFraction = 0.6  // of the city's span
		outlineSteps     = 1000 // across the focus
	)
	if len(scenario.City.Zones) < 2 {
		return nil
	}
	candidates := listMapZones(scenario.City, content.weights)
	m := &cityMap{zones: projectZones(scenario, candidates), styles: content.styles, Outlines: map[int]string{}}
	if m.zones == nil {
		m.IsSchematic = true
		m.zones, m.HasDriveTimes = arrangeSchematic(scenario.City, candidates)
	}
	m.OmittedCount = len(candidates) - len(m.zones)
	cityBound, focus := unionBounds(m.zones), findFocus(m.zones, content.coverage)
	m.outlineUnit = measureSpan(focus) / outlineSteps
	zonesByIndex := map[int]*mapZone{}
	for i, zone := range m.zones {
		zonesByIndex[zone.index] = &m.zones[i]
		if len(zone.rings) > 0 {
			m.Outlines[zone.index] = formatOutlinePath(zone.rings, m.outlineUnit)
		}
	}
	overview, unlabeled := newMapPanel(m, "Whole city", cityBound), m.zones
	if !m.IsSchematic && len(m.zones) > 2*maxLabelCount && measureSpan(focus) < maxFocusFraction*measureSpan(cityBound) {
		detail := newMapPanel(m, content.focusTitle, focus)
		detail.addLabels(m.zones)
		viewport := detail.getViewport()
		overview.Detail = &image.Rectangle{Min: overview.projectPoint(viewport.Min), Max: overview.projectPoint(viewport.Max)}
		unlabeled = slices.DeleteFunc(slices.Clone(m.zones), func(zone mapZone) bool { return zone.weight == 0 || viewport.Contains(zone.center) })
		unlabeled = first(unlabeled, maxLabelCount/2)
		m.Panels = append(m.Panels, detail)
	}
	if overview.Detail == nil {
		overview.cropHeight(cityBound)
	}
	overview.addLabels(unlabeled)
	m.Panels = append(m.Panels, overview)
	for _, panel := range m.Panels {
		for _, flows := range content.flows {
			panel.addFlows(zonesByIndex, flows)
		}
	}
	return m
}
