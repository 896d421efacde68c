package numeral_test

import (
	"fmt"

	"zonebalance/internal/textutil/numeral"
)

func ExampleCount() {
	fmt.Println(numeral.Count(0, "zone"), numeral.Count(1, "zone"), numeral.Count(5000, "more zone"))
	// Output: 0 zones 1 zone 5,000 more zones
}

func ExampleDecimal() {
	fmt.Println(numeral.Decimal(-1.256, 2), numeral.Decimal(-0.001, 2), numeral.Decimal(3.125, 2), numeral.Decimal(0.125, -1), numeral.Percent(0.125))
	// Output: -1.26 0.00 3.13 0.125 12.5%
}
