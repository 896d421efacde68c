package htmlreport

import (
	"cmp"
	"maps"
	"slices"

	"zonebalance/agent"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/zones"
)

// How much of a run's decisions a page holds. A cycle in which a person answered
// is always listed.
const (
	mostUnanswered = 24  // other cycles listed
	mostDetailed   = 60  // cycles with their candidates
	mostExplained  = 300 // cycles with their explanation
	mostUnfolded   = 3   // cycles whose first candidates are in view, if no person answered them
	zonesPerCycle  = 3
	mostNotes      = 60
)

// decision is what was decided in one cycle.
type decision struct {
	cycle int
	// short are the riders without a driver in the zones that were decided on.
	short int

	When        string
	Unfinished  bool
	Explanation agent.Explanation
	// Paragraphs are the result of [SplitExplanation].
	Paragraphs []string
	Answers    []answer
	Rulings    string
	// Zones are the most pressed, and MoreZones counts the rest.
	Zones     []zoneDecision
	MoreZones int
	ByPerson  bool
	Unfolded  bool
}

type zoneDecision struct {
	Name string
	agent.ZoneStatus
	Taken      string
	Candidates candidates
}

// casebook picks the decisions and notes to show as the cycles go by.
type casebook struct {
	city *zones.City
	// answered are the cycles with a person's answer. others are the weightiest of
	// the rest so far, in that order.
	answered map[int]*decision
	others   []*decision

	Listed []*decision
	// Cycles counts those in which anything was decided.
	Cycles int
	// AnswerCounts is keyed by source. InheritedCount is the number of those answers that a fork inherited.
	AnswerCounts   map[string]int
	InheritedCount int
	Notes          []noteReading
	MoreNotes      int
}

func newCasebook(city *zones.City, history []reports.HistoryEntry) *casebook {
	b := &casebook{city: city, answered: map[int]*decision{}, AnswerCounts: map[string]int{}}
	for _, entry := range history {
		if entry.Source == reports.SourcePerson {
			gate := &entry.Shown.Question
			b.answered[gate.Cycle] = b.asShown(gate)
		}
	}
	return b
}

// asShown stands in for a cycle's record, which it has only once it is finished.
func (b *casebook) asShown(gate *agent.Gate) *decision {
	d := &decision{cycle: gate.Cycle, When: DescribeCycle(b.city, gate.Cycle), Unfinished: true, ByPerson: true}
	if gate.Kind == agent.Approval {
		d.Explanation, d.short, d.MoreZones = gate.Explanation, gate.AtRisk(), max(len(gate.Zones)-zonesPerCycle, 0)
		for _, z := range first(gate.Zones, zonesPerCycle) {
			d.Zones = append(d.Zones, zoneDecision{z.FormatSubject(), z.ZoneStatus, WithLevel(b.city.Currency, z.Recommended, &z.Action), newCandidates(b.city.Currency, &z, nil)})
		}
	}
	return d
}

func (b *casebook) add(c *agent.Cycle) {
	b.addNotes(c)
	decided, short := decidedZones(c)
	if b.answered[c.Number] != nil {
		b.Cycles++
		b.answered[c.Number] = b.recorded(c, decided, short)
		b.answered[c.Number].ByPerson = true
		return
	}
	if len(decided) == 0 {
		return
	}
	b.Cycles++
	rank, _ := slices.BinarySearchFunc(b.others, &decision{cycle: c.Number, short: short}, byWeight)
	if rank < mostUnanswered {
		b.others = first(slices.Insert(b.others, rank, b.recorded(c, decided, short)), mostUnanswered)
	}
}

func byWeight(a, b *decision) int { return cmp.Or(b.short-a.short, a.cycle-b.cycle) }

// decidedZones returns the zones that were critical or in which something was done.
func decidedZones(c *agent.Cycle) (decided []int, short int) {
	for zone := range c.Zones {
		if z := &c.Zones[zone]; z.Policy != policies.DoNothing || z.Severity == zones.Critical || c.FindOverride(zone) != nil {
			decided, short = append(decided, zone), short+reports.CountUnmatchedRiders(z)
		}
	}
	return decided, short
}

func (b *casebook) recorded(c *agent.Cycle, decided []int, short int) *decision {
	d := &decision{
		cycle: c.Number, short: short, When: DescribeCycle(b.city, c.Number), Explanation: c.Explanation,
		Rulings: describeRulings(b.city, c), MoreZones: max(len(decided)-zonesPerCycle, 0),
	}
	urgency := func(zone int) int {
		if c.FindOverride(zone) != nil {
			return int(zones.Critical) + 1
		}
		return int(c.Zones[zone].Severity)
	}
	slices.SortStableFunc(decided, func(i, j int) int {
		return cmp.Or(urgency(j)-urgency(i), reports.CountUnmatchedRiders(&c.Zones[j])-reports.CountUnmatchedRiders(&c.Zones[i]))
	})
	for _, zone := range first(decided, zonesPerCycle) {
		z := &c.Zones[zone]
		proposed := agent.GateZone{Name: b.city.Zones[zone].Name, Recommended: z.Policy, Action: z.Action, Evaluations: z.Evaluations, Contributions: z.Contributions}
		override := c.FindOverride(zone)
		if override != nil {
			proposed.Recommended, proposed.Action = override.Recommended, override.Proposed
		}
		table := newCandidates(b.city.Currency, &proposed, c.Expected(zone))
		d.Zones = append(d.Zones, zoneDecision{proposed.FormatSubject(), z.ZoneStatus, WithLevel(b.city.Currency, z.Policy, &z.Action), table})
	}
	return d
}

// close settles what is listed, in order of time, and how fully.
func (b *casebook) close() {
	b.Listed = append(slices.SortedFunc(maps.Values(b.answered), byWeight), b.others...)
	for rank, d := range b.Listed {
		d.Unfolded = d.ByPerson || rank < mostUnfolded
		if d.ByPerson && rank >= mostDetailed {
			d.Zones, d.MoreZones = nil, 0
		}
		if d.ByPerson && rank >= mostExplained {
			d.Explanation = agent.Explanation{}
		}
		d.Paragraphs = SplitExplanation(b.city, d.Explanation)
		if d.Unfinished {
			b.Cycles++
		}
	}
	slices.SortFunc(b.Listed, func(a, b *decision) int { return a.cycle - b.cycle })
}

// Omitted counts the cycles with a decision that are not listed.
func (b *casebook) Omitted() int { return b.Cycles - len(b.Listed) }

// Abridged counts the cycles that are listed without their candidates.
func (b *casebook) Abridged() int { return max(len(b.answered)-mostDetailed, 0) }

// Unexplained counts the cycles that are listed without their explanation.
func (b *casebook) Unexplained() int { return max(len(b.answered)-mostExplained, 0) }
