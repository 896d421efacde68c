package htmlreport

import (
	"cmp"
	"maps"
	"slices"

	"zonebalance/agent"
	"zonebalance/zones"
)

type route struct{ from, to int }

// driverFlows counts drivers by route: those asked to move, and those dispatched to a rider in another zone.
type driverFlows struct{ moves, dispatches map[route]int }

func newDriverFlows() driverFlows { return driverFlows{map[route]int{}, map[route]int{}} }

// sortRoutes returns the keys of counts, largest count first.
func sortRoutes(counts map[route]int) []route {
	return slices.SortedFunc(maps.Keys(counts), func(a, b route) int {
		return cmp.Or(counts[b]-counts[a], a.from-b.from, a.to-b.to)
	})
}

// pairDispatches matches positive balances (drivers) with negative ones (riders) as the market does,
// nearest first, over the paths for which isUsable is true. It overwrites balances.
func pairDispatches(view zones.View, balances []int, isUsable func(zones.Path) bool) map[route]int {
	var paths []zones.Path
	for zone, balance := range balances {
		if balance >= 0 {
			continue
		}
		for _, path := range view.DispatchSources(zone) {
			if balances[path.From] > 0 && isUsable(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.SortFunc(paths, func(a, b zones.Path) int {
		order := cmp.Or(cmp.Compare(a.Minutes, b.Minutes), cmp.Compare(a.From, b.From))
		if order != 0 {
			return order
		}
		siblings := view.Paths(int(a.From))
		return slices.Index(siblings, a) - slices.Index(siblings, b)
	})
	counts := map[route]int{}
	for _, path := range paths {
		count := min(balances[path.From], -balances[path.To])
		if count > 0 {
			counts[route{int(path.From), int(path.To)}] = count
			balances[path.From] -= count
			balances[path.To] += count
		}
	}
	return counts
}

// inferDispatches returns the routes of cycle's dispatches, of which only each zone's totals are recorded.
// The result is exact unless a condition slows some zones more than others.
func inferDispatches(view zones.View, cycle *agent.Cycle) map[route]int {
	balances := make([]int, len(cycle.Zones))
	for zone := range cycle.Zones {
		balances[zone] = cycle.Zones[zone].DispatchedOut - cycle.Zones[zone].DispatchedIn
	}
	return pairDispatches(view, balances, func(zones.Path) bool { return true })
}

// predictDispatches returns the routes that dispatch takes in the pending cycle of state if nothing is done.
func predictDispatches(state *agent.State) (map[route]int, error) {
	setup := state.Setup
	market, err := zones.NewMarket(setup.Scenario.City, setup.Seed, setup.Replication)
	if err != nil {
		return nil, err
	}
	if err := market.Restore(*state.Progress.Market); err != nil {
		return nil, err
	}
	var balances []int
	for _, status := range state.Progress.PendingCycle.ZoneStatuses {
		balances = append(balances, status.Drivers-status.Riders)
	}
	view, radius := market.Open(), float32(setup.Scenario.City.Settings.DispatchRadiusMinutes)
	return pairDispatches(view, balances, func(path zones.Path) bool {
		return path.Minutes*float32(view.GetTravelFactor(int(path.From), int(path.To))) <= radius
	}), nil
}
