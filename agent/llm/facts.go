package llm

import (
	"fmt"
	"strings"

	"zonebalance/agent"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies"
	"zonebalance/zones"
)

// formatFacts returns the input of an explanation. Models move facts between zones and numbers between
// measures, which the agent's checks do not detect. So it covers one zone, and its only numbers are
// that zone's counts and two scores.
func formatFacts(brief *agent.Brief) string {
	if len(brief.Zones) == 0 {
		return brief.Template
	}
	z := &brief.Zones[0]
	lines := []string{
		"Zone: " + z.FormatSubject(),
		fmt.Sprintf("State: %s, %s for %s", describeState(z), numeral.Count(z.Riders, "rider"), numeral.Count(z.Drivers, "driver")),
		"Chosen: " + formatChoice(z),
	}
	return strings.Join(append(lines, listEvaluationFacts(brief.Currency, z)...), "\n")
}

func describeState(z *agent.GateZone) string {
	if z.Imbalance != zones.Deficit {
		return "not short now"
	}
	return z.Severity.String() + " shortage"
}

func formatChoice(z *agent.GateZone) string {
	var names []string
	for _, policy := range policies.InUse(&z.Action) {
		names = append(names, string(policy))
	}
	if names == nil {
		return string(z.Recommended)
	}
	return strings.Join(names, " and ")
}

// listEvaluationFacts returns the lines that compare a zone's choice with doing nothing.
func listEvaluationFacts(currency zones.Currency, z *agent.GateZone) (lines []string) {
	chosen, baseline := z.FindRecommended(), policies.Find(z.Evaluations, policies.DoNothing)
	switch {
	case chosen == nil || baseline == nil:
		return nil
	case chosen == baseline:
		lines = []string{"Score: " + currency.Format(chosen.Score), "Effect: no other policy scores more"}
	default:
		profit := describeChange(chosen.Profit.Dollars()-baseline.Profit.Dollars(), "more", "less", "the same")
		lost := describeChange(numeral.Round(chosen.Lost, 1)-numeral.Round(baseline.Lost, 1), "more", "fewer", "as many")
		lines = []string{
			fmt.Sprintf("Score: %s against %s for do_nothing", currency.Format(chosen.Score), currency.Format(baseline.Score)),
			fmt.Sprintf("Effect: %s profit, %s riders lost", profit, lost),
		}
	}
	switch {
	case z.Imbalance != zones.Deficit:
		return lines
	case chosen.Resolved:
		return append(lines, "Shortage: resolved")
	}
	return append(lines, "Shortage: not resolved")
}

func describeChange(change float64, ifPositive, ifNegative, ifZero string) string {
	switch {
	case change > 0:
		return ifPositive
	case change < 0:
		return ifNegative
	}
	return ifZero
}
