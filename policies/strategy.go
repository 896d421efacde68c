package policies

import (
	"context"
	"fmt"
	"slices"

	"zonebalance/zones"
)

// Strategy decides every cycle of a run by a rule of its own. One value serves one
// run, and is not used concurrently.
type Strategy interface {
	// Decide fills in the decision, which comes with an idle action for each zone.
	Decide(ctx context.Context, view zones.View, decision zones.Decision) error
}

// Follow makes the proposal whatever a strategy decides.
func (p *Proposal) Follow(ctx context.Context, strategy Strategy, view zones.View) error {
	clear(p.Decision)
	err := strategy.Decide(ctx, view, p.Decision)
	if err == nil {
		err = view.Check(p.Decision)
	}
	if err != nil {
		return fmt.Errorf("the strategy failed in cycle %d: %w", view.Cycle(), err)
	}
	for zone := range p.Decision {
		if a := &p.Decision[zone]; !a.Idle() {
			a.Walks, a.Moves = slices.Clone(a.Walks), slices.Clone(a.Moves) // the strategy may use its own again
			p.Policies[zone] = Of(a)
		}
	}
	return nil
}
