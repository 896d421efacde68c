package terminal

import (
	"fmt"
	"slices"
	"strings"

	"zonebalance/agent"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/reports/internal/sliceutil"
	"zonebalance/reports/internal/textlayout"
	"zonebalance/zones"
)

func (s *Printer) approval(city *zones.City, g *agent.Gate) {
	detailed, left := s.leading(g.Zones, detailedZones)
	for i := range detailed {
		s.candidates(city.Currency, &detailed[i])
	}
	if left > 0 {
		s.gap()
		s.paragraph("", bold, "Also waiting for this answer")
		s.recommendations(city.Currency, g.Zones[len(detailed):])
	}
	s.gap()
	legend := "Figures are expected values for this cycle and the look-ahead. " + reports.DescribeCityScore(city) +
		" Wait is in minutes; ratio is riders per driver afterwards."
	if slices.ContainsFunc(detailed, func(z agent.GateZone) bool { return len(z.Contributions) > 0 }) {
		legend += " " + reports.ContributionLegend
	}
	s.paragraph("", faint, legend)
	s.why(g.Explanation)
	if len(g.Zones) > 1 {
		s.labelled("", "In all", plain, numeral.Count(g.AtRisk(), "rider")+" have no driver. Rejecting everything "+rejectionCost(city.Currency, g.Zones...))
	}
	if len(g.Covered) > 0 {
		s.labelled("", "Standing", plain, "Earlier answers cover "+s.zoneNames(g.Covered)+".")
	}
	s.printStanding(g)
}

func (s *Printer) zoneNames(listed []agent.GateZone) string {
	listed, left := s.leading(listed, mostCycleZones)
	names := make([]string, len(listed))
	for i := range listed {
		names[i] = listed[i].Name
	}
	if left > 0 {
		names = append(names, "and "+numeral.Count(left, "more zone"))
	}
	return strings.Join(names, ", ")
}

// candidates shows one zone with the numbers of every policy.
func (s *Printer) candidates(currency zones.Currency, z *agent.GateZone) {
	s.gap()
	s.paragraph("", bold, fmt.Sprintf("%s: %s for %s, ratio %s, %s", z.Name, numeral.Count(z.Riders, "rider"), numeral.Count(z.Drivers, "driver"), numeral.Decimal(z.Ratio(), 2), describeZoneState(z)))
	dispatch := reports.DescribeDispatch(*z)
	if dispatch != "" {
		s.labelled("", "Dispatch", plain, dispatch)
	}
	if z.Why != "" {
		s.labelled("", "Asked", cyan, z.Why)
	}
	rows := make([][]string, len(z.Evaluations))
	for i := range z.Evaluations {
		rows[i] = s.candidate(currency, &z.Evaluations[i], &z.Evaluations[i] == z.FindRecommended())
	}
	s.table([]textlayout.Column{
		textlayout.NewTextColumn("  Policy"), textlayout.NewTextColumn("Level"), textlayout.NewNumberColumn("Score"), textlayout.NewNumberColumn("Profit"), textlayout.NewNumberColumn("Spend"),
		textlayout.NewNumberColumn("Served"), textlayout.NewNumberColumn("Lost"), textlayout.NewNumberColumn("Wait"), textlayout.NewNumberColumn("Ratio"), textlayout.NewTextColumn("Resolves"),
	}, rows)
	s.printCombination(currency, z)
	s.gap()
	for i := range z.Evaluations {
		if e := &z.Evaluations[i]; e.NoEffect != "" {
			s.labelled("", "No effect", faint, string(e.Policy)+": "+e.NoEffect)
		}
	}
	s.labelled("", "Advice", green, describeRecommendation(currency, z))
	rejection := "Doing nothing instead " + rejectionCost(currency, *z)
	if z.Recommended == policies.DoNothing {
		rejection = "It has the same effect, since doing nothing is recommended."
	}
	s.labelled("", "Rejecting", plain, rejection)
}

// combinationName stands for [policies.Mixed] in a column of policies.
const combinationName = "combination"

// printCombination lists the levers of a zone's combined action, with what each adds.
func (s *Printer) printCombination(currency zones.Currency, z *agent.GateZone) {
	if !z.IsCombined() {
		return
	}
	rows := sliceutil.Map(reports.ListCombinedLevers(currency, &z.Action, z.Contributions), func(lever *reports.CombinedLever) []string {
		return []string{"  " + string(lever.Policy), lever.Level, lever.Contribution}
	})
	s.table([]textlayout.Column{textlayout.NewTextColumn("  In combination"), textlayout.NewTextColumn("Level"), textlayout.NewNumberColumn("Adds to score")}, rows)
}

