package htmlreport

import (
	"io"
	"math"
	"slices"
	"time"

	"zonebalance/experiments"
	"zonebalance/reports"
	"zonebalance/reports/internal/sliceutil"
	"zonebalance/zones"
)

var getBacktestTemplate = layout("templates/drawings.html", "templates/table.html", "templates/backtest.html")

type backtestPage struct {
	frame
	Backtest  *reports.Backtest
	Unmatched string
	Charts    []intervalChart
	Scatters  []scatterPlot
	// HourTables and ZoneTables have the figures of Charts and Scatters.
	HourTables, ZoneTables []labelledTable
}

type labelledTable struct {
	Label string
	Table reports.FigureTable
}

// intervalChart is a chart with the simulation's interval in each hour.
type intervalChart struct {
	Chart     *chart
	Intervals []intervalBar
}

type intervalBar struct{ X, Y, Width, Height percent }

// scatterPlot has a point for each zone: observed along x, and simulated along y, on the same scale.
type scatterPlot struct {
	Title          string
	XTicks, YTicks []tick
	Points         []scatterPoint
	IsSqrtScale    bool
}

type scatterPoint struct {
	X, Y    percent
	Radius  string
	Tooltip string
}

// WriteBacktest writes the page of a backtest.
func WriteBacktest(w io.Writer, b *reports.Backtest) error {
	page := backtestPage{
		Kicker: "Backtest", Title: b.Design.Scenario.Name, Facts: b.ListFacts(),
		Backtest: b, Unmatched: b.DescribeUnmatched(len(b.Observation.UnmatchedZones)),
	}
	for _, metric := range b.ListRecordedMetrics() {
		label := reports.GetBacktestLabel(metric)
		page.Charts = append(page.Charts, newIntervalChart(b, metric))
		page.HourTables = append(page.HourTables, labelledTable{label, b.BuildHourTable(metric)})
		plot := newScatterPlot(b, metric)
		if len(plot.Points) > 0 {
			page.Scatters = append(page.Scatters, plot)
			page.ZoneTables = append(page.ZoneTables, labelledTable{label, b.BuildZoneTable(metric)})
		}
	}
	return render(w, getBacktestTemplate(), page)
}

// newHourAxis returns an axis with a bucket for each hour of the window.
func newHourAxis(b *reports.Backtest) timeAxis {
	from := b.Observation.From
	clock := zones.Clock{CycleMinutes: 1, Start: from.Hour()*60 + from.Minute(), HasStart: true, Date: from.Format(time.DateOnly)}
	axis := timeAxis{clock: clock, from: 1, cycles: int(math.Ceil(b.Window.Minutes)), width: 60}
	if !axis.byClock() {
		axis.clock.CycleMinutes, axis.cycles, axis.width = 60, len(b.Hours), 1
	}
	return axis
}

func newIntervalChart(b *reports.Backtest, metric experiments.BacktestMetric) intervalChart {
	newSeries := func(name, class string, getValue func(*experiments.BacktestValue) float64) series {
		return series{name, class, sliceutil.Map(b.Hours, func(row *experiments.BacktestRow) float64 { return getValue(&row[metric]) })}
	}
	lines := []series{
		newSeries("Naive", "base", func(v *experiments.BacktestValue) float64 { return v.Naive }),
		newSeries("Simulated", "", func(v *experiments.BacktestValue) float64 { return v.Simulated.Mean }),
		newSeries("Observed", "observed", func(v *experiments.BacktestValue) float64 { return v.Observed }),
	}
	lines = slices.DeleteFunc(lines, func(s series) bool {
		return !slices.ContainsFunc(s.values, func(value float64) bool { return !math.IsNaN(value) })
	})
	upperBounds := newSeries("", "", func(v *experiments.BacktestValue) float64 { return v.High })
	hours, values := newHourAxis(b), newValueAxis(append(slices.Clone(lines), upperBounds))
	unit := map[experiments.Unit]string{experiments.Riders: "in each hour", experiments.Minutes: "minutes", experiments.Percent: "percent"}[metric.Unit()]
	c := intervalChart{Chart: &chart{Title: metric.Label(), Unit: unit, Time: hours, Values: values.ticks()}}
	for _, s := range lines {
		c.Chart.Lines = append(c.Chart.Lines, s.draw(hours, values))
	}
	c.Chart.partNames()
	for hour := range b.Hours {
		value := &b.Hours[hour][metric]
		if !math.IsNaN(value.Low) {
			start, end := hours.at(float64(hour*hours.width)), hours.at(float64((hour+1)*hours.width))
			c.Intervals = append(c.Intervals, intervalBar{start, values.at(value.High), end - start, values.at(value.Low) - values.at(value.High)})
		}
	}
	return c
}

// newScatterPlot draws counts on a square-root scale, on which Poisson noise has a constant width.
// For other metrics a point's area grows with the zone's observed trips.
func newScatterPlot(b *reports.Backtest, metric experiments.BacktestMetric) scatterPlot {
	plot := scatterPlot{Title: reports.GetBacktestLabel(metric), IsSqrtScale: metric.Unit().IsCount()}
	var plotted series
	maxTrips := 1.0
	for zone := range b.Zones {
		plotted.values = append(plotted.values, b.Zones[zone][metric].Observed, b.Zones[zone][metric].Simulated.Mean)
		maxTrips = max(maxTrips, b.Zones[zone][experiments.BacktestTrips].Observed)
	}
	axis := newValueAxis([]series{plotted})
	getPosition := func(value float64) percent {
		if plot.IsSqrtScale {
			return percent(100 * math.Sqrt(value/axis.high))
		}
		return 100 - axis.at(value)
	}
	for value := 0.0; value < axis.high+axis.step/2; value += axis.step {
		plot.XTicks = append(plot.XTicks, tick{At: getPosition(value), Text: compact(value)})
		plot.YTicks = append(plot.YTicks, tick{At: 100 - getPosition(value), Text: compact(value)})
	}
	for zone := range b.Zones {
		observed, simulated := b.Zones[zone][metric].Observed, b.Zones[zone][metric].Simulated.Mean
		if math.IsNaN(observed) || math.IsNaN(simulated) {
			continue
		}
		radius := 3.5
		if !plot.IsSqrtScale {
			radius = 1.5 + 5*math.Sqrt(b.Zones[zone][experiments.BacktestTrips].Observed/maxTrips)
		}
		tooltip := reports.Clean(b.Design.Scenario.City.Zones[zone].Name) + ": observed " + reports.FormatBacktestValue(metric, observed) +
			", simulated " + reports.FormatBacktestValue(metric, simulated)
		plot.Points = append(plot.Points, scatterPoint{getPosition(observed), 100 - getPosition(simulated), coordinate(radius), tooltip})
	}
	return plot
}
