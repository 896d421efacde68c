package evidence

import (
	"math"
	"strings"
)

// maxRounding is the most, as a share of a figure, that rounding may change it: 1.78
// may become 2, but a surge of 1.35× may not become 1×.
const maxRounding = 0.15

// figure is a number in an explanation.
type figure struct {
	text  string
	value float64
	// step is the place of its last digit: 0.1 for 1.8, and 100 for 1,200.
	step float64
	// unit is 0 if it has none.
	unit sense
}

// figures returns the numbers in English text, where a point always marks decimals.
func (p phrase) figures() []figure {
	var found []figure
	for i, t := range p {
		if !t.is(number) {
			continue
		}
		f := figure{text: t.text, value: t.value, unit: p.at(i+1).sense & (money | percent | times | minutes | hours | riders | drivers | counted)}
		_, decimals, _ := strings.Cut(t.text, ".")
		if t.isNumeral() && !strings.Contains(t.text, " ") {
			f.value = parseDecimal(strings.ReplaceAll(t.text, ",", ""))
		}
		f.step = math.Pow10(-len(decimals))
		for decimals == "" && f.value > 0 && math.Mod(f.value, 10*f.step) == 0 {
			f.step *= 10
		}
		switch {
		case t.is(factor):
			f.unit = times
		case p.at(i - 1).is(money):
			f.unit = money
		}
		if p.reach(i, -1, 0, money).text == minus {
			f.value = -f.value
		}
		found = append(found, f)
	}
	return found
}

// comesFrom reports whether a figure is a fact, or an honest rounding of it, and is
// not given another unit. Facts give the riders lost as bare numbers.
func (f figure) comesFrom(fact figure) bool {
	sameUnit := f.unit == fact.unit || f.unit == 0 || f.unit == riders && fact.unit == 0
	const slack = 1e-9 // for halves that binary fractions miss
	return sameUnit && math.Abs(f.value-fact.value) <= min(f.step/2, maxRounding*math.Abs(fact.value))+slack
}
