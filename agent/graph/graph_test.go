package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"zonebalance/agent/graph"
)

func TestBadDefinitionsAreRefused(t *testing.T) {
	for _, c := range []struct {
		nodes []node
		want  string
	}{
		{nil, "needs a node"},
		{[]node{work("", graph.End)}, "a name of its own"},
		{[]node{work(graph.End, graph.End)}, "a name of its own"},
		{[]node{work("a", "a"), work("a", graph.End)}, "a name of its own"},
		{[]node{work("a")}, "nothing follows"},
		{[]node{work("a", "a", graph.End)}, "no route"},
		{[]node{work("a", "b")}, `"b", which is not a node`},
		{[]node{{Name: "a", Next: []string{graph.End}, Gate: keeper{Ask: askVotes}}}, "both Ask and Answer"},
		{[]node{{Name: "a", Next: []string{graph.End}, Gate: keeper{Answer: takeVote}}}, "both Ask and Answer"},
	} {
		if _, err := graph.New(definition{Nodes: c.nodes}, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
}

func ExampleGraph_Mermaid() {
	fmt.Print(refunds(nil).Mermaid())
	// Output:
	// flowchart TD
	//     start([start])
	//     n0{{"review"}}
	//     n1["pay"]
	//     n2["refuse"]
	//     done([end])
	//     start --> n0
	//     n0 -.-> n1
	//     n0 -.-> n2
	//     n1 --> done
	//     n2 --> done
}

func TestMermaidKeepsANameInsideItsQuotes(t *testing.T) {
	drawn := newBench(t, definition{Nodes: []node{work(`say "hi"`, graph.End)}}).graph().Mermaid()
	if !strings.Contains(drawn, `n0["say #quot;hi#quot;"]`) {
		t.Errorf("got %s", drawn)
	}
}

func TestAChangedGraphRefusesAPausedRun(t *testing.T) {
	for name, change := range map[string]func(*definition){
		"version": func(d *definition) { d.Version++ },
		"edge":    func(d *definition) { d.Nodes[1].Next = []string{graph.End} },
		"node":    func(d *definition) { d.Nodes = append(d.Nodes, work("audit", graph.End)) },
		"gate":    func(d *definition) { d.Nodes[1].Gate = keeper{} },
		"migration fails": func(d *definition) {
			d.Version, d.Migrate = 1, func(*checkpoint) error { return fmt.Errorf("too old") }
		},
		"migration leads nowhere": func(d *definition) {
			d.Version, d.Migrate = 1, func(cp *checkpoint) error { cp.Node = "gone"; return nil }
		},
		"migration leaves a gate with no keeper": func(d *definition) {
			d.Nodes[1].Gate, d.Migrate = keeper{}, func(*checkpoint) error { return nil }
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, ballot())
			gate := b.start(1).Gate.ID
			change(&b.def)
			b.expectError(b.answer(gate, "chair", "aye"), graph.ErrChanged)
			_, err := b.graph().Resume(t.Context(), "run", options{})
			b.expectError(err, graph.ErrChanged)

			b.def = ballot()
			check(b.answer(gate, "chair", "aye"))
			b.expect(b.resume(), graph.Finished, "draft vote aye file")
		})
	}
}

func TestAMigratedRunGoesOnInTheNewGraph(t *testing.T) {
	b := newBench(t, ballot())
	gate := b.start(1).Gate.ID
	b.def.Nodes[0].Next, b.def.Nodes[1].Name = []string{"poll"}, "poll"
	b.def.Migrate = func(cp *checkpoint) error {
		cp.Node, cp.State.Done = "poll", append(cp.State.Done, "migrated")
		return nil
	}
	check(b.answer(gate, "chair", "aye"))
	b.expect(b.resume(), graph.Finished, "draft vote migrated aye file")
}

func TestAFinishedRunIsReadByAnyVersion(t *testing.T) {
	b := newBench(t, ballot())
	b.start(0)
	b.def.Version++
	b.expect(b.resume(), graph.Finished, "draft vote file")
}
