package ui

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/internal/accounts"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/reports"
	"zonebalance/reports/htmlreport"
	"zonebalance/review/internal/service"
	"zonebalance/zones"
)

// mostRows is the most zones that get a row of a form. It keeps a page of the largest
// city usable, and its form within the number of fields that net/url reads.
const mostRows = 500

// gatePage is all that the page of a gate shows.
type gatePage struct {
	frame
	*service.Case
	Question *agent.Gate
	city     *zones.City

	// Form is what has been typed, and Problem why it was not taken.
	Form    form
	Problem string
	// IsRestored reports that Form was typed before the reviewer signed in again.
	IsRestored bool
	// Previous is the reviewer's answer that led here, if they have just given it.
	Previous *agent.Decision
	// Asked is the name of a zone whose details were asked for.
	Asked   string
	Preview *preview
	// ConditionPreview is set while the submitted conditions await confirmation.
	ConditionPreview *conditionPreview
}

func (p *app) gate(w http.ResponseWriter, r *http.Request, who accounts.Reviewer) error {
	g, err := p.openCase(r, who)
	if err != nil {
		return err
	}
	if after := r.URL.Query().Get("after"); after != "" && after != g.Gate.ID {
		if earlier, err := p.service.Gate(r.Context(), who, g.Run.Run, after); err == nil && !earlier.Open {
			g.Previous = &earlier.Decisions[len(earlier.Decisions)-1]
		}
	}
	return render(w, http.StatusOK, "gate", g)
}

// openCase returns the page of the gate that a request names, with its form as it starts.
func (p *app) openCase(r *http.Request, who accounts.Reviewer) (*gatePage, error) {
	c, err := p.service.Gate(r.Context(), who, r.PathValue("run"), r.PathValue("gate"))
	if err != nil {
		return nil, err
	}
	g := &gatePage{Case: c, Question: &c.Gate.Question, city: c.Run.State.Setup.Scenario.City, Asked: r.URL.Query().Get("zone")}
	g.frame = frame{Title: g.Headline(), Who: who, Section: "inbox", Source: gateURL(c.Run.Run, c.Gate.ID)}
	if c.Open {
		g.Question = &reports.FormatOpenGate(c.Run).Question
	} else {
		g.Title = "Decided: " + g.Title
	}
	g.Form = g.untouched()
	return g, nil
}

// untouched returns the form before anything is typed: empty, but for a model's reading.
func (g *gatePage) untouched() form {
	f := form{url.Values{}}
	if note := g.Note(); note != nil {
		for i, claim := range note.Claims {
			f.setCondition(i, g.city, claim.Condition)
		}
	}
	return f
}

// Headline says what is wrong, or what is asked.
func (g *gatePage) Headline() string {
	switch q := g.Question; {
	case q.Kind == agent.DataEdit:
		return "Do these counts match the street?"
	case q.Kind == agent.NoteGate:
		return "What does this note mean?"
	case q.Kind == agent.Debug:
		return fmt.Sprintf("Stopped for debugging in cycle %d", q.Cycle)
	case len(q.Zones) == 1:
		return q.Zones[0].FormatSubject() + " has " + crowd(&q.Zones[0])
	case q.AtRisk() == 0:
		return fmt.Sprintf("%d zones need approval", len(q.Zones))
	default:
		return fmt.Sprintf("%s without a driver in %d zones", numeral.Count(q.AtRisk(), "rider"), len(q.Zones))
	}
}

// DescribeCycle returns the gate's cycle and time, with the day if the run has several.
func (g *gatePage) DescribeCycle() string { return htmlreport.DescribeCycle(g.city, g.Question.Cycle) }

func crowd(z *agent.GateZone) string {
	return numeral.Count(z.Riders, "rider") + " for " + numeral.Count(z.Drivers, "driver")
}

// Answering reports whether the reviewer is shown forms and buttons.
func (g *gatePage) Answering() bool { return g.Open && g.Who.CanAnswer() }

// Signed reports whether the reviewer's signature is on the proposal.
func (g *gatePage) Signed() bool {
	return slices.ContainsFunc(g.Question.Signatures, func(s agent.Signature) bool { return strings.EqualFold(s.By, g.Who.Name) })
}

// ListFilledRoles returns, by signer name, the role that each signature fills.
func (g *gatePage) ListFilledRoles() map[string]string {
	return reports.ListFilledRoles(g.Run.State.Setup.Scenario, g.Gate)
}

// Decided returns the decision that closed the gate, or nil.
func (g *gatePage) Decided() *agent.Decision {
	if g.Open {
		return nil
	}
	return &g.Decisions[len(g.Decisions)-1]
}

// Partial returns the decisions that left the gate open.
func (g *gatePage) Partial() []agent.Decision {
	return slices.DeleteFunc(slices.Clone(g.Decisions), func(d agent.Decision) bool { return d.Verdict != graph.StillOpen })
}

// deadline is what happens next to a gate that nobody answers.
type deadline struct {
	What string
	At   time.Time
}

// Deadline returns the gate's, or nil.
func (g *gatePage) Deadline() *deadline {
	due, set := agent.Due(g.Gate), g.Question.Deadline
	switch {
	case due.IsZero() || !g.Open:
		return nil
	case set.EscalateAfter > 0 && !g.Question.Escalated:
		return &deadline{"escalates to " + set.EscalateTo, due}
	default:
		return &deadline{"is rejected", due}
	}
}

// Note returns the note in question, or nil at another kind of gate.
func (g *gatePage) Note() *agent.Note {
	if g.Question.Kind != agent.NoteGate {
		return nil
	}
	return &g.Question.Notes[len(g.Question.Notes)-1]
}

// Describe says what a condition does.
func (g *gatePage) Describe(condition zones.Condition) string {
	return g.city.Labelled(condition)
}

// Rows returns the zones that get a row of a table: all of them, or the worst.
func (g *gatePage) Rows() []agent.GateZone {
	rows := g.Question.Zones
	if len(rows) > mostRows {
		rows = slices.SortedStableFunc(slices.Values(rows), func(a, b agent.GateZone) int { return b.Short() - a.Short() })
	}
	return first(rows, mostRows)
}

// Unlisted counts the zones that get no row.
func (g *gatePage) Unlisted() int { return max(len(g.Question.Zones)-mostRows, 0) }
