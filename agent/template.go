package agent

import (
	"strings"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies"
	"zonebalance/zones"
)

const noActionExplanation = "No zone is short of drivers and no move is worth its cost, so the policy is do_nothing."

// explanationBuilder builds an explanation. It is written for most cycles of most runs, which
// is why it does without fmt.
type explanationBuilder struct {
	text     []byte
	currency zones.Currency
	// zone is the one being explained. As a local variable it would escape to the heap.
	zone GateZone
}

func (p *explanationBuilder) write(words ...string) {
	for _, word := range words {
		p.text = append(p.text, word...)
	}
}

func (p *explanationBuilder) writeMoney(prefix string, amount zones.Money) {
	p.text = p.currency.AppendAmount(append(p.text, prefix...), amount)
}

func (p *explanationBuilder) writeDecimal(prefix string, value float64, precision int) {
	p.text = numeral.AppendDecimal(append(p.text, prefix...), value, precision)
}

// takeText returns the text, and empties the builder for reuse.
func (p *explanationBuilder) takeText() string {
	text := string(p.text)
	p.text = p.text[:0]
	return text
}

// FormatSubject returns the zone's name for the start of a sentence, where a bare number would be
// taken for a count.
func (z *GateZone) FormatSubject() string {
	if strings.Trim(z.Name, "0123456789") == "" {
		return "Zone " + z.Name
	}
	return z.Name
}

func (s *session) getCurrency() zones.Currency { return s.Setup.Scenario.City.Currency }

// getExplanationBuilder returns the session's builder, set to the run's currency.
func (s *session) getExplanationBuilder() *explanationBuilder {
	s.explanationBuilder.currency = s.getCurrency()
	return &s.explanationBuilder
}

// formatExplanation explains the proposal from its numbers alone.
func (s *session) formatExplanation() string {
	evaluated := s.listEvaluatedZones()
	if len(evaluated) == 0 {
		return noActionExplanation
	}
	p := s.getExplanationBuilder()
	leading := evaluated[:min(len(evaluated), maxExplainedZones)]
	for i, zone := range leading {
		if i > 0 {
			p.write(" ")
		}
		p.zone = s.getProposedZone(zone)
		z := &p.zone
		p.writeStatus(z)
		if len(z.Evaluations) == 0 {
			p.write(" The strategy ", s.Setup.Strategy.String(), " takes ", describeAction(p.currency, z.Recommended, &z.Action), ".")
			continue
		}
		p.writeChoice(z)
		p.writeResolution(z, s.getSettings().DeficitAbove)
		p.writeStreak(s.Progress.Streaks[zone], z)
	}
	if rest := evaluated[len(leading):]; len(rest) > 0 {
		proposal, counts := &s.Progress.PendingCycle.Proposal, PolicyCounts{}
		for _, zone := range rest {
			counts.Add(proposal.Policies[zone], &proposal.Decision[zone])
		}
		p.writePolicyCounts(" Elsewhere: ", counts)
	}
	return p.takeText()
}

func (p *explanationBuilder) writeStatus(z *GateZone) {
	p.write(z.FormatSubject(), " has ", numeral.Count(z.Riders, "rider"), " for ", numeral.Count(z.Drivers, "driver"))
	if z.Imbalance == zones.Deficit {
		p.writeDecimal(" (ratio ", z.Ratio(), 2)
		p.write(", ", z.Severity.String(), ").")
	} else {
		p.write(", and is not short now.")
	}
}

func (p *explanationBuilder) writeChoice(z *GateZone) {
	chosen, nothing, runnerUp := z.FindRecommended(), policies.Find(z.Evaluations, policies.DoNothing), z.RunnerUp()
	verb := " scores best, "
	if nothing.Score > chosen.Score || runnerUp != nil && runnerUp.Score > chosen.Score {
		verb = " is chosen, and scores " // the planner also values the budget that is left
	}
	p.write(" ", describeAction(p.currency, z.Recommended, &z.Action))
	p.writeMoney(verb, chosen.Score)
	if chosen == nothing {
		p.writeMoney(" with a profit of ", chosen.Profit)
	} else {
		p.writeMoney(" against ", nothing.Score)
		p.write(" for do_nothing")
	}
	if runnerUp != nil {
		p.write("; ", string(runnerUp.Policy))
		if z.IsCombined() {
			p.write(" alone")
		}
		p.writeMoney(" would score ", runnerUp.Score)
	}
	p.write(".")
	p.writeContributions(z.Contributions)
	if chosen != nothing {
		p.writeEffects(nothing, chosen)
	}
}

