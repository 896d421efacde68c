package llm

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"zonebalance/agent"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

// reading is a model's reply to a note.
type reading struct {
	// Type classifies the note. Small models choose this label more reliably than they leave Conditions empty.
	Type       string  `json:"type"`
	Conditions []entry `json:"conditions"`
}

// entry is a condition in the note's own numbers and units, so that the model does no arithmetic.
type entry struct {
	Quote  string `json:"quote"`
	Zone   string `json:"zone"`
	Kind   string `json:"kind"`
	Amount string `json:"amount"`
	// Time has the start and the end. Given a field for each, small models fill both from one phrase.
	Time string `json:"time"`
}

// change is the meaning of an entry's kind.
type change struct {
	// kind applies to an amount without a unit, and scaledKind to a percentage or a multiplier.
	kind, scaledKind zones.Kind
	sign             float64
}

func listChanges() map[string]change {
	return map[string]change{
		"more_riders": {zones.ExtraRiders, zones.Demand, 1}, "fewer_riders": {zones.ExtraRiders, zones.Demand, -1},
		"more_drivers": {zones.ExtraDrivers, zones.Supply, 1}, "fewer_drivers": {zones.ExtraDrivers, zones.Supply, -1},
		"demand_up": {zones.Demand, zones.Demand, 1}, "demand_down": {zones.Demand, zones.Demand, -1},
		"supply_up": {zones.Supply, zones.Supply, 1}, "supply_down": {zones.Supply, zones.Supply, -1},
		"travel_time_up": {zones.TravelTime, zones.TravelTime, 1}, "travel_time_down": {zones.TravelTime, zones.TravelTime, -1},
		"fare_up": {zones.Fare, zones.Fare, 1}, "fare_down": {zones.Fare, zones.Fare, -1},
		"surge_cap": {zones.SurgeCap, zones.SurgeCap, 1},
	}
}

var amountRegexp = regexp.MustCompile(amountPattern)

// parseAmount returns the kind and amount of a condition. A number without a unit is a count
// of people for a kind that counts, a multiplier for surge_cap, and otherwise a percentage.
func (c change) parseAmount(text string) (zones.Kind, float64, error) {
	number := strings.TrimRight(text, "%x")
	unit := text[len(number):]
	value, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil || !amountRegexp.MatchString(text):
		return c.kind, 0, fmt.Errorf("amount %.40q is not a count, a percentage or a multiplier", text)
	case unit == "" && c.kind.Counts():
		return c.kind, c.sign * value, nil
	case unit == "x" || unit == "" && c.kind == zones.SurgeCap:
		return c.scaledKind, value, nil
	case c.kind == zones.SurgeCap:
		return c.kind, value / 100, nil
	}
	return c.scaledKind, (100 + c.sign*value) / 100, nil
}

// decode parses the JSON object in reply. Some models ignore the schema, so it skips
// a code fence or prose around the object, and assumes nothing of its members.
func (r *reading) decode(reply string) error {
	start := max(0, strings.Index(reply, "{"))
	end := max(start, strings.LastIndex(reply, "}")+1)
	err := json.Unmarshal([]byte(reply[start:end]), r, json.RejectUnknownMembers(true))
	if err != nil || r.Conditions == nil {
		return errors.New("the model's reply is not the JSON that was asked for")
	}
	return nil
}

// buildClaims converts the reading of a note that arrived in noteCycle.
func (r *reading) buildClaims(city *zones.City, noteCycle int) ([]agent.Claim, error) {
	if r.Type == denialType || r.Type == unrelatedType {
		return nil, nil
	}
	if len(r.Conditions) > maxConditions {
		return nil, fmt.Errorf("the model's reply has more than the limit of %d conditions", maxConditions)
	}
	var claims []agent.Claim
	for _, e := range r.Conditions {
		condition, err := e.buildCondition(city, noteCycle)
		if err != nil {
			return nil, fmt.Errorf("the model's reply is unusable: %s", sanitizeText(err.Error(), maxErrorLength))
		}
		claims = append(claims, agent.Claim{Condition: condition, Quote: sanitizeText(e.Quote, maxQuoteLength)})
	}
	return claims, nil
}

func (e *entry) buildCondition(city *zones.City, noteCycle int) (c zones.Condition, err error) {
	change, known := listChanges()[e.Kind]
	if !known {
		return c, fmt.Errorf("%.40q is not a kind of condition", e.Kind)
	}
	if e.Zone != wholeCity {
		zone, err := scenarios.FindZone(city, e.Zone)
		if err != nil {
			return c, err
		}
		c.Zones = []int{zone}
	}
	c.Kind, c.Amount, err = change.parseAmount(e.Amount)
	if err != nil {
		return c, err
	}
	c.Known = noteCycle
	c.From, c.Cycles, err = parseSchedule(city.Clock, noteCycle, e.Time)
	return c, err
}
