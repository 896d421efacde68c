package graph_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"zonebalance/agent/graph"
)

// trail is a state that remembers the work done and the answers taken.
type trail struct {
	Done   []string
	Wanted int // answers that the gate still needs
}

type (
	definition = graph.Definition[trail, string, string]
	node       = graph.Node[trail, string, string]
	keeper     = graph.Gatekeeper[trail, string, string]
	decision   = graph.Decision[string, string]
	memory     = graph.Memory[trail, string, string]
	checkpoint = graph.Checkpoint[trail, string]
	options    = graph.Options[trail]
)

func work(name string, next ...string) node {
	return node{Name: name, Next: next, Run: func(_ context.Context, s *trail) error {
		s.Done = append(s.Done, name)
		return nil
	}}
}

func askVotes(s *trail) *string {
	if s.Wanted == 0 {
		return nil
	}
	return new(fmt.Sprint(s.Wanted, " to go"))
}

// takeVote changes the state before it checks the answer, as a careless node would.
func takeVote(s *trail, d *decision) (graph.Verdict, error) {
	s.Done, s.Wanted = append(s.Done, d.Answer), s.Wanted-1
	switch {
	case d.Answer == "bad":
		return "", errors.New("not a vote")
	case d.Answer == "mute":
		return "", nil
	case d.Answer == "abort":
		return graph.Abort, nil
	case s.Wanted > 0:
		return graph.StillOpen, nil
	}
	return graph.Settled, nil
}

// ballot goes draft → vote → file, and asks at vote.
func ballot() definition {
	vote := work("vote", "file")
	vote.Gate = keeper{Ask: askVotes, Answer: takeVote}
	return definition{Nodes: []node{work("draft", "vote"), vote, work("file", graph.End)}}
}

// bench drives one run, through a freshly built graph at each step.
type bench struct {
	*testing.T
	def   definition
	store memory
}

func newBench(t *testing.T, def definition) *bench { return &bench{T: t, def: def} }

func (b *bench) graph() *graph.Graph[trail, string, string] { return must(graph.New(b.def, &b.store)) }

func (b *bench) start(wanted int, stopBefore ...string) *checkpoint {
	return must(b.graph().Start(b.Context(), "run", &trail{Wanted: wanted}, options{StopBefore: stopBefore}))
}

func (b *bench) answer(gate, by, text string) error {
	return b.graph().Answer(b.Context(), "run", graph.Reply[string]{Gate: gate, By: by, Answer: text}, options{})
}

func (b *bench) resume() *checkpoint { return must(b.graph().Resume(b.Context(), "run", options{})) }
func (b *bench) stored() *checkpoint { return must(b.store.Load(b.Context(), "run")) }

func (b *bench) expect(run *checkpoint, status graph.Status, done string) {
	b.Helper()
	if got := strings.Join(run.State.Done, " "); run.Status != status || got != done {
		b.Fatalf("the run is %s after %q, want %s after %q", run.Status, got, status, done)
	}
}

func (b *bench) expectError(err, want error) {
	b.Helper()
	if !errors.Is(err, want) {
		b.Fatalf("got error %v, want %v", err, want)
	}
}
