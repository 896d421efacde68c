package policies

import (
	"cmp"
	"slices"

	"zonebalance/zones"
)

// minContribution is the least, in dollars, that a lever must add to be part of a combination.
const minContribution = 0.5

// combine searches the selected zone for a combination of levers that scores more than the best
// policy alone. From that policy's action it sets each other lever to its best level in turn,
// and then the first again. contributions is nil if it finds none.
func (e *Evaluator) combine(best *Evaluation, singles []Evaluation) (combination Evaluation, contributions []Contribution) {
	first := findLever(best.Policy)
	effectiveCount := 0
	for i := range singles {
		if singles[i].NoEffect == "" {
			effectiveCount++
		}
	}
	if first == nil || effectiveCount < 3 { // doing nothing is one of them
		return combination, nil
	}
	action := best.Action
	score := e.rollout.Score(&action)
	for i := range singles {
		l := findLever(singles[i].Policy)
		if l != nil && l != first && singles[i].NoEffect == "" && singles[i].Score > singles[0].Score+zones.Dollars(minContribution) {
			action, score = e.improveLever(l, action, score)
		}
	}
	if Of(&action) != Mixed {
		return combination, nil
	}
	action, score = e.improveLever(first, action, score)
	for _, l := range levers {
		if l.isUsed(&action) {
			others := e.removeLever(l, action)
			contributions = append(contributions, Contribution{l.policy, zones.Dollars(score - e.rollout.Score(&others))})
		}
	}
	slices.SortStableFunc(contributions, func(a, b Contribution) int { return cmp.Compare(b.Score, a.Score) })
	return e.evaluateAction(Mixed, action), contributions
}

// improveLever returns the action with one lever at its best level, given the drivers and money
// that its other levers use, if that adds to the score.
func (e *Evaluator) improveLever(l *lever, action zones.Action, score float64) (zones.Action, float64) {
	others, budget := e.removeLever(l, action), e.budget
	e.reserved.reserve(e.zone, &others)
	e.budget = max(e.reserved.budget, 0)
	grid := l.newGrid(e)
	if grid.levelCount > 0 {
		improved, improvedScore := e.searchLever(l, &grid, &others)
		if improvedScore > score+minContribution {
			action, score = improved, improvedScore
		}
	}
	e.reserved.release(e.zone, &others)
	e.budget = budget
	return action, score
}

// removeLever returns action without one lever. It overwrites e.trial.
func (e *Evaluator) removeLever(l *lever, action zones.Action) zones.Action {
	e.trial = action
	l.clearLevel(&e.trial)
	return e.trial
}
