package scenarios_test

import (
	"reflect"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"zonebalance/scenarios"
	"zonebalance/zones"
)

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %+v\nwant %+v", what, got, want)
	}
}

func TestWhichZonesAreOpen(t *testing.T) {
	city := files{"main.yaml": `cycles: 3
zones:
  - {name: Snapshot, driver_count: 4, rider_request_count: 0}
  - {name: Depot, driver_count: 4}
  - {name: Seeded, driver_count: 4, rider_request_count: 9}
  - {name: Counted}
demand: [{from: Seeded, requests: 2}]
counts:
  - {zone: Counted, start: 3, rider_request_count: 7}
  - {zone: Counted, start: 1, driver_count: 2, rider_request_count: 3}
`}.load(t).City
	for i, want := range []bool{true, false, false, true} {
		equal(t, city.Zones[i].Name, city.Zones[i].Open, want)
	}
	equal(t, "riders in cycle 1", *city.Zones[3].Riders, 3)
	equal(t, "counts", city.Zones[3].Demand, []zones.Period{{From: 1, Drivers: 2, Requests: 3}, {From: 3, Drivers: 2, Requests: 7}})
}

func TestLinks(t *testing.T) {
	city := files{"main.yaml": `cycles: 1
zones: [{name: A, driver_count: 1}, {name: B, driver_count: 1}, {name: C, driver_count: 1}]
links:
  - {from: B, to: C, drive_minutes: 7, one_way: true}
  - {from: A, to: B, drive_minutes: 3, walk_minutes: 9}
  - {from: A, to: C, drive_minutes: 4}
  - {from: C, to: A, drive_minutes: 5}
  - {from: C, to: C, drive_minutes: 0}
`}.load(t).City
	equal(t, "A", city.Zones[0].Links, []zones.Link{{To: 1, DriveMinutes: 3, WalkMinutes: 9}, {To: 2, DriveMinutes: 4}})
	equal(t, "B", city.Zones[1].Links, []zones.Link{{To: 0, DriveMinutes: 3, WalkMinutes: 9}, {To: 2, DriveMinutes: 7}})
	equal(t, "C", city.Zones[2].Links, []zones.Link{{To: 0, DriveMinutes: 5}})
}

func TestDigestIgnoresSpelling(t *testing.T) {
	inline := files{"main.yaml": twoZones + `demand:
  - {from: Airport, to: Old Town, start: 4, end: 7, requests: 2, fare: 1030.5}
  - {from: Old Town, requests: 1}
notes: [{cycle: 3, text: Later}, {cycle: 2, text: Sooner}]
`}.load(t)
	saved := files{
		"main.yaml": `--- # the same
cycles: 24.0
cycle_minutes: "10"
start: 8 am
seed: 1
settings: {surge_cap: 3}
zones:
  - &usual {name: Old Town, driver_count: 5}
  - {<<: *usual, name: Airport, driver_count: 6, fare: 30}
demand: tables/demand.csv
notes: [{cycle: 08:10, text: Sooner}, {cycle: 08:20, text: Later}]
`,
		"tables/demand.csv": "\ufeffMorning demand;;\r\n\r\nFrom;To;Start;End;Requests per hour;FARE;Remarks;\r\n" +
			"oldtown;;;;6\r\n;;;\r\nAIRPORT;Old Town;8:30 AM;09:00:00;12,0;$1.030,50;checked;\r\n",
	}
	equal(t, "digest", saved.load(t).Digest(), inline.Digest())
	if saved.load(t, scenarios.Override{Key: "zones.Airport.driver_count", Value: "7"}).Digest() == inline.Digest() {
		t.Error("another driver count has the same digest")
	}
}

func TestDigestSurvivesStorage(t *testing.T) {
	for _, example := range scenarios.Examples() {
		s, back := mustLoad(t, example.Name), new(scenarios.Scenario)
		stored, err := cbor.Marshal(s)
		if err == nil {
			err = cbor.Unmarshal(stored, back)
		}
		if err != nil {
			t.Fatal(err)
		}
		equal(t, example.Name, back.Digest(), s.Digest())
	}
}

func TestExtends(t *testing.T) {
	variant := files{
		"base/city.yaml": twoZones + `settings: {surge_cap: 2, incentive_budget: 50}
demand: demand.csv
links: [{from: Old Town, to: Airport, drive_minutes: 9}]
conditions: [{start: 2, demand: 2}, {start: 20, demand: 3}]
notes: [{cycle: 2, text: Old}]
`,
		"base/demand.csv": "from,to,requests\nAirport,Old Town,1\nAirport,Airport,2\n",
		"main.yaml": `extends: base/city.yaml
cycles: 10
settings: {fare: 20, incentive_budget: null}
zones: [{name: airport, driver_count: 60}, {name: Pier, driver_count: 1}]
demand: [{from: Airport, to: Old Town, start: 3, requests: 5}]
links: [{from: Airport, to: Old Town, drive_minutes: 4}]
conditions: [{start: 3, supply: 0.5}]
notes: []
`}.load(t)
	flat := files{"main.yaml": `cycles: 10
start: 08:00
cycle_minutes: 10
settings: {surge_cap: 2, fare: 20}
zones: [{name: Old Town, driver_count: 5}, {name: Airport, driver_count: 60, fare: 30}, {name: Pier, driver_count: 1}]
demand: [{from: Airport, requests: 2}, {from: Airport, to: Old Town, start: 3, requests: 5}]
links: [{from: Old Town, to: Airport, drive_minutes: 4}]
conditions: [{start: 2, demand: 2}, {start: 3, supply: 0.5}]
`}.load(t)
	equal(t, "variant", variant, flat)
}

func TestOverrides(t *testing.T) {
	s := files{"main.yaml": "cycles: 9\nzones: [{name: St. Paul, driver_count: 1}]\ndemand: [{from: St. Paul, requests_per_hour: 60}]"}.load(t,
		scenarios.Override{Key: "surge_cap", Value: "1.5"},
		scenarios.Override{Key: "settings.fare", Value: "8"},
		scenarios.Override{Key: "seed", Value: "18446744073709551615"},
		scenarios.Override{Key: "cycle_minutes", Value: "2"},
		scenarios.Override{Key: "zones.st. paul.driver_count", Value: "30"})
	equal(t, "surge cap", s.City.Settings.SurgeCap, 1.5)
	equal(t, "seed", s.Seed, 1<<64-1)
	equal(t, "drivers", s.City.Zones[0].Drivers, 30)
	equal(t, "routes", s.City.Zones[0].Demand[0].Routes, []zones.Route{{Weight: 2, Fare: 8, Minutes: 15}})
}

func TestCityCanBeReshaped(t *testing.T) {
	for _, o := range []scenarios.Override{
		{Key: "cycles", Value: "12"}, {Key: "cycles", Value: "2016"}, {Key: "start", Value: "08:10"},
		{Key: "start", Value: "15:00"}, {Key: "cycle_minutes", Value: "7"},
	} {
		if first := mustLoad(t, "city", o).City.Zones[0].Demand[0]; first.From != 1 || first.Requests == 0 {
			t.Errorf("with %v, demand begins with %+v", o, first)
		}
	}
}
