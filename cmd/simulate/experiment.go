package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"zonebalance/cmd/simulate/internal/cli"
	"zonebalance/experiments"
	"zonebalance/internal/buildinfo"
	"zonebalance/reports"
)

// experiment is what compare and sweep have in common. A comparison is a sweep of one point.
type experiment struct {
	studyOutput
	design                experiments.Design
	notes                 experiments.NoteReader
	strategies, set, vary []string
	baseline, forecast    string
	groups                groupFlags
	workers               int
	queued, detach        bool
}

func (a *app) newExperiment(flags *pflag.FlagSet, strategies []string) *experiment {
	e := &experiment{app: a, design: experiments.Design{Reviewer: experiments.Approving, Version: buildinfo.Name()}}
	flags.SortFlags = false
	flags.StringSliceVar(&e.strategies, "strategies", strategies, "`A,B` to compare, or all; a parameter is given as fixed_surge:surge=1.8")
	flags.Lookup("strategies").DefValue = strings.Join(strategies, ", ") // help wraps only at spaces
	flags.StringVar(&e.baseline, "baseline", "", "`NAME` that the others are held against (default do_nothing, or else the first)")
	flags.IntVar(&e.design.Replications, "replications", experiments.DefaultReplications, "`N` runs of each strategy")
	flags.Uint64Var(&e.design.Seed, "seed", 0, "`N` that decides the random draws (default the scenario's)")
	flags.IntVar(&e.workers, "workers", 0, "`N` cores to use (default all); the result is the same")
	flags.BoolVar(&e.design.Bound, "bound", false, "give the perfect-foresight bound on profit")
	flags.BoolVar(&e.design.Plan, "plan", false, "give each strategy's plan, by zone and time")
	flags.Var(oneOf(&e.design.Reviewer, experiments.Approving, experiments.Rejecting), "reviewer", "how approval gates are answered")
	flags.StringArrayVar(&e.set, "set", nil, "`KEY=VALUE` to change in the scenario; may be repeated")
	addForecastFlag(flags, &e.forecast)
	e.groups.addFlags(flags)
	e.addFlags(flags)
	flags.BoolVar(&e.queued, "queue", false, "have workers do it, through a postgres:// store; the result is the same")
	flags.BoolVar(&e.detach, "detach", false, "with --queue, print the study's id and do not wait")
	a.noteFlags(flags, &e.notes.Skip)
	a.programs.addFlags(flags)
	return e
}

// conduct runs a command's experiment on some scenarios, and prints and saves its result.
func (e *experiment) conduct(ctx context.Context, scenarios []string, command string) error {
	e.set = append(e.groups.listAssignments(), e.set...)
	grid, err := e.grid(scenarios)
	if err != nil {
		return err
	}
	if err := cmp.Or(e.check(), e.checkQueueFlags()); err != nil {
		return err
	}
	if err := e.checkAnalysis(grid.Scenarios, grid.Axes[len(e.set):]); err != nil {
		return err
	}
	if e.sheet == "plan" && !e.design.Plan {
		return cli.Usagef("--sheet plan needs --plan")
	}
	if e.queued {
		return e.submit(ctx, grid, command)
	}
	points, err := e.run(ctx, grid)
	if ctx.Err() != nil {
		return errors.New("interrupted; nothing was written")
	}
	if err != nil {
		return err
	}
	return e.deliver(e.frame(grid, command), points)
}

// commandLine returns the command as given, less the flags that cannot change its result.
func (e *experiment) commandLine(command string, scenarios []string) string {
	words := append([]string{"simulate", command}, scenarios...)
	e.flags.Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"output", "report", "force", "format", "sheet", "all", "workers", "store", "queue", "detach"}, flag.Name) {
			words = append(words, asTyped(flag)...)
		}
	})
	return quote(words...)
}

func (e *experiment) run(ctx context.Context, grid *experiments.Grid) ([]experiments.Point, error) {
	useCores(e.workers)
	defer e.progress.Start()()
	work, err := e.expandGrid(ctx, grid)
	if err != nil {
		return nil, err
	}
	points, err := work.Do(ctx, experiments.Options{Workers: e.workers, Progress: e.progress.Set})
	return points, e.programs.closePools(err)
}

// expandGrid returns the work of grid, or an error if a point would not measure --metric.
func (e *experiment) expandGrid(ctx context.Context, grid *experiments.Grid) (experiments.Work, error) {
	work, err := grid.Expand(ctx)
	if err != nil || e.metric == "" {
		return work, err
	}
	metric, err := experiments.ParseMetric(e.metric)
	if err != nil {
		return nil, err
	}
	return work, work.CheckMetric(ctx, metric)
}

// frame describes a grid whose notes have been read.
func (e *experiment) frame(grid *experiments.Grid, command string) studyFrame {
	fixed := len(e.set)
	study := reports.Study{
		Axes: grid.Axes[fixed:], Overrides: map[string]string{}, Programs: e.programs.commands, Notes: e.notes.Read,
		Command: e.commandLine(command, grid.Scenarios), Metric: e.metric, Reference: e.reference,
	}
	for _, axis := range grid.Axes[:fixed] {
		study.Overrides[axis.Key] = axis.Values[0]
	}
	return studyFrame{command, fixed, study}
}
