package htmlreport

import (
	"io"
	"math"
	"slices"
	"strings"

	"zonebalance/experiments"
	"zonebalance/reports"
)

var getSizingTemplate = layout("templates/drawings.html", "templates/table.html", "templates/size.html")

// The zones that a sizing's page lists before its collapsed part, and names for each hour.
const (
	sizingZoneLimit      = 15
	sizingShiftZoneLimit = 5
)

type sizingPage struct {
	frame
	Sizing        *reports.Sizing
	DriverChart   *chart
	ServiceCharts []*chart
	// Zones has the leading starting or failing zones, and OtherZones the rest.
	Zones, OtherZones reports.FigureTable
	ShiftStarts       []reports.Fact
}

// WriteSizing writes the page of a fleet's sizing.
func WriteSizing(w io.Writer, s *reports.Sizing) error {
	page := sizingPage{Kicker: "Fleet size", Title: s.Design.Scenario.Name, Facts: s.ListFacts(), Sizing: s}
	zoneTable := s.BuildFailingZoneTable()
	if s.Roster != nil {
		zoneTable, page.ShiftStarts = s.BuildStartTable(), s.ListShiftStarts(sizingShiftZoneLimit)
		drivers := listFleetSeries(s, func(fleet *experiments.FleetResult, hour int) float64 { return float64(fleet.Drivers[hour]) })
		page.DriverChart = newStepChart(s, "Drivers", "scheduled in each hour", newValueAxis(drivers), drivers)
	}
	leadingCount := min(len(zoneTable.Rows), sizingZoneLimit)
	page.Zones = reports.FigureTable{Titles: zoneTable.Titles, Rows: zoneTable.Rows[:leadingCount]}
	page.OtherZones = reports.FigureTable{Titles: zoneTable.Titles, Rows: zoneTable.Rows[leadingCount:]}

	newTargetSeries := func(value float64) series {
		return series{"Target", "riders target", slices.Repeat([]float64{value}, len(s.Hours))}
	}
	served := listFleetSeries(s, func(fleet *experiments.FleetResult, hour int) float64 { return fleet.Hours[hour].ServedPercent })
	served = slices.Insert(served, 0, newTargetSeries(s.Target.ServedPercent))
	waits := listFleetSeries(s, func(fleet *experiments.FleetResult, hour int) float64 { return fleet.Hours[hour].P90WaitMinutes })
	if s.Target.P90WaitMinutes > 0 {
		waits = slices.Insert(waits, 0, newTargetSeries(s.Target.P90WaitMinutes))
	}
	page.ServiceCharts = []*chart{
		newStepChart(s, "Served", "percent of the hour’s requests", newPercentAxis(served), served),
		newStepChart(s, "P90 wait", "minutes", newValueAxis(waits), waits),
	}
	return render(w, getSizingTemplate(), page)
}

// listFleetSeries returns a series for each fleet, with the subject last so that it is drawn on top.
func listFleetSeries(s *reports.Sizing, getValue func(fleet *experiments.FleetResult, hour int) float64) []series {
	var all []series
	fleets := s.ListFleets()
	for index, fleet := range slices.Backward(fleets) {
		values := series{name: fleet.Name}
		if index == len(fleets)-1 {
			values.class = "base"
		} else if index > 0 {
			values.class = "drivers"
		}
		for hour := range s.Hours {
			values.values = append(values.values, getValue(fleet.FleetResult, hour))
		}
		all = append(all, values)
	}
	return all
}

// newPercentAxis returns an axis from below the lowest value up to 100.
func newPercentAxis(all []series) valueAxis {
	lowest := 99.0
	for _, s := range all {
		for _, value := range s.values {
			if value < lowest {
				lowest = value
			}
		}
	}
	step := roundUp((100 - lowest) / 4)
	return valueAxis{max(math.Ceil(lowest/step-1)*step, 0), 100, step}
}

// newStepChart draws series that have one value for each hour of s, constant over that hour.
func newStepChart(s *reports.Sizing, title, unit string, values valueAxis, all []series) *chart {
	city := s.Design.Scenario.City
	c := &chart{Title: title, Unit: unit, Time: newTimeAxis(city.Clock, 1, city.Cycles), Values: values.ticks()}
	for _, steps := range all {
		var path strings.Builder
		for index, hour := range s.Hours {
			if !steps.has(index) {
				continue
			}
			level := values.at(steps.values[index])
			left, right := c.Time.at(float64(hour.FirstCycle-1)), c.Time.at(float64(hour.FirstCycle-1+hour.CycleCount))
			command := "M"
			if steps.has(index - 1) {
				command = "L"
			}
			path.WriteString(command + coordinate(float64(left)) + " " + coordinate(float64(level)) + "H" + coordinate(float64(right)))
		}
		c.Lines = append(c.Lines, line{Name: steps.name, Class: steps.class, Path: path.String()})
	}
	return c
}
