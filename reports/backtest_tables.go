package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"zonebalance/experiments"
	"zonebalance/internal/textutil/numeral"
)

// NotRecorded stands for a metric that trip records cannot show.
const NotRecorded = "not in the records"

// FigureTable is formatted cells under titles. The first column is text, and the others are figures.
type FigureTable struct {
	Titles []string
	Rows   [][]string
}

func formatCount(value float64) string { return numeral.Whole(int(math.Round(value))) }

func formatPercent(value float64) string {
	return FormatBacktestValue(experiments.BacktestServedPercent, value)
}

// FormatBacktestValue formats a value of metric, or returns UnknownValue for NaN. Minutes have no suffix.
func FormatBacktestValue(metric experiments.BacktestMetric, value float64) string {
	switch {
	case math.IsNaN(value):
		return UnknownValue
	case metric.Unit().IsCount():
		return formatCount(value)
	case metric.Unit() == experiments.Percent:
		return numeral.Decimal(value, 1) + "%"
	}
	return numeral.Decimal(value, 1)
}

// formatDifference formats simulated − observed: relative for a count, and otherwise in the metric's unit.
func formatDifference(metric experiments.BacktestMetric, value *experiments.BacktestValue) string {
	difference, suffix := value.Simulated.Mean-value.Observed, " min"
	switch {
	case metric.Unit().IsCount():
		difference, suffix = 100*difference/value.Observed, "%"
	case metric.Unit() == experiments.Percent:
		suffix = " pt"
	}
	if math.IsNaN(difference) || math.IsInf(difference, 0) {
		return UnknownValue
	}
	text := numeral.Decimal(difference, 1) + suffix
	if numeral.Round(difference, 1) > 0 {
		return "+" + text
	}
	return text
}

func formatInterval(metric experiments.BacktestMetric, value *experiments.BacktestValue) string {
	if math.IsNaN(value.Low) {
		return UnknownValue
	}
	return strings.TrimSuffix(FormatBacktestValue(metric, value.Low), "%") + "–" + FormatBacktestValue(metric, value.High)
}

// GetBacktestLabel returns the label of metric, with its unit if the values do not show it.
func GetBacktestLabel(metric experiments.BacktestMetric) string {
	if metric.Unit() == experiments.Minutes {
		return metric.Label() + ", min"
	}
	return metric.Label()
}

// ListRecordedMetrics returns the metrics that the records show.
func (b *Backtest) ListRecordedMetrics() (metrics []experiments.BacktestMetric) {
	for metric := range experiments.BacktestMetricCount {
		if !math.IsNaN(b.Total[metric].Observed) {
			metrics = append(metrics, metric)
		}
	}
	return metrics
}

// BuildTotalTable returns a row for each metric of the whole window.
func (b *Backtest) BuildTotalTable() FigureTable {
	table := newValueTable("Metric")
	for metric := range experiments.BacktestMetricCount {
		table.addValueRow(GetBacktestLabel(metric), metric, &b.Total[metric])
		if math.IsNaN(b.Total[metric].Observed) {
			table.Rows[metric][observedColumn] = NotRecorded
		}
	}
	return table.dropUnknownColumns()
}

// BuildErrorTable returns a row for each metric and level that has an error.
func (b *Backtest) BuildErrorTable() FigureTable {
	table := FigureTable{Titles: []string{"Error (WAPE)", "Simulated", "Naive", "Lower error"}}
	for _, e := range b.Errors {
		label := e.Metric.Label() + " by " + formatLevel(e.Level)
		table.Rows = append(table.Rows, []string{label, formatPercent(e.Simulated), formatPercent(e.Naive), compareErrors(e)})
	}
	return table
}

// BuildHourTable returns a row of metric for each hour.
func (b *Backtest) BuildHourTable(metric experiments.BacktestMetric) FigureTable {
	layout := "15:04"
	if len(b.Hours) > 24 {
		layout = BacktestTimeLayout
	}
	table := newValueTable("Hour")
	for hour := range b.Hours {
		table.addValueRow(b.GetHourStart(hour).Format(layout), metric, &b.Hours[hour][metric])
	}
	return table.dropUnknownColumns()
}

// BuildZoneTable returns a row of metric for each zone, by descending observed trips.
func (b *Backtest) BuildZoneTable(metric experiments.BacktestMetric) FigureTable {
	indexes := make([]int, len(b.Zones))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(i, j int) int {
		return cmp.Compare(b.Zones[j][experiments.BacktestTrips].Observed, b.Zones[i][experiments.BacktestTrips].Observed)
	})
	table := newValueTable("Zone")
	for _, zone := range indexes {
		table.addValueRow(Clean(b.Design.Scenario.City.Zones[zone].Name), metric, &b.Zones[zone][metric])
	}
	return table.dropUnknownColumns()
}

// observedColumn is the index of "Observed" in a table from newValueTable.
const observedColumn = 1

func newValueTable(title string) FigureTable {
	return FigureTable{Titles: []string{title, "Observed", "Simulated", "95% interval", "Difference", "Naive"}}
}

func (t *FigureTable) addValueRow(label string, metric experiments.BacktestMetric, value *experiments.BacktestValue) {
	t.Rows = append(t.Rows, []string{label, FormatBacktestValue(metric, value.Observed), FormatBacktestValue(metric, value.Simulated.Mean),
		formatInterval(metric, value), formatDifference(metric, value), FormatBacktestValue(metric, value.Naive)})
}

// dropUnknownColumns removes the columns of figures that have only UnknownValue.
func (t *FigureTable) dropUnknownColumns() FigureTable {
	for column := len(t.Titles) - 1; column > 0; column-- {
		if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[column] != UnknownValue }) {
			continue
		}
		t.Titles = slices.Delete(t.Titles, column, column+1)
		for i := range t.Rows {
			t.Rows[i] = slices.Delete(t.Rows[i], column, column+1)
		}
	}
	return *t
}
