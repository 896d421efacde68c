package policies

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/zones"
)

// DriverReposition pays other zones' leftover drivers to move to a zone.
const DriverReposition Policy = "driver_reposition"

var repositionLever = lever{
	policy:      DriverReposition,
	label:       "Move drivers",
	isUsed:      func(a *zones.Action) bool { return len(a.Moves) > 0 },
	describe:    func(_ zones.Currency, a *zones.Action) string { return numeral.Count(zones.Total(a.Moves), "driver") },
	clearLevel:  func(a *zones.Action) { a.Moves = nil },
	formatLevel: func(_ zones.Currency, driverCount float64) string { return numeral.Count(int(driverCount), "driver") },
	newGrid:     (*Evaluator).newRepositionGrid,
	atLevel:     (*Evaluator).repositionAtLevel,
}

// newReposition limits moves, in place, to the unreserved drivers and the budget.
func (e *Evaluator) newReposition(moves []zones.Transfer) zones.Action {
	for i := range moves {
		moves[i].Count = min(moves[i].Count, e.reserved.countMovable(moves[i].Zone))
	}
	return zones.Action{Moves: e.reserved.clipToBudget(moves, func(from int) zones.Money { return e.reserved.getMovePay(from, e.zone) })}
}

// newRepositionGrid has one level, since the plan has searched the moves already.
func (e *Evaluator) newRepositionGrid() actionGrid {
	moves := e.newReposition(slices.Clone(e.plannedMoves[e.zone])).Moves
	switch {
	case len(moves) > 0:
		return actionGrid{levelCount: 1, setLevel: func(action *zones.Action, _ int) { action.Moves = moves }}
	case !e.plan.IsReachable(e.zone):
		return actionGrid{noEffect: "no zone has a road to here"}
	case !e.plan.CanAffordMove(e.view) || e.budget == 0 && e.view.Response().MovePayPerMinute > 0:
		return actionGrid{noEffect: budgetSpent}
	case !slices.Contains(e.allowed, DriverReposition):
		return actionGrid{noEffect: "this strategy plans no moves; an override can name a number of drivers"}
	}
	return actionGrid{noEffect: "no spare driver is worth the cost of a move"}
}

func (e *Evaluator) repositionAtLevel(driverCount float64) (zones.Action, string, error) {
	if !(driverCount >= 1 && driverCount <= zones.MaxDrivers && driverCount == math.Trunc(driverCount)) {
		return zones.Action{}, "", fmt.Errorf("the drivers to move must be a whole number from 1, not %s", numeral.FormatPlain(driverCount))
	}
	return e.newReposition(e.findCheapestMoves(int(driverCount))), "no uncommitted driver can be moved here", nil
}

// findCheapestMoves returns moves of driverCount unreserved drivers to the selected zone, in
// order of the move's cost plus the driver's value where they are.
func (e *Evaluator) findCheapestMoves(driverCount int) []zones.Transfer {
	var moves []zones.Transfer
	for from := range e.view.Zones() {
		if e.reserved.countMovable(from) > 0 && e.view.MoveMinutes(from, e.zone) > 0 {
			moves = append(moves, zones.Transfer{Zone: from})
		}
	}
	costOf := func(move zones.Transfer) float64 {
		return e.view.Response().MoveCost(e.view.MoveMinutes(move.Zone, e.zone)) + e.plan.GetDriverValue(move.Zone)
	}
	slices.SortStableFunc(moves, func(x, y zones.Transfer) int { return cmp.Compare(costOf(x), costOf(y)) })
	for i := range moves {
		moves[i].Count = min(driverCount, e.reserved.countMovable(moves[i].Zone))
		driverCount -= moves[i].Count
	}
	return moves
}
