package review_test

import (
	"context"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/review"
)

const (
	storedRuns = 10_000
	clients    = 64
	// listReads is the length of a round in which one list is read over and over.
	listReads = 1000
)

// BenchmarkAPI has its clients in the server's process, over loopback connections. Each
// operation is a round of reads, so that no figure depends on how long it is run for.
func BenchmarkAPI(b *testing.B) {
	s := newSite(b, review.Config{})
	v := s.add("member", "")
	v.session = ""
	gates, runs := fill(s)
	inbox, list := slices.Repeat([]string{"/api/gates"}, listReads), slices.Repeat([]string{"/api/runs"}, listReads)
	var mixed []string
	for i, run := range runs {
		mixed = append(mixed, inbox[0], list[0], gates[i%len(gates)], run)
	}

	b.Run("repeated/inbox", func(b *testing.B) { readAgain(b, v, inbox) })
	b.Run("repeated/runs", func(b *testing.B) { readAgain(b, v, list) })
	b.Run("repeated/gate", func(b *testing.B) { readAgain(b, v, gates) })
	b.Run("repeated/run", func(b *testing.B) { readAgain(b, v, runs) })
	b.Run("repeated/mixed", func(b *testing.B) { readAgain(b, v, mixed) })

	b.Run("first/inbox", func(b *testing.B) { readFirst(b, v, windows("/api/gates", len(gates)-50)) })
	b.Run("first/runs", func(b *testing.B) { readFirst(b, v, windows("/api/runs", len(gates)-50)) })
	b.Run("first/gate", func(b *testing.B) { readFirst(b, v, gates) })
	b.Run("first/run", func(b *testing.B) { readFirst(b, v, runs) })

	b.Run("while-answering/mixed", func(b *testing.B) {
		defer keepAnswering(b, v)()
		readAgain(b, v, mixed)
	})
	b.Run("decision-to-stream", func(b *testing.B) { decisions(b, v) })
}

// windows returns a list's paths at each of its first offsets.
func windows(list string, n int) (paths []string) {
	for offset := range n {
		paths = append(paths, list+"?offset="+strconv.Itoa(offset))
	}
	return paths
}

// readAgain times rounds of reads that have all been made before.
func readAgain(b *testing.B, v visitor, paths []string) {
	readAll(v, paths)
	var took []time.Duration
	for b.Loop() {
		took = append(took, readAll(v, paths)...)
	}
	reportReads(b, took)
}

// readFirst times each round on a new server, which has no reply, summary or scenario in memory.
func readFirst(b *testing.B, v visitor, paths []string) {
	var took []time.Duration
	for b.Loop() {
		b.StopTimer()
		v.site = newSiteAt(b, v.location, review.Config{})
		readAll(v, slices.Repeat([]string{"/api/me"}, 4*clients)) // The clients connect.
		b.StartTimer()
		took = append(took, readAll(v, paths)...)
		b.StopTimer()
		v.stop()
		b.StartTimer()
	}
	reportReads(b, took)
}

// keepAnswering has another process approve gate after gate, as fast as it can, until it is stopped.
func keepAnswering(b *testing.B, v visitor) (stop func()) {
	other, id := v.elsewhere(), "busy"
	a, run := agent.Build(other.db), other.start(id, agenttest.Airport(1_000_000))
	ctx, cancel := context.WithCancel(b.Context())
	var answering sync.WaitGroup
	answering.Go(func() {
		answers, began := 0, time.Now()
		for answer := `{}`; run != nil; answer, answers = approve, answers+1 {
			err := a.Answer(ctx, id, agent.Response{Gate: run.Gate.ID, By: "other", Answer: agent.ParseAnswer([]byte(answer))})
			if run = nil; err == nil {
				run, err = a.Resume(ctx, id, agent.Options{})
			}
			if err != nil && ctx.Err() == nil {
				b.Error(err)
			}
		}
		b.ReportMetric(float64(answers)/time.Since(began).Seconds(), "answers/s")
	})
	return func() { cancel(); answering.Wait(); v.must(other.db.Delete(b.Context(), id, true)) }
}

// fill stores runs, of which one in ten waits at an approval. It returns the paths of
// those gates and of all the runs, in an order unlike the store's.
func fill(s *site) (gates, runs []string) {
	for i := range storedRuns {
		id := "r" + strconv.Itoa(i)
		if runs = append(runs, "/api/runs/"+id); i%10 == 0 {
			gates = append(gates, s.atApproval(id, airport()))
		} else {
			_, err := agent.Build(s.db).Start(s.Context(), id, airport(), agent.Options{AutoApprove: true})
			s.must(err)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, paths := range [][]string{gates, runs} {
		random.Shuffle(len(paths), reflect.Swapper(paths))
	}
	return gates, runs
}

// readAll shares some paths among the clients, and returns how long each took to read.
func readAll(v visitor, paths []string) []time.Duration {
	took := make([]time.Duration, len(paths))
	var next atomic.Int64
	var crowd errgroup.Group
	for range clients {
		crowd.Go(func() error {
			for i := int(next.Add(1)) - 1; i < len(paths); i = int(next.Add(1)) - 1 {
				start := time.Now()
				if _, err := v.fetch(paths[i]); err != nil {
					return err
				}
				took[i] = time.Since(start)
			}
			return nil
		})
	}
	v.must(crowd.Wait())
	return took
}

func reportReads(b *testing.B, took []time.Duration) {
	b.ReportMetric(float64(len(took))/b.Elapsed().Seconds(), "reads/s")
	reportPercentiles(b, took)
}

// decisions times each answer from its sending until a stream shows its gate closed.
// The gate is the first in the inbox, and its run goes on to another.
func decisions(b *testing.B, v visitor) {
	stream := v.stream("/api/events")
	event, err := nextEvent(stream)
	v.must(err)
	var took []time.Duration
	for b.Loop() {
		_, data, _ := strings.Cut(event, "data: ")
		open := decode[struct{ Gates []struct{ Run, ID string } }](b, data).Gates[0]
		start := time.Now()
		v.expect(http.StatusOK, gatePath(open.Run, open.ID)+"/answer", approve)
		for strings.Contains(event, open.ID) {
			event, err = nextEvent(stream)
			v.must(err)
		}
		took = append(took, time.Since(start))
	}
	reportPercentiles(b, took)
}

func reportPercentiles(b *testing.B, took []time.Duration) {
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}
