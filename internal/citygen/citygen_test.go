package citygen_test

import (
	"fmt"
	"reflect"
	"testing"

	"zonebalance/internal/citygen"
)

func TestCitiesAreValidAndRepeatable(t *testing.T) {
	for seed := range uint64(60) {
		size, cycles := 1+int(seed*7%40), 1+int(seed*11%50)
		city := citygen.City(seed, size, cycles)
		if err := city.Validate(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !reflect.DeepEqual(city, citygen.City(seed, size, cycles)) {
			t.Errorf("seed %d gave two different cities", seed)
		}
	}
}

func TestALargeCityLinksOnlyNeighbours(t *testing.T) {
	for _, zone := range citygen.City(2, 5000, 12).Zones {
		if n := len(zone.Links); n == 0 || n > 24 {
			t.Fatalf("%s has %d links", zone.Name, n)
		}
	}
}

func ExampleNewYork() {
	city := citygen.NewYork()
	drivers, routes, requests := 0, 0, 0.0
	for _, zone := range city.Zones {
		drivers += zone.Drivers
		routes += len(zone.Demand[0].Routes)
		for _, hour := range zone.Demand {
			requests += hour.Requests * 12
		}
	}
	fmt.Printf("%d zones, %d drivers, %.0f requests, %d routes a zone, error: %v\n",
		len(city.Zones), drivers, requests, routes/len(city.Zones), city.Validate())
	// Output: 263 zones, 30000 drivers, 650000 requests, 108 routes a zone, error: <nil>
}
