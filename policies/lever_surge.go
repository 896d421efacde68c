package policies

import (
	"fmt"
	"math"
	"strconv"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/policies/internal/planner"
	"zonebalance/zones"
)

// SurgePricing multiplies the fares of a zone's new riders.
const SurgePricing Policy = "surge_pricing"

var surgeLever = lever{
	policy:      SurgePricing,
	label:       "Surge pricing",
	free:        true,
	isUsed:      func(a *zones.Action) bool { return a.Multiplier() != 1 },
	describe:    func(_ zones.Currency, a *zones.Action) string { return formatMultiplier(a.Surge) },
	clearLevel:  func(a *zones.Action) { a.Surge = 0 },
	formatLevel: func(_ zones.Currency, multiplier float64) string { return formatMultiplier(multiplier) },
	newGrid:     (*Evaluator).newSurgeGrid,
	atLevel:     (*Evaluator).surgeAtLevel,
}

func formatMultiplier(multiplier float64) string {
	return strconv.FormatFloat(multiplier, 'g', 4, 64) + "×"
}

// newSurgeGrid has the multipliers from the floor to the cap, other than 1.
func (e *Evaluator) newSurgeGrid() actionGrid {
	at, model := &e.present, e.view.Response()
	discountCount := int(math.Ceil((1-model.SurgeFloor)*planner.PriceSteps - 1e-9))
	surgeCount := int(math.Ceil((at.SurgeCap-1)*planner.PriceSteps - 1e-9))
	switch {
	case discountCount+surgeCount == 0:
		return actionGrid{noEffect: "surge is capped at 1×"}
	case !hasDeficit(e.view, e.zone) && !e.plan.CanPrice(e.zone):
		return actionGrid{noEffect: "the zone is not short of drivers"}
	case at.Fresh == 0 && at.Pool == 0:
		return actionGrid{noEffect: "there are no new riders and no offline drivers"}
	}
	startIndex := e.plan.GetPriceLevel(e.zone) + discountCount
	if startIndex <= discountCount {
		startIndex++
	}
	return actionGrid{levelCount: discountCount + surgeCount, startIndex: startIndex, setLevel: func(action *zones.Action, levelIndex int) {
		steps := levelIndex - discountCount
		if steps <= 0 {
			steps--
		}
		action.Surge = min(max(float64(planner.PriceSteps+steps)/planner.PriceSteps, model.SurgeFloor), at.SurgeCap)
	}}
}

func (e *Evaluator) surgeAtLevel(multiplier float64) (zones.Action, string, error) {
	floor := e.view.Response().SurgeFloor
	if !(multiplier >= floor && multiplier <= e.present.SurgeCap) {
		return zones.Action{}, "", fmt.Errorf("the surge must be from %g to the cap of %g, not %s", floor, e.present.SurgeCap, numeral.FormatPlain(multiplier))
	}
	return zones.Action{Surge: multiplier}, "a multiplier of 1 changes no fare", nil
}
