package scenarios_test

import (
	"testing"

	"zonebalance/scenarios"
)

func TestNamesThatLookAlikeAreSpeltAlike(t *testing.T) {
	doc := scenarios.Document{Cycles: 1, Zones: []scenarios.Zone{{Name: "Cafe\u0301\u00a0Quarter", DriverCount: new(1)}}}
	scenario, err := doc.Scenario()
	if err != nil {
		t.Fatal(err)
	}
	if got := scenario.City.Zones[0].Name; got != "Caf\u00e9 Quarter" {
		t.Errorf("got %+q", got)
	}
}
