package sheet_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"zonebalance/scenarios"
	"zonebalance/scenarios/sheet"
)

var (
	perHour  = sheet.Options{Per: sheet.PerHour}
	perCycle = sheet.Options{Per: sheet.PerCycle}
)

func importText(t *testing.T, text string, options sheet.Options) (*scenarios.Document, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "zones.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	doc, _, err := sheet.Import(path, options)
	return doc, err
}

func load(t *testing.T, text string, options sheet.Options) *scenarios.Scenario {
	t.Helper()
	doc, err := importText(t, text, options)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	scenario, err := doc.Scenario()
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return scenario
}

// timed returns a zone with a row at each time, whose requests go 10, 20 and so on.
func timed(header string, times ...string) string {
	var text strings.Builder
	text.WriteString("zone,drivers,requests," + header + "\n")
	for i, at := range times {
		fmt.Fprintf(&text, "A,5,%d,%s\n", 10*(i+1), at)
	}
	return text.String()
}

func TestClockFollowsFromTimes(t *testing.T) {
	for _, c := range []struct {
		text    string
		options sheet.Options
		want    string
	}{
		{"zone,drivers,requests\nA,5,10", perCycle, " 12x5"},
		{timed("cycle", "0", "1", "3"), perCycle, " 4x5 1:10 2:20 4:30"},
		{timed("time", "7:00 am", "7:15 AM"), perCycle, "07:00 2x15 1:10 2:20"},
		{timed("time", "23:30-00:00", "00:00-00:30"), perCycle, "23:30 2x30 1:10 2:20"},
		{timed("hour", "8", "7"), sheet.Options{Per: sheet.PerCycle, CycleMinutes: 30, Cycles: 6}, "07:00 6x30 1:20 3:10"},
		{timed("time", "2024-05-01T23:00", "2024-05-02 00:00:00"), perCycle, "23:00 2x60 1:10 2:20"},
		{timed("time", "45413.958333", "45414"), perCycle, "23:00 2x60 1:10 2:20"},
		{timed("time", "12/05/2024 23:00", "13/05/2024 00:00"), perCycle, "23:00 2x60 1:10 2:20"},
		{timed("date,hour", "05/01/2024,23", "05/02/2024,0"), sheet.Options{Per: sheet.PerCycle, DateOrder: "mdy"}, "23:00 2x60 1:10 2:20"},
		{timed("hour", "7", "8"), sheet.Options{Per: sheet.PerHour, CycleMinutes: 15}, "07:00 8x15 1:2.5 5:5"},
		{timed("time", "07:00", "07:06"), perHour, "07:00 4x3 1:0.5 3:1"},
	} {
		city := load(t, c.text, c.options).City
		got := fmt.Sprintf("%s %dx%d", city.Clock.Time(1), city.Cycles, city.Clock.CycleMinutes)
		for _, period := range city.Zones[0].Demand {
			if period.From <= city.Cycles {
				got += fmt.Sprintf(" %d:%.3g", period.From, period.Requests)
			}
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestHourlyDriversAreAHeadCount(t *testing.T) {
	city := load(t, "zone,hour,drivers,requests\nA,7,24,120\nA,8,30,120\nA,9,10,120", perHour).City
	if z := city.Zones[0]; z.Drivers != 24 || *z.Riders != 10 || z.Open {
		t.Errorf("got %+v, want a closed zone of 24 drivers and 10 riders", z)
	}
	if c := city.Conditions; len(c) != 2 || c[0].From != 13 || c[0].Amount != 6 || c[1].From != 25 || c[1].Amount != -20 {
		t.Errorf("got %+v, want 6 more drivers from cycle 13 and 20 fewer from 25", c)
	}
}

func TestWorkbookGivesWhatCSVDoes(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "zones.xlsx")
	at := time.Date(2024, 3, 4, 7, 0, 0, 0, time.UTC)
	err := errors.Join(
		book.SetSheetRow("Sheet1", "B3", &[]any{"Zone Name", "Time", "Driver Count", "Riders", "Avg Fare"}),
		book.SetSheetRow("Sheet1", "B4", &[]any{"A", at, 5, 10, 12}),
		book.SetSheetRow("Sheet1", "B6", &[]any{"a", at.Add(10 * time.Minute), 5, 30, 16}),
		book.SaveAs(path))
	if err != nil {
		t.Fatal(err)
	}
	doc, _, err := sheet.Import(path, perCycle)
	if err != nil {
		t.Fatal(err)
	}
	want := load(t, "zone,time,drivers,requests,fare\nA,07:00,5,10,15\nA,07:10,5,30,15", perCycle)
	if got, err := doc.Scenario(); err != nil || !reflect.DeepEqual(got.City, want.City) {
		t.Errorf("got %+v, %v, want %+v", got, err, want)
	}
}

func TestRefusals(t *testing.T) {
	const header = "zone,drivers,requests\n"
	for text, want := range map[string]string{
		header:                                                "expected rows below the header",
		header + "A,1,2\n a ,3,4":                             `:3: zone: "A" is also on line 2`,
		header + "A,-1,2":                                     ":2: drivers: expected a number from 0",
		header + "A,1,":                                       ":2: requests: the count is blank",
		header + "A,1,2\nCity total:,1,2":                     ":3: zone: \"City total:\" looks like a row of totals",
		header + "A,1,2\n,1,2":                                ":3: zone: the zone is blank",
		"zone,drivers,volume\nA,1,2":                          "--column requests=HEADER",
		"zone,drivers,requests,trips\nA,1,2,3":                `either "requests" or "trips"`,
		"zone,drivers,requests per hour\nA,1,2":               "disagrees with --per cycle",
		timed("lat", "1"):                                     "both a latitude and a longitude",
		timed("time,lat", "1,50", "2,51"):                     `:3: lat: an earlier row gives "A" 50`,
		timed("time", "7", "8"):                               "--column hour=",
		timed("time", "07:00", "soon"):                        ":3: time: expected a time of day",
		timed("time", "07:00", "07:10", "07:25"):              "give --cycle-minutes",
		timed("time", "03/04/2024 07:00", "04/04/2024 07:00"): "--date-order",
		timed("cycle", "1", "2") + "B,1,1,2":                  `:4: zone: "B" has no row for the table's first time`,
	} {
		_, err := importText(t, text, perCycle)
		if bad, ok := errors.AsType[*scenarios.Error](err); !ok || !strings.Contains(bad.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(timed("time,lat,lon", "07:00,1,2", "07:30,1,2"), true)
	f.Add(timed("date,hour", "2024-05-01,23", "2024-05-02,0"), false)
	f.Fuzz(func(t *testing.T, text string, hourly bool) {
		options := perCycle
		if hourly {
			options = perHour
		}
		if doc, err := importText(t, text, options); err == nil && (doc.Cycles < 1 || len(doc.Zones) == 0) {
			t.Errorf("accepted, with %d cycles and %d zones", doc.Cycles, len(doc.Zones))
		}
	})
}

func ExampleImport() {
	doc, account, err := sheet.Import("testdata/morning.csv", sheet.Options{Per: sheet.PerHour})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(doc.Zones), "zones and", doc.Cycles, "cycles from", doc.Start, "without", account.Ignored)
	// Output: 3 zones and 24 cycles from 07:00 without [Weather]
}
