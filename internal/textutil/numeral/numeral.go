package numeral

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Whole writes a number with commas: "5,000".
func Whole(n int) string { return humanize.Comma(int64(n)) }

// Count writes a number of things whose plural ends in s: "1 zone", "5,000 zones".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Whole(n) + " " + thing
}

// Round rounds a number to so many places.
func Round(value float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(value*scale) / scale
}

// Decimal writes a number to so many places or, given -1, to as many as it has.
// What rounds to zero has no sign.
func Decimal(value float64, places int) string {
	return string(AppendDecimal(make([]byte, 0, 32), value, places))
}

// AppendDecimal appends the result of [Decimal] to text.
func AppendDecimal(text []byte, value float64, places int) []byte {
	if places >= 0 && math.Abs(value) < 1e9 { // strconv rounds halves to even, unlike Round and spreadsheets
		value = Round(value, places)
	}
	start := len(text)
	text = strconv.AppendFloat(text, value, 'f', places, 64)
	if text[start] == '-' && len(bytes.Trim(text[start:], "-0.")) == 0 {
		return slices.Delete(text, start, start+1)
	}
	return text
}

// Percent writes a share of 1 to one place: "12.5%".
func Percent(share float64) string { return Decimal(100*share, 1) + "%" }

// FormatPlain formats value with up to 15 significant digits, and without an exponent if
// 1e-9 <= |value| < 1e21. It is for quoting a user's number in a message.
func FormatPlain(value float64) string {
	text := strconv.FormatFloat(value, 'g', 15, 64)
	rounded, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(value) < 1e-9 || math.Abs(value) >= 1e21 {
		return text
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
