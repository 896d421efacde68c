package policies

import (
	"fmt"
	"slices"
	"strings"

	"zonebalance/internal/textutil"
	"zonebalance/zones"
)

// Policy is one way to answer a zone's shortage.
type Policy string

// The policies that are not one lever. Each lever's file declares its own.
const (
	DoNothing Policy = "do_nothing"
	// Mixed labels an action that combines policies.
	Mixed Policy = "mixed"
)

// lever defines a policy that acts on the market. Formats, flags, forms and approval rules
// know the policies only through this table.
type lever struct {
	policy Policy
	// label names the policy for people.
	label string
	// free exempts the lever from spend rules. By default it is taken to cost money.
	free bool
	// isUsed reports whether an action uses the lever, and describe says how far.
	isUsed   func(*zones.Action) bool
	describe func(zones.Currency, *zones.Action) string
	// clearLevel removes the lever from an action.
	clearLevel func(*zones.Action)
	// formatLevel writes a level that a person has given, with its unit.
	formatLevel func(currency zones.Currency, level float64) string
	// newGrid returns the actions to search in the evaluator's selected zone.
	newGrid func(*Evaluator) actionGrid
	// atLevel returns the action at a given level or, with an idle action, why it has no effect.
	atLevel func(e *Evaluator, level float64) (action zones.Action, noEffect string, err error)
}

// levers is in the order that breaks ties: of two equal scores, the earlier lever wins.
var levers = []*lever{&surgeLever, &bonusLever, &redirectLever, &repositionLever}

// findLever returns a policy's lever, or nil for [DoNothing] and [Mixed].
func findLever(policy Policy) *lever {
	index := slices.IndexFunc(levers, func(l *lever) bool { return l.policy == policy })
	if index < 0 {
		return nil
	}
	return levers[index]
}

// All lists the policies. Of two with the same score, the earlier wins.
func All() []Policy {
	all := append(make([]Policy, 0, len(levers)+1), DoNothing)
	for _, l := range levers {
		all = append(all, l.policy)
	}
	return all
}

// Parse returns the policy of a name.
func Parse(name string) (Policy, error) {
	if !slices.Contains(All(), Policy(name)) {
		return "", fmt.Errorf("%q is not a policy; choose one of: %s", name, textutil.List(All()))
	}
	return Policy(name), nil
}

// Label returns the policy's name for people, such as "Surge pricing".
func (p Policy) Label() string {
	l := findLever(p)
	switch {
	case l != nil:
		return l.label
	case p == DoNothing:
		return "Do nothing"
	case p == Mixed:
		return "Several at once"
	}
	return string(p)
}

// FormatLevel writes an override's level with the policy's unit: "2.4×", "$3.00" or "12 drivers".
// It is empty for a policy that has no level.
func (p Policy) FormatLevel(currency zones.Currency, level float64) string {
	l := findLever(p)
	if l == nil {
		return ""
	}
	return l.formatLevel(currency, level)
}

// Of returns the policy that an action amounts to.
func Of(action *zones.Action) Policy {
	policy := DoNothing
	for _, l := range levers {
		if !l.isUsed(action) {
			continue
		}
		if policy != DoNothing {
			return Mixed
		}
		policy = l.policy
	}
	return policy
}

// InUse lists the policies of the levers that an action uses, in the order of [All].
func InUse(action *zones.Action) []Policy {
	var used []Policy
	for _, l := range levers {
		if l.isUsed(action) {
			used = append(used, l.policy)
		}
	}
	return used
}

// CanSpend reports whether an action uses a lever that may cost money.
func CanSpend(action *zones.Action) bool {
	return slices.ContainsFunc(levers, func(l *lever) bool { return !l.free && l.isUsed(action) })
}

// FormatUse is [FormatLevels] for one policy's part of an action. It is empty if the action does not use the policy.
func (p Policy) FormatUse(currency zones.Currency, action *zones.Action) string {
	l := findLever(p)
	if l == nil || !l.isUsed(action) {
		return ""
	}
	return l.describe(currency, action)
}

// Level says how far an action goes, in a few characters: "1.35×", "$2.50 bonus",
// "$3.00 off for 8 riders", "12 drivers". It is empty for doing nothing.
func Level(action *zones.Action) string { return FormatLevels(zones.USD, action) }

// FormatLevels is [Level] with amounts in currency.
func FormatLevels(currency zones.Currency, action *zones.Action) string {
	var parts []string
	for _, l := range levers {
		if l.isUsed(action) {
			parts = append(parts, l.describe(currency, action))
		}
	}
	return strings.Join(parts, ", ")
}
