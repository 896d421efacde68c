package experiments_test

import (
	"context"
	"fmt"
	"log"

	"zonebalance/experiments"
	"zonebalance/policies"
)

// Batches may be filled anywhere, and added in any order.
func ExampleTally() {
	ctx := context.Background()
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	grid := experiments.Grid{
		Scenarios: []string{"airport"},
		Design:    experiments.Design{Entrants: []experiments.Entrant{{Spec: policies.Spec{Name: policies.Agent}}}, Replications: 2},
	}
	work, err := grid.Expand(ctx)
	must(err)
	tally, err := experiments.NewTally(work)
	must(err)
	for _, first := range []int{1, 0} {
		batch := experiments.Batch{First: first}
		must(batch.Extend(ctx, work[0].Design))
		must(tally.Add(&batch))
		_, err := tally.Points()
		fmt.Println(err)
	}
	// Output:
	// replication 1 of point 1 is missing
	// <nil>
}
