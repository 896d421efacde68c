package ui

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"zonebalance/agent"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/reports/htmlreport"
	"zonebalance/zones"
)

const (
	// mostLeading is how many zones' recommendations head the page, and mostDetailed
	// how many get a chart and their candidates without being asked for.
	mostLeading  = 3
	mostDetailed = 8
)

// outlook sums up what is expected of the gate's zones.
type outlook struct {
	currency                           zones.Currency
	Served, Lost, LostIdle, ServedIdle float64
	Score, ScoreIdle, Spend            zones.Money
	Profit, ProfitIdle                 zones.Money
	// Surge and ZoneSpend are the highest in any one zone.
	Surge     float64
	ZoneSpend zones.Money
}

// Outlook sets the recommendation against doing nothing.
func (g *gatePage) Outlook() *outlook {
	o := &outlook{currency: g.Currency(), Surge: 1}
	for i := range g.Question.Zones {
		z := &g.Question.Zones[i]
		taken, idle := z.FindRecommended(), policies.Find(z.Evaluations, policies.DoNothing)
		if taken == nil || idle == nil {
			continue
		}
		o.Served, o.Lost, o.Score, o.Spend = o.Served+taken.Served, o.Lost+taken.Lost, o.Score+taken.Score, o.Spend+taken.Spend
		o.ServedIdle, o.LostIdle, o.ScoreIdle = o.ServedIdle+idle.Served, o.LostIdle+idle.Lost, o.ScoreIdle+idle.Score
		o.Profit, o.ProfitIdle = o.Profit+taken.Profit, o.ProfitIdle+idle.Profit
		o.Surge, o.ZoneSpend = max(o.Surge, z.Action.Multiplier()), max(o.ZoneSpend, taken.Spend)
	}
	return o
}

// Rejecting says what doing nothing instead would come to.
func (o *outlook) Rejecting() string {
	const noticeable = 0.05 // of a rider, since they are shown in tenths
	var parts []string
	if cost := o.Score - o.ScoreIdle; cost > 0 {
		parts = append(parts, "gives up "+o.currency.Format(cost)+" of score")
	} else if cost < 0 {
		parts = append(parts, "gains "+o.currency.Format(-cost)+" of score")
	}
	if more := o.LostIdle - o.Lost; more >= noticeable {
		parts = append(parts, "loses "+tenths(more)+" more riders")
	} else if more <= -noticeable {
		parts = append(parts, "loses "+tenths(-more)+" fewer riders")
	}
	if parts == nil {
		return "is expected to cost nothing"
	}
	if (o.Score > o.ScoreIdle) != (o.LostIdle > o.Lost) {
		return strings.Join(parts, ", but ")
	}
	return strings.Join(parts, " and ")
}

// Currency returns the unit of the run's amounts.
func (g *gatePage) Currency() zones.Currency { return g.city.Currency }

// DescribeScore defines the run's score.
func (g *gatePage) DescribeScore() string { return reports.DescribeCityScore(g.city) }

// describeContributions states what each lever of a combination adds, or returns "" for none.
func describeContributions(currency zones.Currency, contributions []policies.Contribution) string {
	if len(contributions) == 0 {
		return ""
	}
	var parts []string
	for _, contribution := range contributions {
		parts = append(parts, strings.ToLower(contribution.Policy.Label())+" "+currency.Format(contribution.Score))
	}
	return "Each adds to the score: " + strings.Join(parts, ", ") + "."
}

// Leading returns the zones whose recommendations head the page.
func (g *gatePage) Leading() []agent.GateZone { return first(g.Question.Zones, mostLeading) }

// Rest sums up what is recommended beyond the leading zones.
func (g *gatePage) Rest() string {
	taken := agent.PolicyCounts{}
	for _, z := range g.Question.Zones[len(g.Leading()):] {
		taken.Add(z.Recommended, &z.Action)
	}
	var parts []string
	for _, policy := range policies.All() {
		if n := taken[policy]; n > 0 {
			parts = append(parts, strings.ToLower(policy.Label())+" in "+numeral.Count(n, "zone"))
		}
	}
	return strings.Join(parts, ", ")
}

// Detailed returns the worst zones, after any that was asked for.
func (g *gatePage) Detailed() []agent.GateZone {
	all := g.Question.Zones
	asked := slices.IndexFunc(all, func(z agent.GateZone) bool { return z.Name == g.Asked })
	if asked > 0 {
		all = slices.Concat(all[asked:asked+1], all[:asked], all[asked+1:])
	}
	return first(all, mostDetailed)
}

// Chart draws a zone up to this cycle. It is empty in the first, which has no past.
func (g *gatePage) Chart(z *agent.GateZone) (template.HTML, error) {
	if len(g.Recent) == 0 {
		return "", nil
	}
	var seen []zones.Snapshot
	for _, cycle := range g.Recent {
		seen = append(seen, cycle.Zones[z.Zone].Snapshot)
	}
	return htmlreport.ZoneChart(z.FormatSubject(), g.city.Clock, g.Question.Cycle, append(seen, z.Snapshot))
}

// SplitExplanation returns the paragraphs of the agent's explanation.
func (g *gatePage) SplitExplanation() []string {
	return htmlreport.SplitExplanation(g.city, g.Question.Explanation)
}

// Transfers says who an action moves, and from or to where.
func (g *gatePage) Transfers(action *zones.Action) string {
	var parts []string
	for _, t := range changedTransfers(g.city, &zones.Action{}, action) {
		parts = append(parts, fmt.Sprintf("%s: %d", t.What, t.After))
	}
	return strings.Join(parts, " · ")
}
