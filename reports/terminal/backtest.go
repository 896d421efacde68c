package terminal

import (
	"strings"

	"zonebalance/experiments"
	"zonebalance/reports"
	"zonebalance/reports/internal/textlayout"
)

// The rows of a backtest that are printed without [Look.All].
const (
	backtestHourLimit = 24
	backtestZoneLimit = 10
)

// PrintBacktest writes the verdict, the totals and the errors, and then trips by hour and by
// zone. With [Look.All] it writes every recorded metric by hour and by zone.
func (s *Printer) PrintBacktest(b *reports.Backtest) {
	s.paragraph("", bold, b.DescribeVerdict())
	s.paragraph("", plain, b.DescribeSample())
	s.printFigureTable(b.BuildTotalTable())
	nameLimit := backtestZoneLimit
	metrics := []experiments.BacktestMetric{experiments.BacktestTrips}
	if s.look.All {
		nameLimit, metrics = len(b.Observation.UnmatchedZones), b.ListRecordedMetrics()
	}
	if b.Observation.Unmatched > 0 {
		s.gap()
		s.paragraph("", yellow, b.DescribeUnmatched(nameLimit))
	}
	s.printFigureTable(b.BuildErrorTable())
	s.PrintParagraph(b.DescribeNaive())
	for _, metric := range metrics {
		s.printBacktestDetail(metric, "hour", b.BuildHourTable(metric), backtestHourLimit)
		if metric != experiments.BacktestUtilization {
			s.printBacktestDetail(metric, "zone", b.BuildZoneTable(metric), backtestZoneLimit)
		}
	}
	s.points("About the records", b.Observation.Notes)
	s.readNotes(b.Notes)
	s.printMethodFooter("Backtest", b.DescribeMethod(), b.ListFacts(), b.ListProvenance())
}

// printMethodFooter prints method, then facts on one line under label, then provenance.
func (s *Printer) printMethodFooter(label, method string, facts []string, provenance []reports.Fact) {
	s.gap()
	s.paragraph("", faint, method)
	s.gap()
	s.labelled("", label, plain, strings.Join(facts, " · "))
	for _, fact := range provenance {
		s.labelled("", fact.Label, plain, fact.Text)
	}
}

func (s *Printer) printBacktestDetail(metric experiments.BacktestMetric, level string, table reports.FigureTable, rowLimit int) {
	s.printLimitedTable(reports.GetBacktestLabel(metric)+", by "+level, level, table, rowLimit)
}

func (s *Printer) printFigureTable(table reports.FigureTable) {
	columns := []textlayout.Column{textlayout.NewTextColumn(table.Titles[0])}
	for _, title := range table.Titles[1:] {
		columns = append(columns, textlayout.NewNumberColumn(title))
	}
	s.table(columns, table.Rows)
}
