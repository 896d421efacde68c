package graph_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"zonebalance/agent/graph"
)

type contract struct {
	Unread, Agreed []string
	SignedBy       string
}

type markup struct{ Action, Text string }

func askClause(c *contract) *string {
	if len(c.Unread) == 0 {
		return nil
	}
	return &c.Unread[0]
}

func markClause(c *contract, d *graph.Decision[string, markup]) (graph.Verdict, error) {
	switch d.Answer.Action {
	case "accept":
		c.Agreed = append(c.Agreed, c.Unread[0])
	case "edit":
		c.Agreed = append(c.Agreed, d.Answer.Text)
	case "reject":
	default:
		return "", errors.New("accept, edit or reject the clause")
	}
	c.Unread = c.Unread[1:]
	return graph.Settled, nil
}

func askSignature(c *contract) *string {
	if c.SignedBy != "" {
		return nil
	}
	return new("Sign? " + strings.Join(c.Agreed, " "))
}

func sign(c *contract, d *graph.Decision[string, markup]) (graph.Verdict, error) {
	if d.Answer.Action != "sign" {
		return graph.Abort, nil
	}
	c.SignedBy = d.By
	return graph.Settled, nil
}

// A reviewer accepts, edits or rejects each clause of a contract, then signs it off.
func Example_contract() {
	type keeper = graph.Gatekeeper[contract, string, markup]
	g := must(graph.New(graph.Definition[contract, string, markup]{Nodes: []graph.Node[contract, string, markup]{
		{Name: "clauses", Gate: keeper{Ask: askClause, Answer: markClause}, Next: []string{"sign_off"}},
		{Name: "sign_off", Gate: keeper{Ask: askSignature, Answer: sign}, Next: []string{graph.End}},
	}}, &graph.Memory[contract, string, markup]{}))

	ctx, opts := context.Background(), graph.Options[contract]{}
	draft := &contract{Unread: []string{"Deliver in May.", "Pay in 90 days.", "Renew for ever."}}
	run := must(g.Start(ctx, "supply", draft, opts))
	for _, answer := range []markup{{Action: "accept"}, {"edit", "Pay in 30 days."}, {Action: "reject"}, {Action: "sign"}} {
		fmt.Printf("%s -> %s\n", run.Gate.Question, answer.Action)
		check(g.Answer(ctx, "supply", graph.Reply[markup]{Gate: run.Gate.ID, By: "legal", Answer: answer}, opts))
		run = must(g.Resume(ctx, "supply", opts))
	}
	fmt.Println(run.Status, "and signed by", run.State.SignedBy)
	// Output:
	// Deliver in May. -> accept
	// Pay in 90 days. -> edit
	// Renew for ever. -> reject
	// Sign? Deliver in May. Pay in 30 days. -> sign
	// finished and signed by legal
}
