package amod_test

import (
	"fmt"
	"log"

	"zonebalance/scenarios/amod"
)

func ExampleImport() {
	doc, err := amod.Import("testdata/scenario_town.json", amod.Options{Start: "08:00", Cycles: 3, CycleMinutes: 4, DemandScale: 2})
	if err != nil {
		log.Fatal(err)
	}
	row := doc.Demand[0]
	fmt.Printf("%s: %g requests from %s to %s, of %g minutes\n", doc.Name, *row.Requests, row.From, row.To, *row.TripMinutes)
	// Output: town: 3 requests from Zone 0 to Zone 1, of 8 minutes
}
