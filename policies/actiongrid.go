package policies

import (
	"cmp"
	"fmt"
	"math"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/zones"
)

// actionGrid is a lever's actions in one zone, indexed from 1 (the smallest) to levelCount.
// If levelCount is 0, noEffect gives the reason.
type actionGrid struct {
	levelCount int
	// setLevel sets the lever in action, and leaves the action's other levers unchanged.
	setLevel func(action *zones.Action, levelIndex int)
	noEffect string
	// startIndex is where to begin the search: the plan's level, if it has one.
	startIndex int
}

// Bonuses and discounts are searched in multiples of moneyStep, in about moneyLevels levels.
const (
	moneyStep   = zones.Money(25)
	moneyLevels = 24
)

const budgetSpent = "the incentive budget is spent"

// getIncentiveLevels returns the step in which to search a bonus or a discount, and the number
// of steps up to the value of serving one more rider.
func (e *Evaluator) getIncentiveLevels() (step zones.Money, levelCount int) {
	riderValue := zones.Dollars(e.plan.GetRiderValue(e.zone))
	step = moneyStep * max(riderValue/(moneyStep*moneyLevels), 1)
	return step, int(max(min(riderValue, e.budget, zones.Dollars(zones.MaxFare))/step, 1))
}

func checkIncentive(currency zones.Currency, dollars float64) error {
	if !(dollars >= 0.01 && dollars <= zones.MaxFare) {
		return fmt.Errorf("the amount must be from 0.01 to %d %s, not %s", zones.MaxFare, currency.LocalizeLabel("dollars"), numeral.FormatPlain(dollars))
	}
	return nil
}

func formatAmount(currency zones.Currency, amount float64) string {
	return currency.Format(zones.Dollars(amount))
}

// probe is a level's index and its score.
type probe struct {
	index int
	score float64
}

// searchUnimodal returns the index, from 1 to levelCount, with the highest score, and that score.
// From start it steps in the direction that improves, by steps that grow. Once the maximum is
// bracketed it probes the vertex of the parabola through the bracket. Of equal scores the lower
// index wins.
func searchUnimodal(levelCount, start int, scoreAt func(levelIndex int) float64) (bestIndex int, bestScore float64) {
	const stepGrowth = 4
	start = min(max(start, 1), levelCount)
	// The maximum is strictly between low and high, which begin outside the range.
	low, best, high := probe{index: 0}, probe{start, scoreAt(start)}, probe{index: levelCount + 1}
	for step := 1; high.index-low.index > 2; {
		var index int
		switch {
		case high.index > levelCount && best.index < levelCount:
			index = min(best.index+step, levelCount)
		case low.index == 0 && best.index > 1:
			index = max(best.index-step, 1)
		case best.index == levelCount:
			index = levelCount - 1
		case best.index == 1:
			index = 2
		default:
			index = findVertex(low, best, high)
		}
		next := probe{index, scoreAt(index)}
		switch {
		case index > best.index && next.score > best.score:
			low, best, step = best, next, step*stepGrowth
		case index > best.index:
			high = next
		case next.score >= best.score:
			high, best, step = best, next, step*stepGrowth
		default:
			low = next
		}
	}
	return best.index, best.score
}

// findVertex returns an index strictly between low and high, other than best's, near the vertex
// of the parabola through the three probes.
func findVertex(low, best, high probe) int {
	lowWidth, highWidth := best.index-low.index, high.index-best.index
	widerSide := highWidth
	if lowWidth > highWidth {
		widerSide = -lowWidth
	}
	adjacent := min(max(widerSide, -1), 1)
	if lowWidth == 1 || highWidth == 1 {
		return best.index + cmp.Or(widerSide/4, adjacent)
	}
	lowSlope, highSlope := (best.score-low.score)/float64(lowWidth), (best.score-high.score)/float64(highWidth)
	offset := (lowSlope*float64(highWidth) - highSlope*float64(lowWidth)) / (2*(lowSlope+highSlope) + 1e-12)
	return best.index + cmp.Or(int(math.Round(offset)), adjacent)
}
