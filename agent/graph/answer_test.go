package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"zonebalance/agent/graph"
)

func TestARefusedAnswerLeavesNoTrace(t *testing.T) {
	b := newBench(t, ballot())
	run := b.start(1)
	b.expectError(b.answer(run.Gate.ID, "chair", "bad"), graph.ErrRefused)
	b.expectError(b.answer(run.Gate.ID, "chair", "mute"), graph.ErrRefused)
	b.expectError(b.answer("", "chair", "aye"), graph.ErrNoGate)
	if b.stored().Version != run.Version {
		t.Error("something was stored")
	}
	check(b.answer(run.Gate.ID, "chair", "aye"))
	b.expect(b.resume(), graph.Finished, "draft vote aye file")
	b.expectError(b.answer("g-other", "chair", "aye"), graph.ErrNoGate)
}

func TestAGateThatIsStillOpenCollectsAnswers(t *testing.T) {
	b := newBench(t, ballot())
	gate := b.start(2).Gate.ID
	check(b.answer(gate, "chair", "aye"))
	check(b.answer(gate, "chair", "aye")) // counts once
	run := b.resume()
	b.expect(run, graph.Paused, "draft vote aye")
	if run.Gate.ID != gate || run.Gate.Question != "1 to go" {
		t.Errorf("the gate is now %+v", run.Gate)
	}
	check(b.answer(gate, "clerk", "aye"))
	b.expect(b.resume(), graph.Finished, "draft vote aye aye file")

	var record []string
	for _, d := range must(b.store.Decisions(t.Context(), "run", gate)) {
		record = append(record, fmt.Sprint(d.By, " saw ", d.Shown.Question, ": ", d.Verdict))
	}
	if want := []string{"chair saw 2 to go: still_open", "clerk saw 1 to go: settled"}; !slices.Equal(record, want) {
		t.Errorf("recorded %q, want %q", record, want)
	}
	if conflict, ok := errors.AsType[*graph.ConflictError](b.answer(gate, "chair", "nay")); !ok || conflict.By != "clerk" {
		t.Errorf("a late answer got %v, want a conflict with whoever closed the gate", conflict)
	}
}

func TestAnAbortedRunGoesNoFurther(t *testing.T) {
	b := newBench(t, ballot())
	gate := b.start(1).Gate.ID
	check(b.answer(gate, "chair", "abort"))
	check(b.answer(gate, "chair", "abort"))
	b.expect(b.resume(), graph.Aborted, "draft vote abort")
}

func TestOfRacingAnswersOneWins(t *testing.T) {
	for range 50 {
		b := newBench(t, ballot())
		gate := b.start(1).Gate.ID
		errs := make([]error, 4)
		var voters sync.WaitGroup
		for i := range errs {
			voters.Go(func() { errs[i] = b.answer(gate, "chair", fmt.Sprint(i)) })
		}
		voters.Wait()
		winner := slices.Index(errs, nil)
		for i, err := range errs {
			if _, conflict := errors.AsType[*graph.ConflictError](err); conflict == (i == winner) {
				t.Fatalf("got %v, want one winner and conflicts", errs)
			}
		}
		b.expect(b.resume(), graph.Finished, fmt.Sprintf("draft vote %d file", winner))
	}
}

func TestRunIDsAreNeitherReusedNorInvented(t *testing.T) {
	b := newBench(t, ballot())
	b.expectError(b.answer("g-any", "chair", "aye"), graph.ErrNotFound)
	gate := b.start(1).Gate.ID
	_, err := b.graph().Start(t.Context(), "run", &trail{}, options{})
	b.expectError(err, graph.ErrExists)
	if b.stored().Gate.ID != gate {
		t.Error("the open gate was replaced")
	}
}
