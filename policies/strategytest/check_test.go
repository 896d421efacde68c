package strategytest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"zonebalance/policies"
	"zonebalance/policies/strategytest"
	"zonebalance/zones"
)

type rule func(zones.View, zones.Decision)

func (r rule) Decide(_ context.Context, view zones.View, decision zones.Decision) error {
	r(view, decision)
	return nil
}

func (r rule) build() (policies.Strategy, error) { return r, nil }

func ExampleCheck() {
	capped := rule(func(v zones.View, d zones.Decision) { d[0].Surge = min(1.5, v.Present(0).SurgeCap) })
	fmt.Println(strategytest.Check(capped.build))

	careless := rule(func(_ zones.View, d zones.Decision) { d[0].Surge = 1.5 })
	fmt.Println(errors.Is(strategytest.Check(careless.build), zones.ErrImpossible))
	// Output:
	// <nil>
	// true
}

func TestFaultsAreFoundAndNamed(t *testing.T) {
	var shared zones.Money
	for says, test := range map[string]struct {
		rule rule
		want error
	}{
		"surge is frozen": {func(_ zones.View, d zones.Decision) { d[0].Surge = 2 }, zones.ErrImpossible},
		"no links":        {func(v zones.View, _ zones.Decision) { _ = v.Links(0)[0] }, strategytest.ErrPanic},
		"divide by zero":  {func(v zones.View, d zones.Decision) { d[0].Bonus = zones.Money(9 / v.Snapshot(0).Drivers) }, strategytest.ErrPanic},
		"share no state":  {func(_ zones.View, d zones.Decision) { shared++; d[0].Bonus = shared }, strategytest.ErrUnrepeatable},
		"are idle":        {func(_ zones.View, d zones.Decision) { d[0].Moves = []zones.Transfer{{Zone: 1, Count: 999}} }, zones.ErrImpossible},
	} {
		if err := strategytest.Check(test.rule.build); !errors.Is(err, test.want) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}

func TestTheBaselinesPass(t *testing.T) {
	for _, name := range []string{"do_nothing", policies.EqualDistribution, policies.FixedSurge, policies.RatioSurge} {
		err := strategytest.Check(func() (policies.Strategy, error) {
			_, fixed, err := policies.Spec{Name: name}.Build(new(policies.Memory), nil)
			return fixed, err
		})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
