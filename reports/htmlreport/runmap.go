package htmlreport

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"zonebalance/agent"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/reports"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

// maxMapSteps and maxMapCells bound the time steps of a map, and steps × zones.
const maxMapSteps, maxMapCells = 24, 8000

// mapAggregator sums a run by time step and zone. Step 0 is the whole run, and step i+1 is bucket i of axis.
type mapAggregator struct {
	axis  timeAxis
	cells [][]mapCell
	flows []driverFlows
	// view supplies the dispatch paths.
	view zones.View
}

type mapCell struct {
	zones.Outcome
	unmatchedRiders int
}

func newMapAggregator(market *zones.Market, cycleCount int) *mapAggregator {
	city := market.City()
	stepCount := min(maxMapSteps, maxMapCells/min(len(city.Zones), maxMapZones))
	a := &mapAggregator{axis: newCoarseTimeAxis(city.Clock, cycleCount, stepCount), view: market.Open()}
	for range a.axis.buckets() + 1 {
		a.cells, a.flows = append(a.cells, make([]mapCell, len(city.Zones))), append(a.flows, newDriverFlows())
	}
	return a
}

func (a *mapAggregator) addCycle(cycle *agent.Cycle) {
	dispatches := inferDispatches(a.view, cycle)
	for _, step := range []int{0, a.axis.bucket(cycle.Number) + 1} {
		for r, count := range dispatches {
			a.flows[step].dispatches[r] += count
		}
		for zoneIndex := range cycle.Zones {
			zone, cell := &cycle.Zones[zoneIndex], &a.cells[step][zoneIndex]
			cell.Add(&zone.Outcome)
			cell.unmatchedRiders += reports.CountUnmatchedRiders(zone)
			for _, move := range zone.Action.Moves {
				a.flows[step].moves[route{move.Zone, zoneIndex}] += move.Count
			}
		}
	}
}

// mapMetric is a quantity by which zones can be shaded.
type mapMetric struct {
	Name, Description string
	zeroText          string
	getValue          func(*mapCell) float64
	newScale          func([]float64) shadeScale
	formatValue       func(float64) string
}

var mapMetrics = []mapMetric{
	{
		"Shortage", "Riders without a driver, summed over cycles", "none",
		func(c *mapCell) float64 { return float64(c.unmatchedRiders) },
		newCountScale, compact,
	},
	{"Wait", "Mean minutes from request to pickup", "no rider served", (*mapCell).MeanWait, newLinearScale, compact},
	{
		"Surge", "Fares ÷ base fares", "none",
		func(c *mapCell) float64 { return float64(c.SurgePaid) / float64(max(c.Fares-c.SurgePaid, 1)) },
		newLinearScale, func(excess float64) string { return compact(1+excess) + "×" },
	},
}

// runMap is a map with radio buttons for the metric and the time step. Rules apply them without a script.
type runMap struct {
	*cityMap
	Metrics []mapMetric
	Legends []mapLegend
	Steps   []mapStep
	Time    timeAxis
	Rules   template.CSS
	// MoveCount, DispatchCount and DriftCount are the run's drivers asked to move, dispatched across zones, and moving unasked.
	MoveCount, DispatchCount, DriftCount int
}

// mapLegend describes one metric's scale, for the whole run or for all single steps.
type mapLegend struct {
	ID, Description string
	Levels          []string
}

// mapStep is a time step. BarHeight is its shortage as a percentage of the highest step's.
type mapStep struct {
	Label                 string
	CycleCount, BarHeight int
}

// buildMap returns nil for a city of one zone.
func (a *mapAggregator) buildMap(scenario *scenarios.Scenario) *runMap {
	m := &runMap{Metrics: mapMetrics, Time: a.axis, Steps: a.listSteps(scenario.City)}
	for _, count := range a.flows[0].moves {
		m.MoveCount += count
	}
	for i := range a.cells[0] {
		m.DispatchCount += a.cells[0][i].DispatchedIn
		m.DriftCount += a.cells[0][i].DriftedIn
	}
	m.cityMap = newCityMap(scenario, a.buildContent(scenario.City))
	if m.cityMap == nil {
		return nil
	}
	// The rules contain only constants and integers, never a user's text.
	var rules strings.Builder
	for step := range a.cells {
		fmt.Fprintf(&rules, ".citymap:has(#step%d:checked) .step%[1]d{display:inline}", step)
	}
	for metricIndex := range mapMetrics {
		m.addShading(&rules, metricIndex, 0, a.cells[:1])
		m.addShading(&rules, metricIndex, 1, a.cells[1:])
	}
	m.Rules = template.CSS(rules.String())
	return m
}

