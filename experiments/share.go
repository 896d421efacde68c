package experiments

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Options say how to do the work. They do not change its result.
type Options struct {
	// Workers is the number of cores to use; 0 means all.
	Workers int
	// Progress is told, from one goroutine at a time, how many replications are done.
	Progress func(done, total int)
}

// share does so many numbered jobs on the workers, and stops at the first error.
func (o Options) share(ctx context.Context, jobs int, do func(context.Context, int) error) error {
	workers := runtime.GOMAXPROCS(0)
	if o.Workers > 0 {
		workers = o.Workers
	}
	var next atomic.Int64
	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, jobs) {
		group.Go(func() error {
			for job := int(next.Add(1) - 1); job < jobs; job = int(next.Add(1) - 1) {
				if err := do(ctx, job); err != nil {
					return err
				}
				if o.Progress != nil {
					mu.Lock()
					done++
					o.Progress(done, jobs)
					mu.Unlock()
				}
			}
			return nil
		})
	}
	return group.Wait()
}
