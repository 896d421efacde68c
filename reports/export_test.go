package reports_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zonebalance/agent"
	"zonebalance/experiments"
	"zonebalance/policies"
	"zonebalance/reports"
	"zonebalance/reports/internal/reportstest"
	"zonebalance/reports/markdown"
	"zonebalance/reports/spreadsheet"
	"zonebalance/zones"
)

var awkward = []string{"<img src=x onerror=alert(1)>", "=SUM(A1)", "a|b"}

// exportOf finishes a run whose zones, reviewer and reason have awkward names.
func exportOf(t *testing.T) *reports.Export {
	t.Helper()
	scenario := reportstest.NewScenario(t, len(awkward), 4, 40)
	for i, name := range awkward {
		scenario.City.Zones[i].Name = name
	}
	run, cycles := reportstest.RunToEnd(t, scenario)
	var decision agent.Decision
	decision.By, decision.Answer.Action, decision.Answer.Reason = "@boss", agent.Reject, "[x](y) | =1+1"
	decision.Shown.Question.Cycle = 2
	return &reports.Export{
		Run: run, Cycles: reportstest.StreamCycles(cycles), Decisions: []agent.Decision{decision},
		Automatic: func(yield func(*agent.AutomaticAnswer, error) bool) {
			_ = yield(&agent.AutomaticAnswer{Cycle: 1, By: "early"}, nil) && yield(&agent.AutomaticAnswer{Cycle: 3, By: "late", Standing: true}, nil)
		},
		Baseline: func(func(int, []zones.Outcome)) (agent.Totals, error) { return run.State.Baseline(t.Context(), nil) },
	}
}

func exported[T any](t *testing.T, write func(io.Writer, T) error, value T) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, value); err != nil {
		t.Fatal(err)
	}
	return &file
}

// sheetsOf reads a workbook's values by sheet, and fails if any is a formula.
func sheetsOf(t *testing.T, file io.Reader) map[string][][]string {
	t.Helper()
	book, err := excelize.OpenReader(file, excelize.Options{RawCellValue: true})
	if err != nil {
		t.Fatal(err)
	}
	sheets := map[string][][]string{}
	for _, name := range book.GetSheetList() {
		sheets[name], _ = book.GetRows(name, excelize.Options{RawCellValue: true})
		for r, row := range sheets[name] {
			for c := range row {
				at, _ := excelize.CoordinatesToCellName(c+1, r+1)
				if formula, _ := book.GetCellFormula(name, at); formula != "" {
					t.Errorf("%s!%s is the formula %s", name, at, formula)
				}
			}
		}
		if panes, _ := book.GetPanes(name); !panes.Freeze {
			t.Errorf("the header of %s is not frozen", name)
		}
	}
	return sheets
}

