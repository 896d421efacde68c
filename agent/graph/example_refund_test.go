package graph_test

import (
	"context"
	"errors"
	"fmt"

	"zonebalance/agent/graph"
)

type refund struct {
	Dollars  int
	Reviewed bool
	// Refusal is the reviewer's reason, if they refused.
	Refusal string
}

type review struct {
	Approve bool
	Reason  string
}

func refunds(store graph.Checkpointer[refund, string, review]) *graph.Graph[refund, string, review] {
	type node = graph.Node[refund, string, review]
	return must(graph.New(graph.Definition[refund, string, review]{Nodes: []node{
		{
			Name: "review",
			Gate: graph.Gatekeeper[refund, string, review]{
				Ask: func(r *refund) *string {
					if r.Reviewed {
						return nil
					}
					return new(fmt.Sprintf("Refund $%d?", r.Dollars))
				},
				Answer: func(r *refund, d *graph.Decision[string, review]) (graph.Verdict, error) {
					if d.Answer.Approve == (d.Answer.Reason != "") {
						return "", errors.New("approve, or give a reason to refuse")
					}
					r.Reviewed, r.Refusal = true, d.Answer.Reason
					return graph.Settled, nil
				},
			},
			Next: []string{"pay", "refuse"},
			Route: func(r *refund) string {
				if r.Refusal != "" {
					return "refuse"
				}
				return "pay"
			},
		},
		{Name: "pay", Next: []string{graph.End}, Run: func(_ context.Context, r *refund) error {
			fmt.Printf("paid $%d\n", r.Dollars)
			return nil
		}},
		{Name: "refuse", Next: []string{graph.End}, Run: func(_ context.Context, r *refund) error {
			fmt.Println("refused:", r.Refusal)
			return nil
		}},
	}}, store))
}

// A refund is approved, or refused with a reason. Each call builds the graph
// afresh, as another process would.
func Example_refund() {
	ctx, opts := context.Background(), graph.Options[refund]{}
	store := &graph.Memory[refund, string, review]{}
	for i, answer := range []review{{Approve: true}, {Reason: "the parcel was delivered"}} {
		id := fmt.Sprint("order-", i)
		run := must(refunds(store).Start(ctx, id, &refund{Dollars: 40 * (i + 1)}, opts))
		fmt.Println(run.Gate.Question)

		check(refunds(store).Answer(ctx, id, graph.Reply[review]{Gate: run.Gate.ID, By: "support", Answer: answer}, opts))
		fmt.Println(must(refunds(store).Resume(ctx, id, opts)).Status)
	}
	// Output:
	// Refund $40?
	// paid $40
	// finished
	// Refund $80?
	// refused: the parcel was delivered
	// finished
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
