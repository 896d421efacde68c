package store_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"zonebalance/agent"
	"zonebalance/agent/store"
	"zonebalance/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A run pauses, and whoever opens the store next finds its gate and answers it.
func Example() {
	ctx, folder := context.Background(), must(os.MkdirTemp("", "store"))
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "runs.db")

	first := must(store.Open(ctx, path))
	defer func() { _ = first.Close() }()
	must(agent.Build(first).Start(ctx, "monday", &agent.Setup{Scenario: must(scenarios.Load("downtown"))}, agent.Options{}))

	later := must(store.OpenExisting(ctx, path))
	defer func() { _ = later.Close() }()
	gate := must(later.Gates(ctx, store.GateFilter{}))[0]
	fmt.Println(gate.Run, gate.Kind, gate.Cycle)

	run := must(agent.Build(later).Resume(ctx, gate.Run, agent.Options{AutoApprove: true}))
	fmt.Println(run.Status, must(later.History(ctx, gate.Run))[0].By)
	for cycle, err := range later.Cycles(ctx, gate.Run, 1, 2) {
		fmt.Println("cycle", must(cycle, err).Number)
	}
	// Output:
	// monday data_edit 1
	// finished --auto-approve
	// cycle 1
	// cycle 2
}
