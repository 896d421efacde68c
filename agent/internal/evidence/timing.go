package evidence

import (
	"math"
	"strings"
)

const (
	halfDay = 12 * 60
	day     = 2 * halfDay
	// maxSpan is beyond any run's length in minutes that a note would give.
	maxSpan = 1e9
)

// timing is a time in a note, with its part in a change.
type timing struct {
	Time
	isEnd bool
	// eitherHalf says that a time of day may as well be twelve hours later.
	eitherHalf bool
	// first and last are its tokens.
	first, last int
}

// timing reads the tokens from i as a time. The words around it must say whether it
// is a start or an end.
func (p phrase) timing(i int) (timing, bool) {
	lead := p.reach(i, -1, startsAt|startsIn|lasts|until, filler)
	if t, ok := p.timeOfDay(i, lead); ok {
		// The second time of "22:00 to 23:00", "22:00-23:00" or "between 22:00 and 23:00" is the end.
		t.isEnd = lead.is(until|toward|number|morning|evening|clockWord) || p.at(t.last+1).is(thenUntil) ||
			i > 1 && p[i-1].is(comma) && p.clause(i-2).has(between)
		return t, p.at(i-1).text != "by" // a deadline is neither
	}
	t, length := timing{first: i, last: i}, p[i].value
	switch unit := p.at(i + 1); {
	case p[i].is(span):
	case p[i].is(number) && unit.is(minutes):
		t.last++
	case p[i].is(number) && unit.is(hours):
		t.last, length = i+1, 60*length
		if p.at(i+2).is(number) && p.at(i+3).is(minutes) {
			t.last, length = i+3, length+p[i+2].value
		}
	default:
		return t, false
	}
	if !(length >= 1 && length <= maxSpan) {
		return t, false
	}
	t.Minutes = int(math.Round(length))
	tail := p.at(t.last + 1)
	t.isEnd = p[i].is(lasts) || lead.is(lasts) || tail.is(thenLasts)
	return t, t.isEnd != (lead.is(startsIn) || tail.is(thenStarts))
}

// timeOfDay reads "21:30", "21h30", "9 pm", "midnight" or, after its lead, "until ten".
func (p phrase) timeOfDay(i int, lead token) (timing, bool) {
	t := timing{OfDay: true, first: i, last: i}
	hour, minute := p[i].value, 0.0
	hh, mm, marked := strings.Cut(p[i].text, ":")
	switch led := lead.is(startsAt | until); {
	case p[i].is(clockWord):
		t.Minutes = int(p[i].value)
		return t, true
	case !p[i].is(number):
		return t, false
	case marked && len(mm) == 2:
		hour, minute = parseDecimal(hh), parseDecimal(mm)
	case led && p.at(i+1).text == "h":
		if t.last++; p.at(i+2).isNumeral() && len(p[i+2].text) == 2 {
			t.last, minute = i+2, p[i+2].value
		}
	case p.at(i + 1).is(morning | evening | oclock):
	case lead.text == "from" && p.clause(i).has(direction) && !p.at(i+1).is(until) && !p.at(i+3).is(morning|evening): // "down from 20"
		return t, false
	case !led || p.at(i+1).is(minutes|hours|percent|times) || p.subject(i) != 0:
		return t, false
	}
	if !(hour <= 24 && minute < 60) || hour != math.Trunc(hour) {
		return t, false
	}
	t.Minutes = int(60*hour+minute) % day
	switch half := p.at(t.last + 1); {
	case half.is(evening) && !half.is(later):
		t.last, t.Minutes = t.last+1, t.Minutes%halfDay+halfDay
	case half.is(morning) && !half.is(later) && hour <= 12:
		t.last, t.Minutes = t.last+1, t.Minutes%halfDay
	default:
		t.eitherHalf = hour <= 12 && hh[0] != '0'
	}
	return t, true
}
