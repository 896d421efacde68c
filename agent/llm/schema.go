package llm

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"slices"
)

const (
	// wholeCity is the zone of an entry that applies to every zone.
	wholeCity = "*"
	// noTime is the time of an entry that starts now and has no end.
	noTime         = "none"
	maxConditions  = 6
	maxQuoteLength = 200
)

// The server truncates a number to fit its pattern, so the digit counts exceed every
// real limit. It rejects \d. A time of day starts with "from", because
// small models copy the "at" that precedes a zone's name.
const (
	amountPattern    = `^[0-9]{1,9}([.][0-9]{1,2})?[%x]?$`
	durationPattern  = `[0-9]{1,6}([.][0-9]{1,2})? (minute|hour)s?`
	timeOfDayPattern = `((1[0-2]|[1-9])(:[0-5][0-9])? (am|pm)|([01]?[0-9]|2[0-3])(:[0-5][0-9])?|24:00)`
	startPattern     = `(in ` + durationPattern + `|from ` + timeOfDayPattern + `)`
	endPattern       = `(for ` + durationPattern + `|until ` + timeOfDayPattern + `)`
	timePattern      = `^(` + noTime + `|` + startPattern + `( ` + endPattern + `)?|` + endPattern + `)$`
)

// The types of a note. Only a change has conditions.
const (
	changeType    = "change"
	denialType    = "denial"
	unrelatedType = "unrelated"
)

// The model generates the fields in this order, so the quote precedes the fields derived from it.
const schemaFormat = `{
"type": "object", "additionalProperties": false, "required": ["type", "conditions"],
"properties": {"type": {"enum": %s}, "conditions": {"type": "array", "maxItems": %d, "items": {
	"type": "object", "additionalProperties": false,
	"required": ["quote", "zone", "kind", "amount", "time"],
	"properties": {
		"quote": {"type": "string", "maxLength": %d},
		"zone": {"enum": %s},
		"kind": {"enum": %s},
		"amount": {"type": "string", "pattern": %q},
		"time": {"type": "string", "pattern": %q}
}}}}}`

// buildReadingSchema returns the JSON schema of a reading whose zones are among zoneNames.
func buildReadingSchema(zoneNames []string) ([]byte, error) {
	types, typesErr := json.Marshal([]string{changeType, denialType, unrelatedType})
	names, namesErr := json.Marshal(slices.Concat(zoneNames, []string{wholeCity}))
	kinds, kindsErr := json.Marshal(slices.Sorted(maps.Keys(listChanges())))
	return fmt.Appendf(nil, schemaFormat, types, maxConditions, maxQuoteLength, names, kinds, amountPattern, timePattern), errors.Join(typesErr, namesErr, kindsErr)
}
