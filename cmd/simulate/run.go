package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"zonebalance/agent"
	"zonebalance/agent/store"
	"zonebalance/internal/accounts"
	"zonebalance/internal/buildinfo"
	"zonebalance/policies"
	"zonebalance/scenarios"
)

type runFlags struct {
	id, strategy string
	team         string
	forecast     string
	groups       groupFlags
	seed         uint64
	debug        bool
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Start a run of a scenario",
		Long: `Start a run of a scenario: a file, or the name of a built-in example.

On a terminal, a gate asks. Elsewhere the run pauses, prints the commands that
answer the gate, and exits 3.`,
		Example: `  simulate run airport
  simulate run city --auto-approve --seed 7 --format json`,
		Args: takes(aScenario),
	}
	var f runFlags
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.id, "run-id", "", "`ID` of the run (default the scenario's name and a few letters)")
	flags.Uint64Var(&f.seed, "seed", 0, "`N` that decides the random draws (default the scenario's)")
	flags.StringVar(&f.strategy, "strategy", policies.Agent, "`NAME` of the strategy: "+strings.Join(policies.Names(), ", "))
	addForecastFlag(flags, &f.forecast)
	f.groups.addFlags(flags)
	flags.Var(teamValue{&f.team}, "team", "`TEAM` whose reviewers see the run (default the token's, or "+strconv.Quote(agent.DefaultTeam)+")")
	flags.BoolVar(&f.debug, "debug", false, "pause before every approval node and show the whole state")
	r := a.newRunner(flags)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error { return r.start(ctx, args[0], f) })
	return cmd
}

func (r *runner) start(ctx context.Context, ref string, f runFlags) error {
	if err := r.prepare(); err != nil {
		return err
	}
	if !r.flags.Changed("strategy") && len(r.programs.names) > 0 {
		f.strategy = r.programs.names[0]
	}
	strategy, err := r.programs.spec(f.strategy)
	if err != nil {
		return err
	}
	scenario, notices, err := scenarios.LoadWithForecast(ref, f.forecast, f.groups.listOverrides()...)
	if err != nil {
		return err
	}
	for _, notice := range notices {
		complain(notice)
	}
	if !r.flags.Changed("seed") {
		f.seed = scenario.Seed
	}
	if !r.flags.Changed("run-id") {
		f.id = newRunID(ref)
	}
	if err := agent.CheckRunID(f.id); err != nil {
		return err
	}
	setup := &agent.Setup{Scenario: scenario, Seed: f.seed, Strategy: strategy, Version: buildinfo.Name(), Debug: f.debug, Team: f.team}
	return r.withStrategy(strategy, func() error { return r.begin(ctx, f.id, setup) })
}

func (r *runner) begin(ctx context.Context, id string, setup *agent.Setup) error {
	db, err := r.openForRun(ctx)
	if err != nil {
		return err
	}
	defer closeStore(db)
	if err := r.loop.Identity.Authorize(ctx, db, setup.Team); err != nil {
		return err
	}
	setup.Team = cmp.Or(setup.Team, r.loop.Identity.GetTeam())
	return r.loop.Start(ctx, db, id, setup)
}

// openForRun makes the store if there is none, unless a token should be known to it.
func (r *runner) openForRun(ctx context.Context) (*store.Store, error) {
	if !r.loop.Identity.HasToken() {
		return store.Open(ctx, r.location())
	}
	return r.openForReviewers(ctx, accounts.ErrUnauthorized)
}

// newRunID names a run after its scenario's file: "airport-k3f7xq2".
func newRunID(ref string) string {
	const mostLetters, randomLetters = 16, 7 // 35 random bits
	stem := strings.ToLower(strings.TrimSuffix(filepath.Base(ref), filepath.Ext(ref)))
	stem = strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
	if stem = strings.TrimSuffix(stem[:min(len(stem), mostLetters)], "-"); stem == "" {
		stem = "run"
	}
	return stem + "-" + strings.ToLower(rand.Text()[:randomLetters])
}
