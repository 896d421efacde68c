package policies

import (
	"cmp"
	"slices"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/zones"
)

// DemandRedirect offers riders a discount to walk to another zone's spare drivers.
const DemandRedirect Policy = "demand_redirect"

var redirectLever = lever{
	policy: DemandRedirect,
	label:  "Redirect riders",
	isUsed: func(a *zones.Action) bool { return len(a.Walks) > 0 },
	describe: func(currency zones.Currency, a *zones.Action) string {
		return currency.Format(a.Discount) + " off for " + numeral.Count(zones.Total(a.Walks), "rider")
	},
	clearLevel:  func(a *zones.Action) { a.Discount, a.Walks = 0, nil },
	formatLevel: formatAmount,
	newGrid:     (*Evaluator).newRedirectGrid,
	atLevel:     (*Evaluator).redirectAtLevel,
}

// findWalks returns the zones within a walk that have unreserved drivers, nearest first, or
// why there are none. Zones whose drivers are worth more where they are come only as a last resort.
func (e *Evaluator) findWalks() (walks []zones.Transfer, noEffect string) {
	view, zone := e.view, e.zone
	noEffect = "no zone is within walking distance"
	tripValue := e.plan.GetTripValue(zone)
	var costly []zones.Transfer
	for _, link := range view.Links(zone) {
		if link.WalkMinutes == 0 || view.WalkMinutes(zone, link.To) == 0 {
			continue
		}
		noEffect = "no zone within walking distance has a driver to spare"
		walk := zones.Transfer{Zone: link.To, Count: min(e.reserved.spare[link.To], e.present.Short())}
		switch {
		case walk.Count <= 0:
		case view.IsOpen(link.To) || e.plan.GetDriverValue(link.To) < tripValue:
			walks = append(walks, walk)
		default:
			costly = append(costly, walk)
		}
	}
	if len(walks) == 0 {
		walks = costly
	}
	slices.SortStableFunc(walks, func(x, y zones.Transfer) int {
		return cmp.Compare(view.WalkMinutes(zone, x.Zone), view.WalkMinutes(zone, y.Zone))
	})
	return walks, noEffect
}

func (e *Evaluator) newRedirect(walks []zones.Transfer, discount zones.Money) zones.Action {
	return zones.Action{Discount: discount, Walks: e.reserved.clipToBudget(slices.Clone(walks), func(int) zones.Money { return discount })}
}

func (e *Evaluator) newRedirectGrid() actionGrid {
	walks, noEffect := e.findWalks()
	if len(walks) == 0 {
		return actionGrid{noEffect: noEffect}
	}
	step, levelCount := e.getIncentiveLevels()
	if e.budget < step {
		return actionGrid{noEffect: budgetSpent}
	}
	return actionGrid{levelCount: levelCount, startIndex: levelCount / 4, setLevel: func(action *zones.Action, levelIndex int) {
		redirect := e.newRedirect(walks, step*zones.Money(levelIndex))
		action.Discount, action.Walks = redirect.Discount, redirect.Walks
	}}
}

func (e *Evaluator) redirectAtLevel(dollars float64) (zones.Action, string, error) {
	walks, noEffect := e.findWalks()
	if err := checkIncentive(e.view.Currency(), dollars); err != nil || len(walks) == 0 {
		return zones.Action{}, noEffect, err
	}
	return e.newRedirect(walks, zones.Dollars(dollars)), budgetSpent, nil
}
