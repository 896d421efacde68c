package scenarios_test

import (
	"fmt"
	"log"

	"zonebalance/scenarios"
)

func ExampleLoad() {
	s, err := scenarios.Load("downtown", scenarios.Override{Key: "zones.Downtown.driver_count", Value: "15"})
	if err != nil {
		log.Fatal(err)
	}
	zone := s.City.Zones[0]
	fmt.Println(zone.Name, zone.Drivers, *zone.Riders)
	// Output: Downtown 15 16
}

func ExampleCondition_Resolve() {
	s, err := scenarios.Load("stadium")
	if err != nil {
		log.Fatal(err)
	}
	written, err := scenarios.ParseCondition("zone: stadium, start: 22:00, minutes: 15, riders: 90")
	if err != nil {
		log.Fatal(err)
	}
	conditions, err := written.Resolve(s.City, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.City.Describe(conditions[0]))
	// Output: 90 more riders in Stadium from cycle 7 (22:00) for 15 min
}
