package experiments_test

import (
	"testing"

	"zonebalance/experiments"
	"zonebalance/policies"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func example(t testing.TB, name string, overrides ...scenarios.Override) *scenarios.Scenario {
	t.Helper()
	scenario, err := scenarios.Load(name, overrides...)
	check(t, err)
	return scenario
}

func design(t testing.TB, city *zones.City, replications int, strategies ...string) *experiments.Design {
	t.Helper()
	d := &experiments.Design{Scenario: &scenarios.Scenario{Name: "Test", City: city}, Replications: replications, Seed: 1}
	for _, name := range strategies {
		spec, err := policies.ParseSpec(name)
		check(t, err)
		d.Entrants = append(d.Entrants, experiments.Entrant{Spec: spec})
	}
	return d
}

func compare(t testing.TB, d *experiments.Design, workers int) *experiments.Comparison {
	t.Helper()
	c, err := experiments.Compare(t.Context(), d, experiments.Options{Workers: workers})
	check(t, err)
	return c
}
