package graph

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

// Memory is a [Checkpointer] that lasts as long as its process. It keeps encoded
// copies, so that a state which works here also works in a database. The zero
// value is ready to use.
type Memory[S, Q, A any] struct {
	mu   sync.Mutex
	runs map[string]*memoryRun
}

type memoryRun struct {
	version    int64
	checkpoint []byte
	decisions  map[string][][]byte // by gate
	lock       chan struct{}
}

func (m *Memory[S, Q, A]) find(run string) (*memoryRun, error) {
	if stored := m.runs[run]; stored != nil {
		return stored, nil
	}
	return nil, fmt.Errorf("%w: %q", ErrNotFound, run)
}

// Load implements [Checkpointer].
func (m *Memory[S, Q, A]) Load(_ context.Context, run string) (*Checkpoint[S, Q], error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, err := m.find(run)
	if err != nil {
		return nil, err
	}
	return decode[Checkpoint[S, Q]](stored.checkpoint)
}

// Save implements [Checkpointer].
func (m *Memory[S, Q, A]) Save(_ context.Context, cp *Checkpoint[S, Q], decision *Decision[Q, A]) error {
	checkpoint, err := encode(cp)
	if err != nil {
		return err
	}
	decided, err := encode(decision)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.runs[cp.Run]
	switch {
	case cp.Version == 1 && stored != nil:
		return fmt.Errorf("%w: %q", ErrExists, cp.Run)
	case cp.Version == 1:
		stored = &memoryRun{decisions: map[string][][]byte{}, lock: make(chan struct{}, 1)}
		if m.runs == nil {
			m.runs = map[string]*memoryRun{}
		}
		m.runs[cp.Run] = stored
	case stored == nil || stored.version != cp.Version-1:
		return ErrStale
	}
	stored.version, stored.checkpoint = cp.Version, checkpoint
	if decision != nil {
		stored.decisions[decision.Gate] = append(stored.decisions[decision.Gate], decided)
	}
	return nil
}

// Decisions implements [Checkpointer].
func (m *Memory[S, Q, A]) Decisions(_ context.Context, run, gate string) ([]Decision[Q, A], error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, err := m.find(run)
	if err != nil {
		return nil, err
	}
	var decisions []Decision[Q, A]
	for _, data := range stored.decisions[gate] {
		decision, err := decode[Decision[Q, A]](data)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, *decision)
	}
	return decisions, nil
}

// Lock implements [Checkpointer].
func (m *Memory[S, Q, A]) Lock(ctx context.Context, run string) (func(), error) {
	m.mu.Lock()
	stored, err := m.find(run)
	m.mu.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case stored.lock <- struct{}{}:
		return func() { <-stored.lock }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func encode[T any](value *T) ([]byte, error) {
	mode, err := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

func decode[T any](data []byte) (*T, error) {
	mode, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return nil, err
	}
	value := new(T)
	return value, mode.Unmarshal(data, value)
}
