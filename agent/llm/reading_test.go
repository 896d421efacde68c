package llm

import (
	"reflect"
	"strings"
	"testing"
	"unicode"

	"zonebalance/agent"
	"zonebalance/internal/ollamatest"
	"zonebalance/zones"
)

func evening() *zones.City {
	return &zones.City{
		Clock: zones.Clock{CycleMinutes: 5, Start: 23 * 60, HasStart: true}, Cycles: 50,
		Zones: []zones.Zone{{Name: "Pier"}, {Name: "Stadium"}},
	}
}

func parseReading(reply string, city *zones.City, noteCycle int) ([]agent.Claim, error) {
	var r reading
	if err := r.decode(reply); err != nil {
		return nil, err
	}
	return r.buildClaims(city, noteCycle)
}

func TestBuildClaims_ConvertsUnits(t *testing.T) {
	for given, expected := range map[ollamatest.Condition]zones.Condition{
		{Zone: "Stadium", Kind: "more_riders", Amount: "90", Time: "in 17 minutes for 20 minutes"}: {Kind: zones.ExtraRiders, Amount: 90, Zones: []int{1}, From: 5, Cycles: 4},
		{Zone: "Pier", Kind: "fewer_drivers", Amount: "5", Time: "from 23:30 until 00:30"}:         {Kind: zones.ExtraDrivers, Amount: -5, Zones: []int{0}, From: 7, Cycles: 12},
		{Zone: "*", Kind: "fewer_drivers", Amount: "25%", Time: "from 11:30 pm until 1 am"}:        {Kind: zones.Supply, Amount: 0.75, From: 7, Cycles: 18},
		{Zone: "*", Kind: "more_riders", Amount: "2x", Time: "in 1 hour for 1.5 hours"}:            {Kind: zones.Demand, Amount: 2, From: 14, Cycles: 18},
		{Zone: "*", Kind: "demand_up", Amount: "12.5%", Time: "from 12 until 1"}:                   {Kind: zones.Demand, Amount: 1.125, From: 13, Cycles: 12},
		{Zone: "*", Kind: "demand_up", Amount: "50", Time: "from 2 until 1"}:                       {Kind: zones.Demand, Amount: 1.5, From: 37, Cycles: 132},
		{Zone: "*", Kind: "travel_time_up", Amount: "30%", Time: "until 0"}:                        {Kind: zones.TravelTime, Amount: 1.3, From: 2, Cycles: 11},
		{Zone: "*", Kind: "supply_down", Amount: "20%", Time: "until 23:20"}:                       {Kind: zones.Supply, Amount: 0.8, From: 2, Cycles: 3},
		{Zone: "*", Kind: "surge_cap", Amount: "1.5", Time: "for 1 minute"}:                        {Kind: zones.SurgeCap, Amount: 1.5, From: 2, Cycles: 1},
		{Zone: "*", Kind: "surge_cap", Amount: "150%"}:                                             {Kind: zones.SurgeCap, Amount: 1.5, From: 2},
	} {
		expected.Known = 2
		claims, err := parseReading(ollamatest.Reading(given), evening(), 2)
		if err != nil || !reflect.DeepEqual(claims, []agent.Claim{{Condition: expected}}) {
			t.Errorf("%+v gave %+v, %v", given, claims, err)
		}
	}
}

func TestBuildClaims_NamesInvalidField(t *testing.T) {
	for given, field := range map[ollamatest.Condition]string{
		{Amount: "-9"}: "amount", {Amount: "NaN"}: "amount", {Amount: "1e9"}: "amount", {Amount: "5%x"}: "amount", {}: "amount",
		{Amount: "9", Time: "soon"}: "time", {Amount: "9", Time: "until 22:00 from 21:00"}: "time", {Amount: "9", Time: "until 25:00"}: "time",
	} {
		given.Zone, given.Kind = wholeCity, "more_riders"
		_, err := parseReading(ollamatest.Reading(given), evening(), 2)
		if err == nil || !strings.Contains(err.Error(), field+` "`) {
			t.Errorf("%+v gave %v, expected an error about %s", given, err, field)
		}
	}
}

func TestBuildClaims_IgnoresConditionsUnlessNoteIsChange(t *testing.T) {
	reply := ollamatest.Reading(ollamatest.Condition{Zone: "Pier", Kind: "more_riders", Amount: "90"})
	for noteType, expectedCount := range map[string]int{changeType: 1, denialType: 0, unrelatedType: 0} {
		claims, err := parseReading(strings.Replace(reply, changeType, noteType, 1), evening(), 2)
		if err != nil || len(claims) != expectedCount {
			t.Errorf("type %q gave %+v and error %v, expected %d claims", noteType, claims, err, expectedCount)
		}
	}
}

func TestListNoteExamples_PassVerify(t *testing.T) {
	city := &zones.City{Clock: zones.Clock{CycleMinutes: 5, Start: 18 * 60, HasStart: true}, Cycles: 50, Settings: zones.DefaultSettings()}
	for _, name := range listExampleZones() {
		city.Zones = append(city.Zones, zones.Zone{Name: name})
	}
	for _, e := range listNoteExamples() {
		claims, err := e.buildClaims(city, 1)
		if len(claims) > 0 && !strings.HasPrefix(e.note, "Nog") { // Verify does not know this Dutch word.
			err = agent.Verify(city, 1, e.note, claims)
		}
		if err != nil {
			t.Errorf("%q: %v", e.note, err)
		}
	}
}

func FuzzParseReading(f *testing.F) {
	f.Add(ollamatest.Reading(ollamatest.Condition{Quote: "90 more\x1b", Zone: "Pier", Kind: "more_riders", Amount: "90", Time: "from 23:30 for 5 minutes"}))
	f.Add(`{"type":"change","conditions":[{"zone":"*","kind":"supply_down","amount":"999999999%","time":"in 999999 hours until 12"}]}`)
	city := evening()
	f.Fuzz(func(t *testing.T, reply string) {
		claims, err := parseReading(reply, city, 2)
		if err != nil && (claims != nil || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
			t.Fatalf("got %v with the error %q", claims, err)
		}
		for _, claim := range claims {
			if c := claim.Condition; c.From < 2 || c.Cycles < 0 || strings.ContainsFunc(city.Describe(c)+claim.Quote, unicode.IsControl) {
				t.Fatalf("got %+v", claim)
			}
		}
	})
}

func TestListChanges_CoverEveryConditionKind(t *testing.T) {
	covered := map[zones.Kind]bool{}
	for name, change := range listChanges() {
		covered[change.kind] = true
		if !strings.Contains(readInstructions, name) {
			t.Errorf("readInstructions does not describe %q", name)
		}
	}
	for _, kind := range zones.Kinds() {
		if !covered[kind] {
			t.Errorf("listChanges has no entry for condition kind %q", kind)
		}
	}
}
