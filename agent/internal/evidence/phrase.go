package evidence

import (
	"slices"
	"strings"
)

// token is a word, or a few that have a meaning together.
type token struct {
	meaning
	text string
	// word is the index of its first word in the text.
	word int
}

func (t token) isNumeral() bool { return t.is(number) && isDigit(rune(t.text[0])) }

// phrase is a run of tokens: a text, a sentence, a clause or a part of one.
type phrase []token

// ambiguous is the index of names that differ only in case or punctuation.
const ambiguous = -1

// parse gives words their meanings. A name wins over a phrase that is no longer, so
// the 2 of "Terminal 2" is not a number.
func parse(words []string, known *vocabulary, names []string) phrase {
	named := index(names)
	var p phrase
	for i := 0; i < len(words); {
		m, n := known.match(words[i:])
		if asName, length := named.match(words[i:]); length > 0 && length >= n {
			m, n = asName, length
		} else if isDigit(rune(words[i][0])) {
			m = meaning{number, parseNumeral(words[i])}
		}
		n = max(n, 1)
		p = p.extend(token{m, strings.Join(words[i:i+n], " "), i})
		i += n
	}
	return p
}

func index(names []string) *vocabulary {
	v := newVocabulary()
	for i, text := range names {
		words, m := nameWords(text), meaning{name, float64(i)}
		if _, taken := v.phrases[strings.Join(words, " ")]; taken {
			m.value = ambiguous
		}
		v.set(words, m)
	}
	return v
}

// extend appends a token, or joins it to a number that it goes on with: "twenty
// five", "two hundred".
func (p phrase) extend(t token) phrase {
	last := p.at(len(p) - 1)
	switch spelt := last.sense&^scale == number && t.sense&^scale == number && !t.isNumeral(); {
	case spelt && t.is(scale) && last.value < t.value:
		last.value *= t.value
	case spelt && !t.is(scale) && !last.isNumeral() && leavesRoom(last.value, t.value):
		last.value += t.value
	default:
		return append(p, t)
	}
	last.text += " " + t.text
	p[len(p)-1] = last
	return p
}

// leavesRoom reports whether a spelt number can go on with a smaller: tens with units,
// or hundreds with tens.
func leavesRoom(first, next float64) bool {
	return first >= 20 && (next < 10 && int(first)%10 == 0 || next < 100 && int(first)%100 == 0)
}

// at returns a token, or one with no meaning if the index is outside the phrase.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

// reach returns the first token from i, by steps of 1 or -1, that has a sense
// wanted or has none of those to pass over.
func (p phrase) reach(i, step int, wanted, over sense) token {
	for i += step; p.at(i).is(over) && !p.at(i).is(wanted); {
		i += step
	}
	return p.at(i)
}

func (p phrase) find(s sense) (token, bool) {
	i := slices.IndexFunc(p, func(t token) bool { return t.is(s) })
	return p.at(i), i >= 0
}

// senses returns all that the phrase's tokens have.
func (p phrase) senses() (all sense) {
	for _, t := range p {
		all |= t.sense
	}
	return all
}

func (p phrase) has(s sense) bool { return p.senses()&s != 0 }

// around returns the bounds of the tokens on each side of i, up to any of a sense.
func (p phrase) around(i int, boundary sense) (first, end int) {
	first, end = i, i+1
	for first > 0 && !p[first-1].is(boundary) {
		first--
	}
	for end < len(p) && !p[end].is(boundary) {
		end++
	}
	return first, end
}

func (p phrase) stretch(i int, boundary sense) phrase {
	first, end := p.around(i, boundary)
	return p[first:end]
}

func (p phrase) clause(i int) phrase { return p.stretch(i, endsClause) }

func (p phrase) part(i int) phrase { return p.stretch(i, endsPart) }

// names returns the index of each name in the phrase, once.
func (p phrase) names() []int {
	var found []int
	for _, t := range p {
		if t.is(name) && !slices.Contains(found, int(t.value)) {
			found = append(found, int(t.value))
		}
	}
	return found
}
