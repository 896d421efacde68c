package evidence

import (
	"fmt"
	"slices"

	"zonebalance/zones"
)

// Note is an operator's note, as far as code can follow it.
type Note struct {
	city   *zones.City
	now    int
	words  []string
	tokens phrase
}

// Statement is a change that a note's own words bear out.
type Statement struct {
	// Condition has one zone, or none for the whole city.
	Condition zones.Condition
	// Amount is the number as the note has it.
	Amount string

	// token and word are where that number is.
	token, word int
	start, end  *timing
}

// NewNote takes up a note that came in the cycle now.
func NewNote(city *zones.City, now int, text string) *Note {
	words := scan(text)
	return &Note{city, now, words, parse(words, noteWords(), city.Names())}
}

// Has reports whether a quote is in the note, word for word. Case, spacing and the
// punctuation at its ends do not count.
func (n *Note) Has(quote string) bool {
	return n.locate(quote, func(int, int) bool { return true })
}

// Covers reports whether a quote is in the note and takes in a statement's amount.
func (n *Note) Covers(quote string, s *Statement) bool {
	return n.locate(quote, func(first, end int) bool { return first <= s.word && s.word < end })
}

func (n *Note) locate(quote string, accept func(first, end int) bool) bool {
	words := scan(quote)
	for len(words) > 0 && noteWords().phrases[words[len(words)-1]].is(endsPart) {
		words = words[:len(words)-1]
	}
	for first := 0; len(words) > 0 && first+len(words) <= len(n.words); first++ {
		if end := first + len(words); slices.Equal(n.words[first:end], words) && accept(first, end) {
			return true
		}
	}
	return false
}

// Statements returns the changes that the note states. It returns an error unless
// they account for every number, zone and subject in it, and no other word could undo them.
func (n *Note) Statements() ([]Statement, error) {
	if t, hedged := n.tokens.find(denies | hedge); hedged {
		return nil, fmt.Errorf("the note says %q, which may deny or qualify it", t.text)
	}
	statements, timings, err := n.figures()
	if err != nil {
		return nil, err
	}
	if err := n.share(timings, statements); err != nil {
		return nil, err
	}
	for i := range statements {
		if err := n.place(&statements[i]); err != nil {
			return nil, err
		}
		if err := n.schedule(&statements[i]); err != nil {
			return nil, err
		}
	}
	return statements, n.checkRemainder(statements)
}

// figures sorts the note's numbers into amounts and times, using each once.
func (n *Note) figures() (statements []Statement, timings []timing, err error) {
	for i := 0; i < len(n.tokens); i++ {
		t := n.tokens[i]
		if !t.is(number | span | clockWord | minutes | hours) {
			continue
		}
		if time, ok := n.tokens.timing(i); ok {
			timings, i = append(timings, time), time.last
		} else if condition, ok := n.tokens.amount(i); ok {
			statements = append(statements, Statement{Condition: condition, Amount: t.text, token: i, word: t.word})
		} else {
			return nil, nil, fmt.Errorf("it is not certain what %.20q stands for in the note", t.text)
		}
	}
	return statements, timings, nil
}
