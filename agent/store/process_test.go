package store_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/graph"
	"zonebalance/agent/store"
)

// TestMain lets the test binary stand in for another process that uses a store.
func TestMain(m *testing.M) {
	if location := os.Getenv("STORE_TEST_LOCATION"); location != "" {
		_, _ = io.Copy(io.Discard, os.Stdin) // A test may hold it back until this is closed.
		if err := work(context.Background(), location, os.Args[1]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// work creates a run and advances it under its lock, printing each version that
// it has saved. The run "endless" never stops.
func work(ctx context.Context, location, id string) error {
	s, err := store.Open(ctx, location)
	if err != nil {
		return err
	}
	run := newRun(id)
	run.Version = 1
	if err := s.Save(ctx, run, nil); err != nil {
		return err
	}
	release, err := s.Lock(ctx, id)
	if err != nil {
		return err
	}
	for run.Version < 4 || id == "endless" {
		run.Version, run.State.Journal = run.Version+1, agent.Journal{}
		addCycles(run, 600)
		if err := s.Save(ctx, run, nil); err != nil {
			return err
		}
		fmt.Println(run.Version)
	}
	release()
	return s.Close()
}

func worker(t *testing.T, location, id string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], id)
	cmd.Env, cmd.Stderr = append(os.Environ(), "STORE_TEST_LOCATION="+location), os.Stderr
	return cmd
}

func testManyProcesses(t *testing.T, location string) {
	const processes = 50
	done := make(chan error, processes)
	for i := range processes {
		go func() { done <- worker(t, location, fmt.Sprint("run-", i)).Run() }()
	}
	var failures error
	for range processes {
		failures = errors.Join(failures, <-done)
	}
	check(t, failures)
	runs, err := open(t, location).Runs(t.Context(), store.Filter{})
	check(t, err)
	same(t, "runs", len(runs), processes)
	for _, run := range runs {
		same(t, "cycles of "+run.ID, run.CyclesDone, 1800)
	}
}

// killMidway kills a process while it holds the run "endless", and returns a
// version that it had reported as saved.
func killMidway(t *testing.T, location string) (saved int64) {
	cmd := worker(t, location, "endless")
	pipe, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	for output := bufio.NewReader(pipe); saved < 5; {
		check(t, second(fmt.Fscanln(output, &saved)))
	}
	wantLocked(t, open(t, location), "endless")
	check(t, cmd.Process.Kill())
	if cmd.Wait() == nil {
		t.Fatal("the process ended by itself")
	}
	return saved
}

func testKilledProcess(t *testing.T, location string) {
	saved := killMidway(t, location)
	s := open(t, location)
	defer lock(t, s, "endless")()
	run := load(t, s, "endless")
	if run.Version < saved {
		t.Errorf("version %d is stored, but %d was saved", run.Version, saved)
	}
	same(t, "cycles stored", len(all(t, s.Cycles(t.Context(), "endless", 1, math.MaxInt))), run.State.Progress.Totals.Cycles)
}

// testResumed stops a city's run every few cycles, and carries it on from what a
// store that is opened afresh gives back.
func testResumed(t *testing.T, location string) {
	const cycles = 120
	options := agent.Options{AutoApprove: true, SkipNotes: true}
	s := open(t, location)
	whole, err := agent.Build(s).Start(t.Context(), "whole", exampleSetup(t, "city", cycles), options)
	check(t, err)
	same(t, "status", whole.Status, graph.Finished)

	stints := 0
	for finished := false; !finished; stints++ {
		ctx, cancel := context.WithCancel(t.Context())
		steps := 0
		options.OnStep = func(string) {
			if steps++; steps == 97 {
				cancel()
			}
		}
		if a := agent.Build(open(t, location)); stints == 0 {
			_, err = a.Start(ctx, "broken", exampleSetup(t, "city", cycles), options)
		} else {
			_, err = a.Resume(ctx, "broken", options)
		}
		cancel()
		if finished = err == nil; !errors.Is(err, context.Canceled) {
			check(t, err)
		}
	}
	if stints < 5 {
		t.Errorf("the run was stopped only %d times", stints-1)
	}
	got, want := all(t, s.Cycles(t.Context(), "broken", 1, cycles)), all(t, s.Cycles(t.Context(), "whole", 1, cycles))
	same(t, "cycles", len(got), cycles)
	for i := range want {
		same(t, fmt.Sprint("cycle ", i+1), got[i], want[i])
	}
	same(t, "totals", load(t, s, "broken").State.Totals(), whole.State.Totals())
}
