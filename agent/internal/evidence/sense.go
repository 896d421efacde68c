package evidence

// sense is what a word may mean. A word can have several.
type sense uint64

// Senses of any text.
const (
	name sense = 1 << iota // one of the names given
	number
	factor // a number that is a multiplier in itself: "double"
	scale  // multiplies the number before it: "hundred"
	comma  // ends a clause
	stop   // ends a sentence
	pause  // ends a part of a clause: a colon, "because"
	percent
	times
	money
	minutes
	hours
	riders
	drivers
	filler // changes nothing: "the", "about"
	denies
	hedge // makes less than certain, or less than whole

	// Senses of notes.
	travel
	journeys // travel that may be counted as well as timed: "trips"
	fare
	surge
	up
	down
	coming // up, if it is said of riders
	capped
	closure
	cause      // why a change comes about: "concert"
	widespread // a cause that reaches a whole city: "rain"
	because
	everywhere
	spot      // a place in a zone: "entrance"
	place     // leads a place: "near"
	toward    // leads a level or a destination, not a change: "to"
	span      // a length of time in itself: "half an hour"
	clockWord // a time of day in itself: "midnight"
	morning   // follows a time of day, as do the next two
	evening
	oclock
	startsAt // leads a time, as do the next three
	startsIn
	lasts
	until
	between    // leads a start whose end follows "and"
	thenStarts // follows a time, as do the next two
	thenLasts
	thenUntil
	later // a start with no figure: "tonight"
	begins
	ends
	plain // means nothing here, but is not passed over as a filler is: "we", "thanks"

	// Senses of explanations.
	against // leads a policy that lost
	loses   // follows one
	wins
	applied
	resolves
	factual // may be used only if the facts have it: a severity, a unit
	counted // a unit: "cycles", "zones"
	lever   // stands for the policy with its value as index: "bonus"
	elsewhere
)

const (
	subject   = riders | drivers | travel | fare | surge
	direction = up | down

	endsClause = comma | stop
	endsPart   = endsClause | pause
)

// meaning is a sense, with the value of a number, the minutes of a time or the
// index of a name.
type meaning struct {
	sense sense
	value float64
}

func (m meaning) is(s sense) bool { return m.sense&s != 0 }
