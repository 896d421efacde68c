package policies

import (
	"math"

	"zonebalance/zones"
)

// DriverBonus pays offline drivers who come online and take a rider.
const DriverBonus Policy = "driver_bonus"

var bonusLever = lever{
	policy:      DriverBonus,
	label:       "Driver bonus",
	isUsed:      func(a *zones.Action) bool { return a.Bonus > 0 },
	describe:    func(currency zones.Currency, a *zones.Action) string { return currency.Format(a.Bonus) + " bonus" },
	clearLevel:  func(a *zones.Action) { a.Bonus = 0 },
	formatLevel: formatAmount,
	newGrid:     (*Evaluator).newBonusGrid,
	atLevel:     (*Evaluator).bonusAtLevel,
}

// newBonusGrid stops at the bonus that brings the whole pool online.
func (e *Evaluator) newBonusGrid() actionGrid {
	step, levelCount := e.getIncentiveLevels()
	switch {
	case e.present.Pool == 0:
		return actionGrid{noEffect: "no drivers are offline here"}
	case e.budget < step:
		return actionGrid{noEffect: budgetSpent}
	}
	wholePoolBonus := e.view.Response().GetWholePoolBonus(e.plan.GetFare(e.zone))
	return actionGrid{
		levelCount: int(min(float64(levelCount), max(math.Ceil(wholePoolBonus/step.Dollars()), 1))),
		startIndex: int(e.plan.GetBonus(e.zone) / step),
		setLevel:   func(action *zones.Action, levelIndex int) { action.Bonus = step * zones.Money(levelIndex) },
	}
}

func (e *Evaluator) bonusAtLevel(dollars float64) (zones.Action, string, error) {
	noEffect, err := e.newBonusGrid().noEffect, checkIncentive(e.view.Currency(), dollars)
	if noEffect != "" || err != nil {
		return zones.Action{}, noEffect, err
	}
	return zones.Action{Bonus: zones.Dollars(dollars)}, "", nil
}