// writeEffects writes the change in profit and, if it is visible at one decimal, that in riders lost.
func (p *explanationBuilder) writeEffects(baseline, chosen *policies.Evaluation) {
	profitPrefix := " Profit goes from "
	if numeral.Round(baseline.Lost, 1) != numeral.Round(chosen.Lost, 1) {
		p.writeDecimal(" Riders lost go from ", baseline.Lost, 1)
		p.writeDecimal(" to ", chosen.Lost, 1)
		profitPrefix = ", and profit from "
	}
	p.writeMoney(profitPrefix, baseline.Profit)
	p.writeMoney(" to ", chosen.Profit)
	p.write(".")
}

func (p *explanationBuilder) writeContributions(contributions []policies.Contribution) {
	if len(contributions) == 0 {
		return
	}
	for i, contribution := range contributions {
		separator := ", "
		switch i {
		case 0:
			separator = " In the combination, "
		case len(contributions) - 1:
			separator = " and "
		}
		p.write(separator, string(contribution.Policy))
		p.writeMoney(" adds ", contribution.Score)
	}
	p.write(".")
}

// writeResolution writes whether the action ends the zone's deficit or, if it has none,
// how much of the score arises outside the zone or after the look-ahead.
func (p *explanationBuilder) writeResolution(z *GateZone, deficitAbove float64) {
	chosen := z.FindRecommended()
	switch {
	case z.Imbalance != zones.Deficit && chosen.KnockOn > 0:
		p.writeMoney(" Its score and profit include ", chosen.KnockOn)
		p.write(" that is gained nearby or later.")
	case z.Imbalance != zones.Deficit:
	case chosen.Resolved:
		p.writeDecimal(" It resolves the shortage: the ratio falls to ", chosen.Ratio, 2)
		p.write(".")
	case chosen.Ratio <= deficitAbove:
		p.writeDecimal(" It does not resolve the shortage: the ratio falls to ", chosen.Ratio, 2)
		p.write(", but the zone is expected to be short again by the next cycle.")
	default:
		p.writeDecimal(" It does not resolve the shortage: the ratio is still ", chosen.Ratio, 2)
		p.write(".")
	}
}

func (p *explanationBuilder) writeStreak(streak PolicyStreak, z *GateZone) {
	if streak.Cycles > 0 && streak.Policy != policies.DoNothing && z.Imbalance == zones.Deficit {
		p.write(" After ", numeral.Count(streak.Cycles, "cycle"), " of ", string(streak.Policy))
		p.writeDecimal(" the ratio has gone from ", streak.Ratio, 2)
		p.writeDecimal(" to ", z.Ratio(), 2)
		p.write(".")
	}
}

// writePolicyCounts writes in how many zones each policy is in use.
func (p *explanationBuilder) writePolicyCounts(lead string, counts PolicyCounts) {
	separator := lead
	for _, policy := range policies.All() {
		count := counts[policy]
		if count > 0 {
			p.write(separator, string(policy), " in ", numeral.Count(count, "zone"))
			separator = ", "
		}
	}
	p.write(".")
}

// formatOverrides says what people decided in a cycle that has at least one override.
func (s *session) formatOverrides() string {
	p := s.getExplanationBuilder()
	overrides := s.Progress.PendingCycle.Overrides
	leading := overrides[:min(len(overrides), maxExplainedZones)]
	for i := range leading {
		if i > 0 {
			if leading[i].Reason != leading[i-1].Reason {
				p.writeReason(&leading[i-1])
			}
			p.write(" ")
		}
		p.writeOverride(&leading[i], s.getView().Name(leading[i].Zone))
	}
	if rest := overrides[len(leading):]; len(rest) > 0 {
		counts := PolicyCounts{}
		for i := range rest {
			counts.Add(rest[i].Taken.Policy, &rest[i].Taken.Action)
		}
		p.writePolicyCounts(" Elsewhere, in place of what was recommended: ", counts)
	}
	p.writeReason(&leading[len(leading)-1])
	return p.takeText()
}

func (p *explanationBuilder) writeReason(r *ReviewerOverride) {
	if r.Reason != "" {
		p.write(" Reason: ", r.Reason)
	}
}

func (p *explanationBuilder) writeOverride(r *ReviewerOverride, zone string) {
	who := "A reviewer"
	switch {
	case r.Standing:
		who = "A reviewer's standing answer"
	case r.Late:
		who = "The deadline"
	}
	verb := " overrode "
	if r.Action == Reject {
		verb = " rejected "
	}
	p.write(who, verb, FormatPolicies(r.Recommended, &r.Proposed), " in ", zone, ", so the policy is ", describeAction(p.currency, r.Taken.Policy, &r.Taken.Action))
	if r.Taken.NoEffect != "" {
		p.write(", which has no effect: ", r.Taken.NoEffect)
	}
	p.write(".")
}
