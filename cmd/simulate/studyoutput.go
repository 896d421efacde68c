package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"zonebalance/cmd/simulate/internal/cli"
	"zonebalance/experiments"
	"zonebalance/reports"
	"zonebalance/reports/jsonreport"
	"zonebalance/reports/spreadsheet"
	"zonebalance/reports/terminal"
)

// studyOutput is where the progress and the result of an experiment go.
type studyOutput struct {
	*app
	output   string
	form     reportForm
	progress cli.Progress
	// metric, reference and sheet are the values of the flags of those names.
	metric, reference, sheet string
}

// studyFrame is all that it takes to present an experiment, but for its points.
type studyFrame struct {
	// Name is the command's.
	Name string `cbor:"Name"`
	// Fixed counts the grid's first axes, which are those of --set.
	Fixed int           `cbor:"Fixed"`
	Study reports.Study `cbor:"Study"`
}

func (o *studyOutput) addFlags(flags *pflag.FlagSet) {
	o.progress.Unit = "replications"
	flags.StringVar(&o.metric, "metric", "", "`NAME` of the primary metric: it leads the verdict, and only its differences are corrected")
	flags.StringVarP(&o.output, "output", "o", "", "`FILE` to write: "+reportExtensions)
	flags.Var(oneOf(&o.format, "table", "json", "csv"), "format", "what to print")
	sheets := reports.ListStudySheets()
	flags.Var(oneOf(&o.sheet, sheets...), "sheet", "`NAME` of the sheet that CSV has: "+strings.Join(sheets, ", ")+" (default replications)")
	flags.BoolVar(&o.all, "all", false, "print every difference, point and row of a plan")
}

func (o *studyOutput) addReferenceFlag(flags *pflag.FlagSet) {
	flags.StringVar(&o.reference, "reference", "", "`KEY=VALUE,...` of the point that the others are compared with (default the first)")
}

// checkAnalysis validates --reference and --sheet for a sweep of sources over axes, before the work.
func (o *studyOutput) checkAnalysis(sources []string, axes []experiments.Axis) error {
	switch {
	case (o.sheet == "budget" || o.sheet == "spend") && !experiments.VariesBudget(axes):
		return cli.Usagef("--sheet %s needs a sweep with --vary incentive_budget=V1,V2", o.sheet)
	case o.sheet == "points" && len(sources)*experiments.CountCombinations(axes) == 1:
		return cli.Usagef("--sheet points needs a sweep of at least two points")
	}
	_, err := experiments.ParseReference(o.reference, sources, axes)
	return err
}

// applyAnalysisFlags sets the analysis of study from the flags, which replace those that a queued study was submitted with.
func (o *studyOutput) applyAnalysisFlags(study *reports.Study) {
	study.Sheet = o.sheet
	if o.metric != "" && o.metric != study.Metric {
		study.Metric = o.metric
		study.Command += " " + quote("--metric", o.metric)
	}
	if o.reference != "" && o.reference != study.Reference {
		study.Reference = o.reference
		study.Command += " " + quote("--reference", o.reference)
	}
}

// check refuses an unknown metric, or a file that could not be written, before the work that would be lost.
func (o *studyOutput) check() (err error) {
	if o.sheet != "" && o.format != "csv" && !strings.EqualFold(filepath.Ext(o.output), ".csv") {
		return cli.Usagef("--sheet needs --format csv or -o FILE.csv")
	}
	if o.flags.Changed("metric") {
		if _, err := experiments.ParseMetric(o.metric); err != nil {
			return err
		}
	}
	if o.flags.Changed("output") {
		o.form, err = o.reportForm(o.output)
	}
	return err
}

// deliver prints and saves a result.
func (o *studyOutput) deliver(frame studyFrame, points []experiments.Point) error {
	for i := range points {
		points[i].Values = points[i].Values[frame.Fixed:]
	}
	study := &frame.Study
	study.Points = points
	o.applyAnalysisFlags(study)
	if err := study.Analyze(); err != nil {
		return err
	}
	var unsaved error
	if o.output != "" {
		unsaved = replaceFile(o.output, func(w io.Writer) error { return o.form.study(w, study) })
	}
	unprinted := o.print(study, frame.Name)
	if o.output != "" && unsaved == nil {
		fmt.Fprintln(os.Stderr, "Wrote "+reports.Clean(o.output)+".") // standard output is the result alone
	}
	return errors.Join(unsaved, unprinted)
}

func (o *studyOutput) print(study *reports.Study, command string) error {
	json, table := jsonreport.WriteSweep, (*terminal.Printer).Sweep
	if command == "compare" {
		json, table = jsonreport.WriteComparison, (*terminal.Printer).Comparison
	}
	switch o.format {
	case "json":
		return json(os.Stdout, study)
	case "csv":
		return spreadsheet.WriteStudyCSV(os.Stdout, study)
	}
	screen := o.screen()
	table(screen, study)
	return screen.Flush()
}