// buildContent weights each zone by its share of the requests plus its share of the shortage.
func (a *mapAggregator) buildContent(city *zones.City) *mapContent {
	content := &mapContent{flows: a.flows, coverage: 0.7, focusTitle: "Busiest area"}
	totals := a.cells[0]
	requestCount, unmatchedCount := 1, 1
	for i := range totals {
		requestCount += totals[i].Requests
		unmatchedCount += totals[i].unmatchedRiders
	}
	shortages := mapMetrics[0].listValues(totals)
	scale := mapMetrics[0].newScale(shortages)
	for i := range totals {
		total := &totals[i]
		tooltip := fmt.Sprintf("%s: %s of %s served in the run", city.Zones[i].Name, numeral.Whole(total.Served), numeral.Count(total.Requests, "rider"))
		content.styles = append(content.styles, zoneStyle{Level: scale.getLevel(shortages[i]), Tooltip: tooltip})
		content.weights = append(content.weights, float64(total.Requests)/float64(requestCount)+float64(total.unmatchedRiders)/float64(unmatchedCount))
	}
	return content
}

func (metric *mapMetric) listValues(cells []mapCell) []float64 {
	values := make([]float64, len(cells))
	for i := range cells {
		values[i] = metric.getValue(&cells[i])
	}
	return values
}

// addShading adds one legend, and the rules that shade the steps from firstStep on by its scale.
func (m *runMap) addShading(rules *strings.Builder, metricIndex, firstStep int, steps [][]mapCell) {
	metric := &mapMetrics[metricIndex]
	values := make([][]float64, len(steps))
	for i, cells := range steps {
		values[i] = metric.listValues(cells)
	}
	scale := metric.newScale(slices.Concat(values...))
	legendID := fmt.Sprintf("legend%d-%d", metricIndex, firstStep)
	m.Legends = append(m.Legends, mapLegend{legendID, metric.Description, scale.listLegend(metric.zeroText, metric.formatValue)})
	for i := range steps {
		selectorsByLevel := make([][]string, len(scale)+1)
		for _, zone := range m.zones {
			level := scale.getLevel(values[i][zone.index])
			selectorsByLevel[level] = append(selectorsByLevel[level], fmt.Sprintf(".z%d", zone.index))
		}
		fmt.Fprintf(rules, "\n.citymap:has(#metric%d:checked):has(#step%d:checked){#%s{display:flex}", metricIndex, firstStep+i, legendID)
		for level, selectors := range selectorsByLevel {
			if level > 0 && len(selectors) > 0 {
				fmt.Fprintf(rules, "%s{fill:var(--h%d)}", strings.Join(selectors, ","), level)
			}
		}
		rules.WriteByte('}')
	}
}

func (a *mapAggregator) listSteps(city *zones.City) []mapStep {
	shortages := make([]float64, a.axis.buckets())
	peak := 1e-9
	for bucket := range shortages {
		for _, value := range mapMetrics[0].listValues(a.cells[bucket+1]) {
			shortages[bucket] += value / float64(a.axis.size(bucket))
		}
		peak = max(peak, shortages[bucket])
	}
	steps := []mapStep{{Label: "over the whole run"}}
	for bucket, shortage := range shortages {
		firstCycle, cycleCount := 1+bucket*a.axis.width, a.axis.size(bucket)
		label := "cycle " + numeral.Whole(firstCycle)
		if city.Clock.HasStart {
			label = FormatCycleTime(city, firstCycle) + " to " + city.Clock.Time(firstCycle+cycleCount)
		}
		if cycleCount > 1 && (!city.Clock.HasStart || cycleCount*city.Clock.CycleMinutes >= minutesPerDay) {
			label = fmt.Sprintf("cycles %s to %s", numeral.Whole(firstCycle), numeral.Whole(firstCycle+cycleCount-1))
		}
		steps = append(steps, mapStep{label, cycleCount, int(100 * shortage / peak)})
	}
	return steps
}
