package experiments_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"zonebalance/experiments"
	"zonebalance/zones"
)

func batch(t testing.TB, d *experiments.Design, first, count int) *experiments.Batch {
	t.Helper()
	b := &experiments.Batch{First: first}
	for range count {
		check(t, b.Extend(t.Context(), d))
	}
	return b
}

func closedCity(t testing.TB) *zones.City { return example(t, "testdata/closed.yaml").City }

func TestBatchesOfAnySizeAndOrderGiveTheSameResult(t *testing.T) {
	d := design(t, closedCity(t), 8, "agent", "do_nothing")
	d.Plan, d.Bound = true, true
	want := compare(t, d, 1)
	if want.Bound == nil || len(want.Strategies[0].Plan) == 0 {
		t.Fatal("there is no plan, or no bound:", want.NoBound)
	}
	rapid.Check(t, func(r *rapid.T) {
		var batches []*experiments.Batch
		for first := 0; first < d.Replications; first += batches[len(batches)-1].Count {
			batches = append(batches, batch(t, d, first, rapid.IntRange(1, d.Replications-first).Draw(r, "count")))
		}
		tally, err := experiments.NewTally(experiments.Work{{Design: d}})
		check(t, err)
		for _, b := range rapid.Permutation(batches).Draw(r, "order") {
			check(t, tally.Add(b))
		}
		if points, err := tally.Points(); err != nil || !reflect.DeepEqual(points[0].Comparison, want) {
			r.Fatalf("the result differs, or %v", err)
		}
	})
}

func TestATallyRefusesRepeatsAndGaps(t *testing.T) {
	d := design(t, closedCity(t), 4, "agent")
	tally, err := experiments.NewTally(experiments.Work{{Design: d}})
	check(t, err)
	check(t, tally.Add(batch(t, d, 0, 2)))
	for name, b := range map[string]*experiments.Batch{
		"a repeat": batch(t, d, 1, 2), "past the end": batch(t, d, 3, 2), "no samples": {First: 2, Count: 1}, "another task": {Task: 1},
	} {
		if tally.Add(b) == nil {
			t.Errorf("%s was added", name)
		}
	}
	if _, err := tally.Points(); err == nil {
		t.Error("half the replications gave a result")
	}
}
