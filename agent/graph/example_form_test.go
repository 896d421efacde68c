package graph_test

import (
	"context"
	"fmt"
	"strconv"

	"zonebalance/agent/graph"
)

type booking struct {
	Seats int
	Name  string
}

// A question is asked again until its answer is valid, and a second one follows.
func Example_form() {
	ask := func(b *booking) *string {
		switch {
		case b.Seats == 0:
			return new("How many seats?")
		case b.Name == "":
			return new("Under what name?")
		}
		return nil
	}
	take := func(b *booking, d *graph.Decision[string, string]) (graph.Verdict, error) {
		if b.Seats > 0 {
			b.Name = d.Answer
			return graph.Settled, nil
		}
		seats, err := strconv.Atoi(d.Answer)
		if err != nil || seats < 1 {
			return "", fmt.Errorf("%q is not a number of seats", d.Answer)
		}
		b.Seats = seats
		return graph.Settled, nil
	}
	form := must(graph.New(graph.Definition[booking, string, string]{Nodes: []graph.Node[booking, string, string]{
		{Name: "form", Gate: graph.Gatekeeper[booking, string, string]{Ask: ask, Answer: take}, Next: []string{graph.End}},
	}}, &graph.Memory[booking, string, string]{}))

	ctx, opts := context.Background(), graph.Options[booking]{}
	run := must(form.Start(ctx, "table", &booking{}, opts))
	for _, typed := range []string{"a few", "-2", "4", "Chess club"} {
		fmt.Println(run.Gate.Question, typed)
		if err := form.Answer(ctx, "table", graph.Reply[string]{Gate: run.Gate.ID, Answer: typed}, opts); err != nil {
			fmt.Println(err)
		}
		run = must(form.Resume(ctx, "table", opts))
	}
	fmt.Printf("%s: %+v\n", run.Status, *run.State)
	// Output:
	// How many seats? a few
	// answer refused: "a few" is not a number of seats
	// How many seats? -2
	// answer refused: "-2" is not a number of seats
	// How many seats? 4
	// Under what name? Chess club
	// finished: {Seats:4 Name:Chess club}
}
