package zones_test

import (
	"flag"
	"os"
	"testing"

	"zonebalance/zones"
)

// TestMain fixes the property tests' seed. Pass -rapid.seed=0 to try new cases.
func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	check(flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func cityOf(cycles int, list ...zones.Zone) *zones.City {
	return &zones.City{Clock: zones.Clock{CycleMinutes: 5}, Cycles: cycles, Settings: zones.DefaultSettings(), Zones: list}
}

// snapshot returns a zone that is known only by its counts.
func snapshot(name string, drivers, riders int) zones.Zone {
	return zones.Zone{Name: name, Open: true, Drivers: drivers, Riders: &riders}
}

// pair returns a short zone, 0, and a zone with drivers to spare, 1, five minutes
// away by road and four on foot.
func pair() *zones.City {
	city := cityOf(12, snapshot("Short", 10, 200), snapshot("Spare", 200, 10))
	for i := range city.Zones {
		city.Zones[i].Links = []zones.Link{{To: 1 - i, DriveMinutes: 5, WalkMinutes: 4}}
	}
	return city
}

// strategy decides a cycle.
type strategy func(zones.View) zones.Decision

func doNothing(view zones.View) zones.Decision { return make(zones.Decision, view.Zones()) }

func step(market *zones.Market, decision zones.Decision) []zones.Outcome {
	outcomes := make([]zones.Outcome, len(decision))
	check(market.Step(decision, outcomes))
	return outcomes
}

// finish steps a market to its city's last cycle, and returns outcomes by cycle and zone.
func finish(market *zones.Market, decide strategy) [][]zones.Outcome {
	var history [][]zones.Outcome
	for market.State().Cycle <= market.City().Cycles {
		history = append(history, step(market, decide(market.Open())))
	}
	return history
}

func play(city *zones.City, seed uint64, decide strategy) [][]zones.Outcome {
	return finish(must(zones.NewMarket(city, seed, 0)), decide)
}

func sum(outcomes []zones.Outcome) (total zones.Outcome) {
	for i := range outcomes {
		total.Add(&outcomes[i])
	}
	return total
}

func total(history [][]zones.Outcome) (all zones.Outcome) {
	for _, cycle := range history {
		all.Extend(new(sum(cycle)))
	}
	return all
}
