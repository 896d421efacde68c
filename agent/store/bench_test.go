package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"time"

	"zonebalance/agent"
	"zonebalance/agent/store"
	"zonebalance/zones"
)

// recorded returns an example's run, with all of its cycles in its journal.
func recorded(b *testing.B, example string, cycles int) *agent.Run {
	s := open(b, newFile(b))
	run, err := agent.Build(s).Start(b.Context(), "run", exampleSetup(b, example, cycles), agent.Options{AutoApprove: true, SkipNotes: true})
	check(b, err)
	run.State.Journal = agent.Journal{Cycles: all(b, s.Cycles(b.Context(), "run", 1, cycles)), Automatic: all(b, s.Automatic(b.Context(), "run"))}
	run.Version = 0
	return run
}

// saveAgain stores a run's journal as that of its next cycles.
func saveAgain(b *testing.B, s *store.Store, run *agent.Run) {
	journal := run.State.Journal
	for i := range journal.Cycles {
		journal.Cycles[i].Number = int(run.Version)*len(journal.Cycles) + i + 1
	}
	save(b, s, run, nil)
	run.State.Journal = journal
}

// BenchmarkSave stores batches of real cycles, and weighs the file that results.
func BenchmarkSave(b *testing.B) {
	for _, c := range []struct {
		example string
		cycles  int
	}{{"downtown", 8192}, {"airport", 8192}, {"city", 288}} {
		b.Run(c.example, func(b *testing.B) {
			run, path := recorded(b, c.example, c.cycles), newFile(b)
			s := open(b, path)
			for b.Loop() {
				saveAgain(b, s, run)
			}
			check(b, s.Close())
			info, err := os.Stat(path)
			check(b, err)
			zoneCycles := float64(b.N * c.cycles * len(run.State.Setup.Scenario.City.Zones))
			b.ReportMetric(float64(b.Elapsed())/zoneCycles, "ns/zone-cycle")
			b.ReportMetric(float64(info.Size())/zoneCycles, "B/zone-cycle")
		})
	}
}

// BenchmarkResume is the store's part in answering a gate from a new process.
func BenchmarkResume(b *testing.B) {
	for _, cycles := range []int{1000, 100_000} {
		b.Run(fmt.Sprint("cycle=", cycles), func(b *testing.B) {
			run, path := recorded(b, "airport", 1000), newFile(b)
			s := open(b, path)
			for range cycles / 1000 {
				saveAgain(b, s, run)
			}
			check(b, s.Close())
			next := run.State.Journal.Cycles[999:]
			for b.Loop() {
				next[0].Number++
				resume(b, path, next)
			}
		})
	}
}

func resume(b *testing.B, path string, next []agent.Cycle) {
	s, err := store.OpenExisting(b.Context(), path)
	check(b, err)
	run := load(b, s, "run")
	check(b, second(s.Decisions(b.Context(), "run", "g")))
	save(b, s, run, new(agent.Decision))
	release, err := s.Lock(b.Context(), "run")
	check(b, err)
	run = load(b, s, "run")
	run.State.Journal.Cycles = next
	save(b, s, run, nil)
	release()
	check(b, s.Close())
}

// BenchmarkLargeCity uses a day of 263 zones with 600,000 routes.
func BenchmarkLargeCity(b *testing.B) {
	run, random := newRun("run"), rand.New(rand.NewPCG(1, 2))
	city := run.State.Setup.Scenario.City
	city.Zones = make([]zones.Zone, 263)
	for z := range city.Zones {
		for hour := range 24 {
			routes := make([]zones.Route, 95)
			for to := range routes {
				routes[to] = zones.Route{To: to, Weight: float64(random.IntN(50)), Fare: float64(random.IntN(6000)) / 100, Minutes: float64(random.IntN(600)) / 10}
			}
			city.Zones[z].Demand = append(city.Zones[z].Demand, zones.Period{From: 12*hour + 1, Routes: routes})
		}
	}
	path := newFile(b)
	s := open(b, path)
	save(b, s, run, nil)
	b.Run("create", func(b *testing.B) {
		for b.Loop() {
			save(b, s, &agent.Run{Run: fmt.Sprint(random.Uint64()), State: run.State}, nil)
		}
	})
	b.Run("first load", func(b *testing.B) {
		for b.Loop() {
			fresh := open(b, path)
			load(b, fresh, "run")
			check(b, fresh.Close())
		}
	})
	b.Run("load and save", func(b *testing.B) {
		load(b, s, "run")
		for b.Loop() {
			save(b, s, load(b, s, "run"), nil)
		}
	})
}

// BenchmarkListings reads a store of 10,000 runs, a tenth of them paused.
func BenchmarkListings(b *testing.B) {
	s := open(b, newFile(b))
	for i := range 10_000 {
		run := newRun(fmt.Sprint(i))
		run.State.Setup.Team = fmt.Sprint("team ", i%7)
		if i%10 == 0 {
			run.Gate = &agent.OpenGate{ID: "g"}
		}
		save(b, s, run, nil)
	}
	b.Run("50 runs", func(b *testing.B) {
		for b.Loop() {
			check(b, second(s.Runs(b.Context(), store.Filter{Limit: 50})))
		}
	})
	for name, read := range map[string]func(context.Context) error{
		"summary":          func(ctx context.Context) error { return second(s.Summary(ctx, "5000")) },
		"load":             func(ctx context.Context) error { return second(s.Load(ctx, "5000")) },
		"a team's 50 runs": func(ctx context.Context) error { return second(s.Runs(ctx, store.Filter{Team: "team 0", Limit: 50})) },
		"a team's 50 gates": func(ctx context.Context) error {
			return second(s.Gates(ctx, store.GateFilter{Team: "team 0", Limit: 50}))
		},
		"overdue": func(ctx context.Context) error { return second(s.Overdue(ctx, time.Now())) },
		"changed": func(ctx context.Context) error { return second(s.Changed(ctx, time.Now())) },
	} {
		b.Run("64 clients/"+name, func(b *testing.B) {
			b.SetParallelism(max(1, 64/runtime.GOMAXPROCS(0)))
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := read(b.Context()); err != nil {
						b.Error(err)
					}
				}
			})
		})
	}
	b.Run("1000 gates", func(b *testing.B) {
		for b.Loop() {
			check(b, second(s.Gates(b.Context(), store.GateFilter{})))
		}
	})
}

// BenchmarkCreate makes a new store.
func BenchmarkCreate(b *testing.B) {
	for b.Loop() {
		check(b, open(b, newFile(b)).Close())
	}
}
