package htmlreport

import (
	"fmt"
	"math"
	"strings"

	"zonebalance/agent"
	"zonebalance/experiments"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/reports"
	"zonebalance/reports/internal/sliceutil"
	"zonebalance/zones"
)

// figure is a measure of a run, beside that of doing nothing.
type figure struct {
	Name, Value, Nothing string
	// Change is signed. Judgement is "better", "worse" or empty.
	Change, Judgement string
}

// listHeadlineFigures returns the figures at the top of the page, each judged against baseline.
func listHeadlineFigures(currency zones.Currency, run, baseline *agent.Totals) []figure {
	return []figure{
		newFigure(currency, experiments.Profit.GetDefinition(), run, baseline, 1), newFigure(currency, experiments.Served.GetDefinition(), run, baseline, 1),
		newFigure(currency, experiments.MeanWait.GetDefinition(), run, baseline, -1), newFigure(currency, experiments.Score.GetDefinition(), run, baseline, 1),
	}
}

func listLedgers(currency zones.Currency, run, baseline *agent.Totals) []ledger {
	convert := func(metric *experiments.MetricDefinition) figure {
		return newFigure(currency, metric, run, baseline, 0)
	}
	return sliceutil.Map(experiments.ListGroups(), func(group *experiments.Group) ledger {
		return ledger{string(*group), sliceutil.Map(reports.ListLedgerRows(experiments.InHTML, *group), convert)}
	})
}

// newFigure compares metric in run and baseline. betterSign is 1 if more is better, -1 if less is, and 0 if neither.
func newFigure(currency zones.Currency, metric *experiments.MetricDefinition, run, baseline *agent.Totals, betterSign float64) figure {
	// Values are rounded before they are compared, so that the differences on a page add up.
	measure := func(totals *agent.Totals) (rounded float64, text string) {
		value, isKnown := metric.Measure(totals)
		if !isKnown {
			return 0, reports.UnknownValue
		}
		switch metric.Unit {
		case experiments.Dollars:
			rounded = math.Round(value)
		case experiments.DollarsPerHour:
			rounded = numeral.Round(value, 2)
		default:
			rounded = numeral.Round(value, 1)
		}
		return rounded, formatValue(currency, metric.Unit, rounded)
	}
	value, text := measure(run)
	baseValue, baseText := measure(baseline)
	result := figure{Name: strings.Replace(metric.Label, "  ", "…", 1), Value: text, Nothing: baseText, Change: reports.UnknownValue}
	if text != reports.UnknownValue && baseText != reports.UnknownValue {
		change := value - baseValue
		result.Change = bySign(change, "+"+formatValue(currency, metric.Unit, change), "−"+formatValue(currency, metric.Unit, -change), "same")
		result.Change = strings.Replace(result.Change, "%", " points", 1) // a difference of percentages
		result.Judgement = bySign(change*betterSign, "better", "worse", "")
	}
	return result
}

func formatValue(currency zones.Currency, unit experiments.Unit, value float64) string {
	if unit == experiments.Dollars {
		return formatWholeAmount(currency, int(value))
	}
	text := reports.FormatMetric(currency, unit, value, 1) + " " + reports.GetUnitSuffix(unit)
	return strings.Replace(strings.TrimSpace(text), " %", "%", 1)
}

func bySign[T int | float64](change T, more, less, same string) string {
	switch {
	case change > 0:
		return more
	case change < 0:
		return less
	}
	return same
}

// verdict says how a run went, in a sentence or two.
func verdict(currency zones.Currency, run, nothing *agent.Totals) string {
	alone := fmt.Sprintf("%s of %s got a ride, and profit was %s.", numeral.Whole(run.Served), numeral.Count(run.Requests, "rider"), formatWholeAmount(currency, inDollars(run.Profit)))
	switch {
	case run.Cycles == 0:
		return "No cycle has finished, so there are no results."
	case run.Outcome == nothing.Outcome:
		return "This run came out the same as doing nothing. " + alone
	}
	profit, served := inDollars(run.Profit)-inDollars(nothing.Profit), run.Served-nothing.Served
	link, riders := "and", "riders"
	if profit != 0 && served != 0 && (profit > 0) != (served > 0) {
		link = "but"
	}
	if served == 1 || served == -1 {
		riders = "rider"
	}
	return fmt.Sprintf("This run %s doing nothing. It made %s profit%s %s served %s %s.",
		bySign(inDollars(run.Score)-inDollars(nothing.Score), "scored higher than", "scored lower than", "scored the same as"),
		bySign(profit, formatWholeAmount(currency, profit)+" more", formatWholeAmount(currency, -profit)+" less", "the same"), relative(profit, inDollars(nothing.Profit)), link,
		bySign(served, numeral.Whole(served)+" more", numeral.Whole(-served)+" fewer", "as many"), riders)
}

// relative writes a change as a percentage in brackets, where that means something.
func relative(change, base int) string {
	if change == 0 || base <= 0 {
		return ""
	}
	return " (" + bySign(change, "+", "−", "") + share(max(change, -change), base) + ")"
}
