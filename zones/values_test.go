package zones_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"zonebalance/zones"
)

func TestTheEdgesOfImbalance(t *testing.T) {
	settings := zones.DefaultSettings()
	for _, c := range []struct {
		drivers, riders int
		want            string
	}{
		{0, 0, "balanced none"}, {5, 0, "surplus none"}, {100, 79, "surplus none"},
		{100, 80, "balanced none"}, {100, 120, "balanced none"}, {15, 16, "balanced none"},
		{100, 121, "deficit mild"}, {100, 200, "deficit mild"},
		{100, 201, "deficit moderate"}, {100, 299, "deficit moderate"}, {4, 13, "deficit moderate"},
		{0, 1, "deficit moderate"}, {0, 9, "deficit moderate"},
		{100, 300, "deficit critical"}, {4, 14, "deficit critical"}, {5, 15, "deficit critical"}, {0, 10, "deficit critical"},
	} {
		at := zones.Snapshot{Drivers: c.drivers, Riders: c.riders}
		if got := fmt.Sprint(settings.Imbalance(at), settings.Severity(at)); got != c.want {
			t.Errorf("%+v is %s, want %s", at, got, c.want)
		}
	}
}

func TestMoneyReadsAsAPersonWritesIt(t *testing.T) {
	for amount, want := range map[zones.Money]string{
		0: "$0.00", 5: "$0.05", -50: "-$0.50", 99_999: "$999.99", 100_000: "$1,000.00",
		-123_450: "-$1,234.50", 123_456_789_012: "$1,234,567,890.12",
	} {
		var back zones.Money
		check(json.Unmarshal(must(json.Marshal(amount)), &back))
		if amount.String() != want || back != amount {
			t.Errorf("%s is written %s, and comes back from JSON as %s", want, amount, back)
		}
	}
	for _, text := range []string{`"5"`, `1e30`, `true`} {
		if json.Unmarshal([]byte(text), new(zones.Money)) == nil {
			t.Errorf("%s was read as money", text)
		}
	}
}
