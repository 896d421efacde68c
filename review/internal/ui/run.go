package ui

import (
	"net/http"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/agent/store"
	"zonebalance/internal/accounts"
	"zonebalance/reports"
	"zonebalance/reports/htmlreport"
	"zonebalance/review/internal/httputil"
)

const htmlType = "text/html; charset=utf-8"

// runPage is the data of the template run.html.
type runPage struct {
	frame
	Summary store.RunSummary
	Report  *htmlreport.Fragment
	// OpenGate is nil unless the run is paused.
	OpenGate                    *agent.OpenGate
	Gates                       []answeredGate
	ReportFormats, AuditFormats []httputil.Format
}

// answeredGate is a gate with at least one decision.
type answeredGate struct {
	URL      string
	Question *agent.Gate
	// Time is the time of the gate's cycle, with the day if the run has several.
	Time   string
	IsOpen bool
	// InheritedFrom is the ancestor that has the gate, or "" for the run's own.
	InheritedFrom string
	Entries       []reports.HistoryEntry
}

func (p *app) showRun(w http.ResponseWriter, r *http.Request, who accounts.Reviewer) error {
	export, err := p.service.Export(r.Context(), who, r.PathValue("run"))
	if err != nil {
		return err
	}
	summary, err := p.service.GetRunSummary(r.Context(), who, export.Run.Run)
	if err != nil {
		return err
	}
	report, err := htmlreport.RenderRunFragment(export)
	if err != nil {
		return err
	}
	return render(w, http.StatusOK, "run", &runPage{
		Title: report.Title + " · Run " + summary.ID, Who: who, Section: "runs",
		Summary: summary, Report: report, OpenGate: export.Run.Gate, Gates: listAnsweredGates(export),
		ReportFormats: httputil.Reports(), AuditFormats: httputil.Audits(),
	})
}

// listAnsweredGates groups the run's decisions, inherited ones included, by gate, oldest first.
func listAnsweredGates(export *reports.Export) (gates []answeredGate) {
	for _, entry := range reports.ListHistory(export.Run.State.Setup, export.Decisions) {
		owner := export.Run.Run
		if entry.InheritedFrom != "" {
			owner = entry.InheritedFrom
		}
		url := gateURL(owner, entry.Shown.ID)
		if len(gates) == 0 || gates[len(gates)-1].URL != url {
			question := &entry.Shown.Question
			cycleTime := htmlreport.FormatCycleTime(export.Run.State.Setup.Scenario.City, question.Cycle)
			gates = append(gates, answeredGate{URL: url, Question: question, Time: cycleTime, InheritedFrom: entry.InheritedFrom})
		}
		gate := &gates[len(gates)-1]
		gate.Entries, gate.IsOpen = append(gate.Entries, entry), entry.Verdict == graph.StillOpen
	}
	return gates
}

// newDownloadHandler returns a handler that sends a run in the one of formats that the path names.
func (p *app) newDownloadHandler(formats []httputil.Format) httputil.Handler {
	return func(w http.ResponseWriter, r *http.Request, who accounts.Reviewer) error {
		export, err := p.service.Export(r.Context(), who, r.PathValue("run"))
		if err != nil {
			return err
		}
		return httputil.Download(w, export, formats, r.PathValue("format"))
	}
}
