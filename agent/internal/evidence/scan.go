package evidence

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const minus = "−"

// scan splits text into words, numerals and signs, in lower case and with ASCII
// digits. A script that has no spaces gives a word for each character. A dash
// between phrases becomes a colon. Hyphens, quotes and brackets are dropped.
func scan(text string) []string {
	runes := []rune(strings.Map(fold, norm.NFKC.String(text)))
	var words []string
	for i := 0; i < len(runes); {
		r, end := runes[i], i+1
		switch {
		case isDigit(r):
			end = numeralEnd(runes, i)
		case isSpaced(r):
			for end < len(runes) && isSpaced(runes[end]) {
				end++
			}
		case r == '-' && isSign(runes, i):
			runes[i] = '−'
		case r == '—' || unicode.Is(unicode.Pd, r) && i > 0 && runes[i-1] == ' ':
			runes[i] = ':'
		case r != '\n' && !unicode.In(r, unicode.L, unicode.M, unicode.S) && !strings.ContainsRune(".,:;!?%/。、،؛؟।", r):
			i++
			continue
		}
		words, i = append(words, string(runes[i:end])), end
	}
	return words
}

func fold(r rune) rune {
	switch {
	case r > unicode.MaxASCII && unicode.IsDigit(r):
		// Unicode keeps each script's digits together, in order from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case unicode.Is(unicode.Cf, r):
		return -1
	case r == '٫':
		return '.'
	case r == '٬':
		return ','
	case r == '٪':
		return '%'
	}
	return unicode.ToLower(r)
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isSpaced reports whether a character belongs to a word that ends at a space.
func isSpaced(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M) && (r < 0xE00 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// isSign tells the hyphen of "-5" or "-$5" from that of "10-15" or "zone-5".
func isSign(runes []rune, i int) bool {
	leads := i == 0 || !unicode.In(runes[i-1], unicode.L, unicode.N)
	return leads && i+1 < len(runes) && (isDigit(runes[i+1]) || runes[i+1] == '$')
}

func numeralEnd(runes []rune, i int) int {
	for i < len(runes) && (isDigit(runes[i]) || strings.ContainsRune(".,:", runes[i]) && i+1 < len(runes) && isDigit(runes[i+1])) {
		i++
	}
	return i
}

// parseNumeral returns a numeral's value, or NaN. A point or a comma before exactly
// three digits marks thousands, and else decimals.
func parseNumeral(numeral string) float64 {
	groups := strings.Split(strings.ReplaceAll(numeral, ",", "."), ".")
	whole, rest := groups[0], groups[1:]
	for len(groups[0]) <= 3 && whole[0] != '0' && len(rest) > 0 && len(rest[0]) == 3 {
		whole, rest = whole+rest[0], rest[1:]
	}
	return parseDecimal(whole + "." + strings.Join(rest, "."))
}

func parseDecimal(decimal string) float64 {
	value, err := strconv.ParseFloat(decimal, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}
