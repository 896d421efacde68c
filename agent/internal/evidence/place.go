package evidence

import (
	"fmt"
	"slices"
)

// place gives a statement its zone: the one in its clause or, failing that, the only
// one in its sentence or in the note. With none, it is about the whole city.
func (n *Note) place(s *Statement) error {
	if len(n.city.Zones) == 1 {
		s.Condition.Zones = []int{0}
		return nil
	}
	clause := n.tokens.clause(s.token)
	named := clause.names()
	if len(named) == 0 {
		if t, found := clause.otherPlace(); found {
			return errNotAZone(t)
		}
		if clause.has(everywhere) && !s.Condition.Kind.Counts() {
			return nil
		}
		if named = n.namesAround(s.token); len(named) == 0 {
			return n.checkCityWide(s)
		}
	}
	if len(named) > 1 || named[0] == ambiguous || clause.has(everywhere) || clause.hasDestination() || n.mayBeWider(s) {
		return fmt.Errorf("it is not certain which zone the note's %.20q belongs to", s.Amount)
	}
	s.Condition.Zones = named
	return nil
}

func errNotAZone(t token) error { return fmt.Errorf("%.40q may be a place, and is not a zone", t.text) }

// namesAround returns the zones in a token's sentence, or else in the note.
func (n *Note) namesAround(token int) []int {
	if named := n.tokens.stretch(token, stop).names(); len(named) > 0 {
		return named
	}
	return n.tokens.names()
}

// checkCityWide returns an error unless a note that names no zone must mean them all.
func (n *Note) checkCityWide(s *Statement) error {
	if s.Condition.Kind.Counts() {
		// A count applies to each zone, so the note's would be multiplied.
		return fmt.Errorf("the note names no zone for its %.20q", s.Amount)
	}
	for _, t := range n.tokens {
		if t.sense == 0 || t.is(spot) || t.is(cause) && !t.is(widespread) {
			return fmt.Errorf("the note names no zone, and %.40q may concern only part of the city", t.text)
		}
	}
	return nil
}

// mayBeWider reports whether a factor comes before the only zone, which belongs to
// another amount: "trips are 30% slower, and 90 more riders at the Stadium".
func (n *Note) mayBeWider(s *Statement) bool {
	_, end := n.tokens.around(s.token, endsClause)
	if s.Condition.Kind.Counts() || n.tokens[:end].has(name) {
		return false
	}
	zone := slices.IndexFunc(n.tokens, func(t token) bool { return t.is(name) })
	return n.tokens.clause(zone).has(subject)
}

// otherPlace finds a word that is no zone where a place would be: "at the arena".
func (p phrase) otherPlace() (token, bool) {
	for i, t := range p {
		if next := p.reach(i, 1, 0, filler); t.is(place) && next.text != "" && (next.sense == 0 || next.is(cause|spot)) {
			return next, true
		}
	}
	return token{}, false
}

// hasDestination reports whether a zone is where people go, not where they are.
func (p phrase) hasDestination() bool {
	for i, t := range p {
		if t.is(name) && p.reach(i, -1, 0, filler).is(toward|lasts) {
			return true
		}
	}
	return false
}
