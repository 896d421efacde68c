package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zonebalance/scenarios"
	"zonebalance/zones"
)

// airportRows returns twoZones with rows of demand from the airport, from line 6 on.
func airportRows(rows []string) files {
	return files{"main.yaml": twoZones + "demand:\n  - {from: Airport, " + strings.Join(rows, "}\n  - {from: Airport, ") + "}\n"}
}

func requestsIn(zone zones.Zone, cycle int) (requests float64) {
	for _, period := range zone.Demand {
		if period.From <= cycle {
			requests = period.Requests
		}
	}
	return requests
}

func TestDemandOverTime(t *testing.T) {
	// The run starts at 08:00, with cycles of 10 minutes.
	for name, c := range map[string]struct {
		rows []string
		want map[int]float64
	}{
		"until the next":  {[]string{"start: 5, requests: 2", "start: 3, requests: 1"}, map[int]float64{2: 0, 3: 1, 4: 1, 5: 2, 300: 2}},
		"until its end":   {[]string{"start: 08:10, end: 08:30, requests_per_hour: 12"}, map[int]float64{1: 0, 2: 2, 3: 2, 4: 0}},
		"peak over usual": {[]string{"requests: 1", "start: 3, end: 4, requests: 9"}, map[int]float64{2: 1, 3: 9, 4: 1}},
		"pairs add up":    {[]string{"requests: 1", "to: Old Town, start: 3, requests: 2"}, map[int]float64{2: 1, 3: 3}},
		"begun already":   {[]string{"start: 06:00, requests: 1", "start: 07:30, requests: 2", "start: 08:30, requests: 3"}, map[int]float64{1: 2, 4: 3}},
		"over midnight":   {[]string{"start: 23:00, end: 08:20, requests: 4"}, map[int]float64{1: 4, 2: 4, 3: 0, 91: 4}},
		"every day":       {[]string{"start: 09:00, end: 09:10, requests: 4"}, map[int]float64{7: 4, 8: 0, 150: 0, 151: 4, 295: 4}},
		"only an end":     {[]string{"end: 08:20, requests: 4"}, map[int]float64{2: 4, 3: 0, 145: 0}},
	} {
		zone := airportRows(c.rows).load(t, scenarios.Override{Key: "cycles", Value: "300"}).City.Zones[1]
		for cycle, want := range c.want {
			equal(t, fmt.Sprintf("%s, cycle %d", name, cycle), requestsIn(zone, cycle), want)
		}
	}
}

func TestAmbiguousDemandIsRefused(t *testing.T) {
	for want, rows := range map[string][]string{
		`:7: demand: "Airport" to "Airport" is given for the same cycle by the row on line 6`: {"requests: 1", "requests: 2"},
		`:7: demand: "Airport" to "Airport" overlaps the row on line 6`:                       {"end: 5, requests: 1", "start: 4, end: 6, requests: 2"},
		`:6: demand: "Airport" to "Old Town" has no end, and is missing`:                      {"to: Old Town, start: 1, requests: 1", "start: 4, requests: 2"},
		":6: end: expected an end at least one cycle":                                         {"start: 08:10, end: 08:15, requests: 1"},
	} {
		_, err := scenarios.Load(airportRows(rows).write(t))
		wantError(t, err, want)
	}
}

// A table by cycle that leaves out its zeros, in any order, gives each cycle its own rows.
func TestSparseTable(t *testing.T) {
	names := []string{"A", "B", "C"}
	rapid.Check(t, func(t *rapid.T) {
		const cycles = 6
		doc := scenarios.Document{Cycles: cycles}
		for _, name := range names {
			doc.Zones = append(doc.Zones, scenarios.Zone{Name: name, DriverCount: new(1)})
		}
		var want [3][cycles + 2]float64
		for _, slot := range rapid.SliceOfDistinct(rapid.IntRange(0, 9*cycles-1), rapid.ID).Draw(t, "slots") {
			from, to, cycle, requests := slot%3, slot/3%3, 1+slot/9, float64(rapid.IntRange(0, 3).Draw(t, "requests"))
			want[from][cycle] += requests
			doc.Demand = append(doc.Demand, scenarios.Demand{
				From: names[from], To: names[to], Start: scenarios.AtCycle(cycle), End: scenarios.AtCycle(cycle + 1), Requests: &requests,
			})
		}
		s, err := doc.Scenario()
		if err != nil {
			t.Fatal(err)
		}
		for i, zone := range s.City.Zones {
			for cycle, requests := range want[i] {
				if got := requestsIn(zone, cycle); got != requests {
					t.Fatalf("%s has %g requests in cycle %d, not %g", zone.Name, got, cycle, requests)
				}
			}
		}
	})
}