func columnOf(rows [][]string, name string) (cells []string) {
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func wantSum(t *testing.T, cells []string, want float64) {
	t.Helper()
	sum := 0.0
	for _, cell := range cells {
		x, _ := strconv.ParseFloat(cell, 64)
		sum += x
	}
	if math.Abs(sum-want) > 1e-6 || want == 0 {
		t.Errorf("%q sum to %v, want %v", cells, sum, want)
	}
}

func TestRunCSVAddsUpAndKeepsText(t *testing.T) {
	e := exportOf(t)
	rows, err := csv.NewReader(exported(t, spreadsheet.WriteRunCSV, e)).ReadAll()
	if err != nil || len(rows) != 1+3*4 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	wantSum(t, columnOf(rows, "profit"), e.Run.State.Totals().Profit.Dollars())
	wantSum(t, columnOf(rows, "served"), float64(e.Run.State.Totals().Served))
	if got := columnOf(rows, "zone")[:3]; !slices.Equal(got, []string{awkward[0], "'=SUM(A1)", "a|b"}) {
		t.Errorf("zones %q", got)
	}
}

func TestRunWorkbookAddsUpAndKeepsText(t *testing.T) {
	e := exportOf(t)
	sheets := sheetsOf(t, exported(t, spreadsheet.WriteRunWorkbook, e))
	totals := e.Run.State.Totals()
	baseline, _ := e.Baseline(nil)
	wantSum(t, columnOf(sheets["Cycles"], "profit"), totals.Profit.Dollars())
	wantSum(t, columnOf(sheets["Summary"][1:], "difference")[:1], (totals.Score - baseline.Score).Dollars())
	wantSum(t, columnOf(sheets["Candidates"], "taken"), 3*4)
	if got := columnOf(sheets["Cycles"], "zone")[:3]; !slices.Equal(got, awkward) {
		t.Errorf("zones %q", got)
	}
	if got := columnOf(sheets["Decisions"], "reviewer"); !slices.Equal(got, []string{"early", "@boss", "late"}) {
		t.Errorf("reviewers %q", got)
	}
}

func TestRunMarkdownKeepsText(t *testing.T) {
	text := exported(t, markdown.WriteRun, exportOf(t)).String()
	reportstest.AssertContains(t, text, `| &lt;img src=x onerror=alert(1)\> |`, "| =SUM(A1) |", `| a\|b |`, `| \[x\](y) \| =1+1 |`, "| do_nothing |")
	if strings.Contains(text, "<") {
		t.Errorf("HTML in:\n%s", text)
	}
}

func TestHugeWorkbookIsRefusedUnread(t *testing.T) {
	e := exportOf(t)
	e.Run.State.Progress.Totals.Cycles, e.Cycles, e.Baseline = 2_000_000, nil, nil
	if err := spreadsheet.WriteRunWorkbook(io.Discard, e); !errors.Is(err, spreadsheet.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestExportsFailWithTheirCycles(t *testing.T) {
	e, broken := exportOf(t), errors.New("unreadable")
	e.Cycles = func(yield func(*agent.Cycle, error) bool) { yield(nil, broken) }
	for _, write := range []func(io.Writer, *reports.Export) error{spreadsheet.WriteRunCSV, spreadsheet.WriteRunWorkbook, markdown.WriteRun} {
		if err := write(io.Discard, e); !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	}
}

func plannedStudy(t *testing.T) *reports.Study {
	t.Helper()
	design := experiments.Design{Scenario: reportstest.NewScenario(t, 2, 3, 40), Replications: 3, Plan: true, Baseline: 1, Entrants: []experiments.Entrant{
		{Spec: policies.Spec{Name: policies.Agent}}, {Spec: policies.Spec{Name: string(policies.DoNothing)}},
	}}
	c, err := experiments.Compare(t.Context(), &design, experiments.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c.Scenario = awkward[0]
	return &reports.Study{Points: []experiments.Point{{Source: awkward[1], Comparison: c}}}
}

func TestStudyExportsKeepFiguresAndText(t *testing.T) {
	study := plannedStudy(t)
	sheets := sheetsOf(t, exported(t, spreadsheet.WriteStudyWorkbook, study))
	wantSum(t, columnOf(sheets["Replications"], "served")[:3], 3*study.Points[0].Strategies[0].Means[experiments.Served].Mean)
	if got := columnOf(sheets["Plan"], "scenario")[0]; got != awkward[1] {
		t.Errorf("scenario %q", got)
	}
	reportstest.AssertContains(t, exported(t, markdown.WriteStudy, study).String(), "# &lt;img", "## Plan of agent", "| baseline |")
}

func TestEveryColumnIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../docs/reports.md")
	if err != nil {
		t.Fatal(err)
	}
	run, study := exported(t, spreadsheet.WriteRunWorkbook, exportOf(t)), exported(t, spreadsheet.WriteStudyWorkbook, plannedStudy(t))
	sweep := exported(t, spreadsheet.WriteStudyWorkbook, newBudgetStudy(t, []float64{0, 0, 0}, []float64{9, 10, 11}))
	for _, c := range slices.Concat(sheetsOf(t, run)["Columns"][1:], sheetsOf(t, study)["Columns"][1:], sheetsOf(t, sweep)["Columns"][1:]) {
		if slices.Contains([]string{"scenario", "incentive_budget", "strategy"}, c[1]) { // documented once, for all sheets
			continue
		}
		_, section, _ := strings.Cut(string(manual), "\n### "+c[0]+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		// An interval's columns may be documented as suffixes of the column that they belong to.
		baseName, suffix, _ := strings.CutLast(c[1], "_")
		hasSuffixEntry := strings.Contains(section, "`"+baseName+"`") && strings.Contains(section, "`_"+suffix+"`")
		if !strings.Contains(section, "`"+c[1]+"`") && !hasSuffixEntry {
			t.Errorf("the section on %s lacks the column %s", c[0], c[1])
		}
		if c[3] == "" {
			t.Errorf("the sheet Columns has no definition of %s in %s", c[1], c[0])
		}
	}
}

func TestVerdictNamesARealLeadBehindANoisyOne(t *testing.T) {
	study := plannedStudy(t)
	c := study.Points[0].Comparison
	steady := c.Strategies[0]
	steady.Spec, steady.Differences = policies.Spec{Name: string(policies.DriverBonus)}, new(*steady.Differences)
	steady.Means[experiments.Score].Mean--
	steady.Differences[experiments.Score].Verdict, c.Strategies[0].Differences[experiments.Score].Verdict = experiments.Higher, experiments.Noise
	c.Strategies = append(c.Strategies, steady)
	reportstest.AssertContains(t, study.Synopsis().Verdicts[0], "Too few replications to tell do_nothing from its best rival, agent", "is real for driver_bonus.")
}