func (s *Printer) candidate(currency zones.Currency, e *policies.Evaluation, isRecommended bool) []string {
	mark, name, level, with := "  ", string(e.Policy), reports.FormatCandidateLevel(currency, e), plain
	if e.Policy == policies.Mixed {
		name = combinationName
	}
	if e.NoEffect != "" {
		level, with = "no effect", faint
	}
	if isRecommended {
		mark, with = "▸ ", green
	}
	row := append([]string{mark + name, level}, reports.FormatEvaluation(currency, e)...)
	for i, cell := range row {
		row[i] = s.paint(with, cell)
	}
	return row
}

func resolves(z *agent.GateZone) bool {
	e := z.FindRecommended()
	return e != nil && e.Resolved
}

func describeRecommendation(currency zones.Currency, z *agent.GateZone) string {
	text := reports.FormatPolicy(currency, z.Recommended, &z.Action) + " is recommended. It "
	if z.Imbalance != zones.Deficit {
		return strings.TrimSuffix(text, " It ")
	}
	if resolves(z) {
		return text + "resolves the shortage."
	}
	return text + "does not resolve the shortage."
}

// rejectionCost ends a sentence with what doing nothing in some zones would cost.
func rejectionCost(currency zones.Currency, listed ...agent.GateZone) string {
	cost := agent.SumRejectionCosts(listed...)
	score, riders := cost.Score, cost.Riders
	text, more := "would cost "+currency.Format(score)+" of score", " more"
	if score < 0 {
		text = "would gain " + currency.Format(-score) + " of score"
	}
	if riders < 0 {
		riders, more = -riders, " fewer"
	}
	if numeral.Round(riders, 1) > 0 {
		text += " and lose " + numeral.Decimal(riders, 1) + more + " riders"
	}
	return text + "." + describeProfitChange(currency, -cost.Profit)
}

// describeProfitChange returns a sentence with a leading space, or "" if change is 0.
func describeProfitChange(currency zones.Currency, change zones.Money) string {
	switch {
	case change > 0:
		return " Profit would rise by " + currency.Format(change) + "."
	case change < 0:
		return " Profit would fall by " + currency.Format(-change) + "."
	}
	return ""
}

// recommendations lists zones with what is proposed for each, a line apiece.
func (s *Printer) recommendations(currency zones.Currency, listed []agent.GateZone) {
	listed, left := s.leading(listed, listedZones)
	rows := make([][]string, len(listed))
	for i := range listed {
		z := &listed[i]
		cost := agent.SumRejectionCosts(*z)
		rows[i] = []string{reports.Clean(z.Name), numeral.Whole(z.Riders), numeral.Whole(z.Drivers), numeral.Decimal(z.Ratio(), 2), reports.FormatPolicy(currency, z.Recommended, &z.Action), reports.FormatYesNo(resolves(z)), currency.Format(cost.Score), currency.Format(cost.Profit)}
	}
	s.table([]textlayout.Column{textlayout.NewTextColumn("Zone"), textlayout.NewNumberColumn("Riders"), textlayout.NewNumberColumn("Drivers"), textlayout.NewNumberColumn("Ratio"), textlayout.NewTextColumn("Recommended"), textlayout.NewTextColumn("Resolves"), textlayout.NewNumberColumn("Rejecting costs"), textlayout.NewNumberColumn("In profit")}, rows)
	for i := range listed {
		dispatch := reports.DescribeDispatch(listed[i])
		if dispatch != "" {
			s.labelled("", "Dispatch", plain, listed[i].Name+": "+dispatch)
		}
		if listed[i].Why != "" {
			s.labelled("", "Asked", cyan, listed[i].Name+": "+listed[i].Why)
		}
	}
	s.omitted(left, "zone")
}

// describeZoneState returns the severity of a zone in deficit, and otherwise its imbalance.
func describeZoneState(zone *agent.GateZone) string {
	if zone.Imbalance == zones.Deficit {
		return zone.Severity.String()
	}
	return zone.Imbalance.String()
}

// printStanding lists the standing answers in force at a gate.
func (s *Printer) printStanding(gate *agent.Gate) {
	listed, omittedCount := s.leading(gate.Standing, listedZones)
	for i := range listed {
		s.labelled("", "In force", cyan, reports.DescribeStanding(&listed[i]))
	}
	s.omitted(omittedCount, "standing answer")
}
