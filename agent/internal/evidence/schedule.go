package evidence

import (
	"errors"
	"fmt"
	"slices"
)

// lately is the minutes within which a time of day that has gone by is not taken for
// the next such.
const lately = 120

var errWhose = errors.New("it is not certain which of the note's times goes with which change")

// share gives each time to the one statement that it can belong to.
func (n *Note) share(timings []timing, statements []Statement) error {
	for i := range timings {
		t := &timings[i]
		owners := n.nearest(t.first, statements)
		if len(owners) != 1 || i > 0 && n.mayFollowAnother(t) {
			return errWhose
		}
		slot := &owners[0].start
		if t.isEnd {
			slot = &owners[0].end
		}
		if *slot != nil {
			return errWhose
		}
		*slot = t
	}
	if slices.ContainsFunc(timings, func(t timing) bool { return n.mayCoverOthers(&t, statements) }) {
		return errWhose
	}
	return nil
}

// mayFollowAnother reports whether a start may count from an earlier time, and not
// from now: "20 minutes later".
func (n *Note) mayFollowAnother(t *timing) bool {
	return !t.isEnd && !t.OfDay && n.tokens.clause(t.first).has(later)
}

// nearest returns the statements in a token's clause, or else in its sentence, or
// else in the note.
func (n *Note) nearest(token int, statements []Statement) []*Statement {
	for _, boundary := range []sense{endsClause, stop, 0} {
		if found := n.within(token, boundary, statements); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (n *Note) within(token int, boundary sense, statements []Statement) (found []*Statement) {
	first, end := n.tokens.around(token, boundary)
	for i := range statements {
		if s := &statements[i]; first <= s.token && s.token < end {
			found = append(found, s)
		}
	}
	return found
}

// mayCoverOthers reports whether a time opens or closes a sentence in which some
// change has none: "more riders here and fewer drivers there for an hour".
func (n *Note) mayCoverOthers(t *timing, statements []Statement) bool {
	all := n.within(t.first, stop, statements)
	if len(all) < 2 || all[0].token < t.first && t.first < all[len(all)-1].token {
		return false
	}
	return slices.ContainsFunc(all, func(s *Statement) bool { return s.start == nil && s.end == nil })
}

// schedule turns a statement's times into cycles.
func (n *Note) schedule(s *Statement) error {
	if t, vague := n.tokens.find(later); vague && s.start == nil {
		return fmt.Errorf("the note says %q, and gives no start that can be checked", t.text)
	}
	if t, vague := n.tokens.find(until); vague && s.end == nil {
		return fmt.Errorf("the note says %q, and gives no end that can be checked", t.text)
	}
	// When a match ends, riders start to come. When a jam ends, it is over.
	if subjectOf(s.Condition.Kind) != riders && (n.tokens.has(ends) && s.start != nil || n.tokens[s.token:].has(ends)) {
		return errors.New("it is not certain whether the note tells of a start or an end")
	}
	if n.tokens.has(begins) && n.tokens.has(ends|later) {
		return errors.New("it is not certain whether the change comes when its cause begins, or afterwards")
	}
	start, err := n.settle(s.start, n.now)
	if err != nil {
		return err
	}
	from, _ := Cycles(n.city.Clock, n.now, start, Time{})
	finish, err := n.settle(s.end, from)
	s.Condition.From, s.Condition.Cycles = Cycles(n.city.Clock, n.now, start, finish)
	return err
}

// settle takes a time of day to be the next that the clock shows from some cycle on.
func (n *Note) settle(t *timing, from int) (Time, error) {
	clock := n.city.Clock
	switch {
	case t == nil:
		return Time{}, nil
	case !t.OfDay:
		return t.Time, nil
	case !clock.HasStart:
		return Time{}, errors.New("the note gives a time of day, and the scenario has no start time")
	}
	shown := (clock.Start + (from-1)*clock.CycleMinutes) % day
	period := day
	if t.eitherHalf {
		period = halfDay
	}
	wait := (t.Minutes - shown + day) % period
	minute, text := (shown+wait)%day, n.tokens[t.first].text
	switch {
	case wait > period-lately || wait > halfDay && shown+wait >= day:
		return Time{}, fmt.Errorf("the note's %.20q seems to be past", text)
	case t.eitherHalf && !t.isEnd && n.tokens.has(otherHalf(minute)):
		return Time{}, fmt.Errorf("it is not certain whether the note's %.20q is before noon or after", text)
	}
	return Time{Minutes: minute, OfDay: true}, nil
}

// otherHalf returns the sense of the half of the day that a minute is not in.
func otherHalf(minute int) sense {
	if minute < halfDay {
		return evening
	}
	return morning
}
