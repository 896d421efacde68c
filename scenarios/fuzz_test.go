package scenarios_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zonebalance/scenarios"
	"zonebalance/zones"
)

// Whatever a file holds, it is refused with an *Error or gives a city that opens.
func FuzzLoad(f *testing.F) {
	for _, name := range []string{"airport", "stadium", "emergency", "notes"} {
		text, err := os.ReadFile(filepath.Join("examples", name+".yaml"))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), "")
	}
	f.Add(twoZones+"demand: t.csv", "from;to;start;end;requests\nAirport;Old Town;7:00;9:00;1,5\nAirport;;3;;2\n")
	f.Fuzz(func(t *testing.T, text, csv string) {
		if strings.ContainsAny(text, `/\`) {
			t.Skip("it might name a file outside the test's directory")
		}
		s, err := scenarios.Load(files{"main.yaml": text, "t.csv": csv}.write(t))
		if err != nil {
			wantError(t, err, "")
		} else if _, err := zones.NewMarket(s.City, s.Seed, 0); err != nil {
			t.Error(err)
		}
	})
}

// A condition that resolves is written back as one that means the same.
func FuzzCondition(f *testing.F) {
	f.Add("zone: Stadium, riders: 90, minutes: 15")
	f.Add("{zones: [Stadium, Ring Road], start: 21:47, until: 1am, known_from: 2, demand: 1.4, label: Rain}")
	city := mustLoad(f, "stadium").City
	f.Fuzz(func(t *testing.T, text string) {
		resolved, err := resolve(city, text, 1)
		if err != nil {
			wantError(t, err, "")
		}
		for _, c := range resolved {
			again, _ := scenarios.Written(city, c).Resolve(city, 1)
			equal(t, text, again, []zones.Condition{c})
		}
	})
}
