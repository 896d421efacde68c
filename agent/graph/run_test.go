package graph_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"zonebalance/agent/graph"
)

func TestAConditionalEdgeLoopsAndEachStepIsStreamed(t *testing.T) {
	loop := work("loop", "loop", "last")
	loop.Route = func(s *trail) string {
		if len(s.Done) < 3 {
			return "loop"
		}
		return "last"
	}
	b := newBench(t, definition{Nodes: []node{loop, work("last", graph.End)}})
	var streamed []string
	run := must(b.graph().Start(t.Context(), "run", &trail{}, options{Stepped: func(node string, s *trail) {
		if streamed = append(streamed, node); len(streamed) != len(s.Done) {
			t.Errorf("step %d was streamed after %v", len(streamed), s.Done)
		}
	}}))
	b.expect(run, graph.Finished, "loop loop loop last")
	b.expect(b.stored(), graph.Finished, strings.Join(streamed, " "))
}

func TestARouteMustNameAnEdge(t *testing.T) {
	def := ballot()
	def.Nodes[0].Route = func(*trail) string { return "file" }
	_, err := newBench(t, def).graph().Start(t.Context(), "run", &trail{}, options{})
	if err == nil || !strings.Contains(err.Error(), `no edge to "file"`) {
		t.Errorf("got error %v", err)
	}
}

func TestStopBeforeIsStoredWithTheRun(t *testing.T) {
	b := newBench(t, ballot())
	run := b.start(1, "draft", "vote")
	for _, done := range []string{"", "draft", "draft vote"} {
		b.expect(run, graph.Paused, done)
		b.expect(b.resume(), graph.Paused, done)
		check(b.answer(run.Gate.ID, "chair", "aye"))
		run = b.resume()
	}
	b.expect(run, graph.Finished, "draft vote aye file")
}

func TestAStopHasItsOwnKeeper(t *testing.T) {
	def := ballot()
	def.Stop = keeper{
		Ask:    func(s *trail) *string { return new("after " + s.Done[0]) },
		Answer: func(*trail, *decision) (graph.Verdict, error) { return graph.Abort, nil },
	}
	b := newBench(t, def)
	gate := b.start(0, "vote").Gate
	if gate.Question != "after draft" {
		t.Errorf("the stop asks %q", gate.Question)
	}
	check(b.answer(gate.ID, "chair", ""))
	b.expect(b.resume(), graph.Aborted, "draft")
}

func TestAStopBeforeNoNodeStartsNothing(t *testing.T) {
	b := newBench(t, ballot())
	if _, err := b.graph().Start(t.Context(), "run", &trail{}, options{StopBefore: []string{"veto"}}); err == nil {
		t.Error("the run started")
	}
	_, err := b.graph().Resume(t.Context(), "run", options{})
	b.expectError(err, graph.ErrNotFound)
}

func TestACancelledRunKeepsItsWork(t *testing.T) {
	def := ballot()
	def.SaveWhen = func(*trail) bool { return false }
	b := newBench(t, def)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := b.graph().Start(ctx, "run", &trail{}, options{Stepped: func(string, *trail) { cancel() }})
	b.expectError(err, context.Canceled)
	b.expect(b.stored(), graph.Running, "draft")
	b.expect(b.resume(), graph.Finished, "draft vote file")
}

func TestAFailedNodeLeavesTheLastCheckpoint(t *testing.T) {
	b, broken := newBench(t, ballot()), errors.New("disk full")
	b.def.Nodes[2].Run = func(_ context.Context, s *trail) error { s.Done = nil; return broken }
	_, err := b.graph().Start(t.Context(), "run", &trail{}, options{})
	b.expectError(err, broken)
	b.expect(b.stored(), graph.Running, "draft vote")
	b.def = ballot()
	b.expect(b.resume(), graph.Finished, "draft vote file")
}

func TestSaveWhenSkipsCheckpointsButNotPauses(t *testing.T) {
	def := ballot()
	def.SaveWhen = func(*trail) bool { return false }
	b, saves := newBench(t, def), 0
	must(b.graph().Start(t.Context(), "run", &trail{Wanted: 1}, options{Saved: func(*trail) { saves++ }}))
	b.expect(b.stored(), graph.Paused, "draft vote")
	if saves != 2 {
		t.Errorf("%d saves, want the start and the pause", saves)
	}
}

func TestWorkIsDoneOnceHoweverManyResume(t *testing.T) {
	b := newBench(t, ballot())
	var filed atomic.Int32
	b.def.Nodes[2].Run = func(context.Context, *trail) error { filed.Add(1); return nil }
	check(b.answer(b.start(1).Gate.ID, "chair", "aye"))
	var resumers sync.WaitGroup
	for range 8 {
		resumers.Go(func() { b.resume() })
	}
	resumers.Wait()
	if filed.Load() != 1 {
		t.Errorf("the last node ran %d times", filed.Load())
	}
}

func TestWaitingForALockEndsWithTheContext(t *testing.T) {
	b := newBench(t, ballot())
	b.start(1)
	defer must(b.store.Lock(t.Context(), "run"))()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := b.graph().Resume(ctx, "run", options{})
	b.expectError(err, context.Canceled)
}

func TestWithNoCheckpointerARunEndsAtItsFirstPause(t *testing.T) {
	b, g := newBench(t, ballot()), must(graph.New(ballot(), nil))
	b.expect(must(g.Start(t.Context(), "run", &trail{}, options{})), graph.Finished, "draft vote file")
	run := must(g.Start(t.Context(), "run", &trail{Wanted: 1}, options{}))
	b.expect(run, graph.Paused, "draft vote")
	b.expectError(g.Answer(t.Context(), "run", graph.Reply[string]{Gate: run.Gate.ID}, options{}), graph.ErrNotFound)
	_, err := g.Resume(t.Context(), "run", options{})
	b.expectError(err, graph.ErrNotFound)
}
