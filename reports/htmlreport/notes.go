package htmlreport

import (
	"slices"

	"zonebalance/agent"
	"zonebalance/zones"
)

// noteReading is an operator's note beside what was made of it.
type noteReading struct {
	When, Text, Outcome string
	Readings            []string
	// By is who settled it, if anyone had to be asked.
	By    string
	cycle int
	asked bool
}

func (b *casebook) addNotes(c *agent.Cycle) {
	for i := range c.Notes {
		if len(b.Notes) == mostNotes {
			b.MoreNotes++
			continue
		}
		note := &c.Notes[i]
		b.Notes = append(b.Notes, noteReading{
			cycle: c.Number, When: DescribeCycle(b.city, c.Number), Text: note.Text,
			Readings: readings(b.city, note), Outcome: settlement(b.city, note), asked: note.Settlement != agent.Applied,
		})
	}
}

func readings(city *zones.City, note *agent.Note) []string {
	switch {
	case !note.Read:
		return []string{"No model read it."}
	case len(note.Claims) == 0:
		return []string{"Nothing that changes the market."}
	}
	texts := make([]string, len(note.Claims))
	for i, claim := range note.Claims {
		texts[i] = city.Labelled(claim.Condition) + ", from “" + claim.Quote + "”."
	}
	return texts
}

func settlement(city *zones.City, note *agent.Note) string {
	switch note.Settlement {
	case agent.Applied:
		return "Applied as the model read it."
	case agent.Dismissed:
		return "Dismissed. It was in doubt because " + note.Doubt + "."
	}
	if len(note.Conditions) == 0 {
		return "Confirmed, with no effect on the market."
	}
	effects := make([]string, len(note.Conditions))
	for i, condition := range note.Conditions {
		effects[i] = city.Labelled(condition)
	}
	return "Confirmed as: " + listed(effects) + "."
}

// creditNote gives the answer at a note gate to the cycle's first note that lacks one.
func (b *casebook) creditNote(kind agent.Kind, cycle int, by string) {
	if kind != agent.NoteGate {
		return
	}
	if i := slices.IndexFunc(b.Notes, func(n noteReading) bool { return n.cycle == cycle && n.asked && n.By == "" }); i >= 0 {
		b.Notes[i].By = by
	}
}
