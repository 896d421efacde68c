package htmlreport

import (
	"io"
	"slices"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/zones"
)

var runTemplate = layout("templates/run.html", "templates/decisions.html", "templates/drawings.html", "templates/map.html", "templates/groups.html")

// runPage is all that the template of a run shows.
type runPage struct {
	frame
	ID     string
	Setup  *agent.Setup
	Totals *agent.Totals
	// Lineage is empty unless the run is a fork.
	Lineage string
	Builds  []string

	Verdict, Notice, ScoreDefinition string
	Headline                         []figure
	Ledgers                          []ledger

	Time      timeAxis
	Charts    []*chart
	Marks     []mark
	MoreMarks int
	Heat      *heatMap
	Map       *runMap
	Worst     []zoneRow
	Groups    *groupSection

	Uses      []policyUse
	Decisions *casebook

	Changed []assumption
	// Usual are the other settings, in two columns.
	Usual [2][]assumption
}

type ledger struct {
	Title   string
	Figures []figure
}

// WriteRun writes the report of a run, finished or not, with any links above its title.
// It reads the cycles once, and writes nothing if the run's past cannot be read.
func WriteRun(w io.Writer, e *reports.Export, links ...Link) error {
	page, err := buildRunPage(e, links)
	if err != nil {
		return err
	}
	return render(w, runTemplate(), page)
}

func buildRunPage(e *reports.Export, links []Link) (*runPage, error) {
	state := e.Run.State
	city, totals := state.Setup.Scenario.City, new(state.Totals())
	history := reports.ListHistory(state.Setup, e.Decisions)
	market, err := zones.NewMarket(city, state.Setup.Seed, state.Setup.Replication)
	if err != nil {
		return nil, err
	}
	t, book := newTally(market, totals.Cycles), newCasebook(city, history)
	for cycle, err := range e.Cycles {
		if err != nil {
			return nil, err
		}
		if t.time.covers(cycle.Number) {
			t.add(cycle)
			book.add(cycle)
		}
	}
	book.close()
	if err := book.addAnswers(e, history); err != nil {
		return nil, err
	}
	if err := t.compare(e); err != nil {
		return nil, err
	}
	p := newRunPage(e.Run, totals, links)
	p.Verdict, p.Decisions = verdict(t.city.Currency, totals, &t.nothingTotals), book
	if totals.Cycles > 0 {
		p.addResults(t, slices.Concat(city.Conditions, state.Progress.Market.Added))
	}
	return p, nil
}

func newRunPage(run *agent.Run, totals *agent.Totals, links []Link) *runPage {
	setup := run.State.Setup
	city := setup.Scenario.City
	facts := []string{reports.Extent(setup.Scenario), "Strategy: " + setup.Strategy.String(), "Run " + run.Run}
	if city.Clock.Date != "" {
		facts = slices.Insert(facts, 0, formatDateRange(city))
	}
	changed, usual := assumptions(city)
	half := (len(usual) + 1) / 2
	return &runPage{
		Kicker: "Run report", Title: setup.Scenario.Name, Facts: facts, Links: links,
		ID: run.Run, Setup: setup, Totals: totals, Notice: notice(run, totals.Cycles),
		Lineage: reports.DescribeLineage(setup), Builds: reports.DescribeBuilds(run.State),
		ScoreDefinition: reports.DescribeCityScore(city),
		Changed:         changed, Usual: [2][]assumption{usual[:half], usual[half:]},
	}
}

// notice says why a run's figures are not those of its whole scenario.
func notice(run *agent.Run, cycles int) string {
	progress := " after " + numeral.Whole(cycles) + " of " + numeral.Count(run.State.Setup.Scenario.City.Cycles, "cycle")
	switch run.Status {
	case graph.Finished:
		return ""
	case graph.Aborted:
		return "This run was aborted" + progress + "."
	case graph.Paused:
		return "This run is paused" + progress + ", and waits for an answer: " + reports.ReplacePolicyKeys(run.Gate.Question.Question)
	}
	return "This run is not finished. It is shown" + progress + "."
}

func (p *runPage) addResults(t *tally, conditions []zones.Condition) {
	run, nothing := p.Totals, &t.nothingTotals
	p.Headline = listHeadlineFigures(t.city.Currency, run, nothing)
	p.Ledgers = listLedgers(t.city.Currency, run, nothing)
	p.Groups = newRunGroupSection(t.city, run, nothing)
	p.Time = t.time
	p.Marks, p.MoreMarks = markConditions(t.city, conditions, t.time)
	p.Charts = t.timeline.charts(t.city.Currency, t.nothing, t.time, p.Marks)
	p.Heat, p.Map, p.Worst = t.buildHeatMap(run), t.mapTotals.buildMap(p.Setup.Scenario), t.worstZones(run)
	for _, policy := range policies.All() {
		if times := t.uses[policy]; times > 0 {
			p.Uses = append(p.Uses, policyUse{policy.Label(), times})
		}
	}
}
