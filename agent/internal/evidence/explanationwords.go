package evidence

import (
	"slices"
	"sync"

	"zonebalance/policies"
)

// explanationWords are the words of explanations, which are in English.
var explanationWords = sync.OnceValue(func() *vocabulary {
	v := basics()
	v.add(comma|filler, ", and or nor")
	v.add(filler, "both")
	v.add(against, "against than over versus vs compared instead-of rather unlike beats beat beating outscores outperforms ahead-of next runner-up not no without cycle-of cycles-of")
	v.add(loses, "would only less lower worse behind trails loses rejected second no-effect not-chosen not-selected not-recommended not-the-best not-best")
	v.add(wins, "best chosen choose chose selected picked recommended recommend wins won highest preferred")
	v.add(applied, "applied used added enabled activated")
	v.add(resolves, `resolve resolves resolved resolving solve solves solved fix fixes fixed eliminate eliminates eliminated clears cleared
		ends-the-shortage removes-the-shortage closes-the-gap restores-balance shortage-is-over shortage-is-gone balanced`)
	v.add(hedge, "fails fail partly partially")
	v.add(factual, "mild moderate critical seconds days weeks km kilometres kilometers miles cents € £ ¥ euros pounds m bn")
	v.add(counted, "cycle cycles cycle-of cycles-of zone zones")
	v.add(elsewhere, "elsewhere other-zones")
	for policy, words := range map[policies.Policy]string{
		policies.SurgePricing:     "surge",
		policies.DriverBonus:      "bonus bonuses",
		policies.DemandRedirect:   "redirect redirects redirected redirecting discount discounts",
		policies.DriverReposition: "reposition repositions repositioned repositioning",
	} {
		v.addValue(lever, float64(slices.Index(policies.All(), policy)), words)
	}
	return v
})
