package main

import (
	"context"

	"github.com/spf13/cobra"

	"zonebalance/agent/graph"
	"zonebalance/agent/store"
	"zonebalance/cmd/simulate/internal/cli"
	"zonebalance/reports/jsonreport"
	"zonebalance/reports/terminal"
)

func (a *app) runsCommand() *cobra.Command {
	var filter store.Filter
	cmd := &cobra.Command{
		Use:   "runs",
		Short: "List the stored runs, newest first",
		Args:  atMost(0),
		RunE: a.action(func(ctx context.Context, _ []string) error {
			if filter.Limit < 0 {
				return cli.Usagef("--limit must be 0 or more, not %d", filter.Limit)
			}
			a.all = a.all || filter.Limit > 0
			runs, err := a.listed(ctx, func(db *store.Store) ([]store.RunSummary, error) { return db.Runs(ctx, filter) })
			if err != nil {
				return err
			}
			return a.present(jsonreport.ListRuns(runs), func(s *terminal.Printer) { s.Runs(runs) })
		}),
	}
	cmd.Flags().Var(oneOf(&filter.Status, graph.Running, graph.Paused, graph.Finished, graph.Aborted), "status", "list only the runs with this status")
	cmd.Flags().Var(teamValue{&filter.Team}, "team", "list only the runs of a `TEAM`")
	cmd.Flags().IntVar(&filter.Limit, "limit", 0, "list at most `N` runs")
	cmd.Flags().BoolVar(&a.all, "all", false, "list every run on a terminal too")
	return cmd
}
