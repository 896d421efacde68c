package scenarios_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zonebalance/scenarios"
	"zonebalance/zones"
)

func awkwardDocument(zoneCount int) *scenarios.Document {
	settings := zones.DefaultSettings()
	settings.PickupMinutes, settings.IncentiveBudget = 0, new(0.0)
	doc := &scenarios.Document{
		Comment: "Made by a test,\nin two lines.", Name: "yes: no", Cycles: 5, Start: "21:30", Seed: new(uint64(0)), Settings: &settings,
		Conditions: []scenarios.Condition{{Zones: []string{"null", "007"}, Start: "2", Demand: new(0.0)}},
		Notes:      []scenarios.NoteRow{{Cycle: "21:35", Text: "two\nlines, {and} a # sign"}},
	}
	names := []string{"null", "007", "=1+1", "'=x", `Quay, "North"`, "2,5"}
	for i := len(names); i < zoneCount; i++ {
		names = append(names, fmt.Sprint("Zone ", i))
	}
	for _, name := range names {
		doc.Zones = append(doc.Zones, scenarios.Zone{Name: name, DriverCount: new(0), Lat: new(-1.125), Lon: new(0.0)})
		doc.Demand = append(doc.Demand, scenarios.Demand{From: name, To: "007", Start: "2", Requests: new(1.125), Fare: new(0.0)})
		if name != "007" {
			doc.Links = append(doc.Links, scenarios.Link{From: name, To: "007", DriveMinutes: 1.0 / 3, OneWay: true})
		}
	}
	return doc
}

func listing(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestWriteLoadsBack(t *testing.T) {
	for zoneCount, want := range map[int][]string{6: {"a.yaml"}, 60: {"a.demand.csv", "a.links.csv", "a.yaml", "a.zones.csv"}} {
		doc, dir := awkwardDocument(zoneCount), t.TempDir()
		if err := scenarios.Write(filepath.Join(dir, "a.yaml"), doc); err != nil {
			t.Fatal(err)
		}
		equal(t, "files", listing(dir), want)
		inMemory, _ := doc.Scenario()
		equal(t, "scenario", mustLoad(t, filepath.Join(dir, "a.yaml")), inMemory)
		if text, _ := os.ReadFile(filepath.Join(dir, "a.zones.csv")); strings.Contains(string(text), "\n=") {
			t.Error("a zone's name was written as a formula")
		}
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	dir, doc := t.TempDir(), awkwardDocument(60)
	path := filepath.Join(dir, "a.yaml")
	wantError(t, scenarios.Write(filepath.Join(dir, "missing", "a.yaml"), doc), "cannot write it")
	if err := os.Mkdir(path, 0o700); err != nil {
		t.Fatal(err)
	}
	wantError(t, scenarios.Write(path, doc), "not an ordinary file")
	doc.Zones[3].DriverCount = new(-1)
	wantError(t, scenarios.Write(filepath.Join(dir, "b.yaml"), doc), "driver_count: expected a whole number")
	equal(t, "files", listing(dir), []string{"a.yaml"})
}

func TestExamplesCanBeWrittenOut(t *testing.T) {
	for _, example := range scenarios.Examples() {
		paths, err := scenarios.WriteExample(example.Name, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		equal(t, example.Name, mustLoad(t, paths[0]), mustLoad(t, example.Name))
	}
}

func TestWriteExampleNeverOverwrites(t *testing.T) {
	dir := filepath.Dir(files{"city.links.csv": "mine"}.write(t))
	_, err := scenarios.WriteExample("city", dir)
	wantError(t, err, "city.links.csv: cannot write it: it is there already")
	equal(t, "files", listing(dir), []string{"city.links.csv"})
	text, _ := os.ReadFile(filepath.Join(dir, "city.links.csv"))
	equal(t, "content", string(text), "mine")
}

func TestManyConditionsGoInATable(t *testing.T) {
	doc := &scenarios.Document{Cycles: 100, Zones: []scenarios.Zone{{Name: "A", DriverCount: new(5)}}}
	for cycle := 1; cycle <= doc.Cycles; cycle++ {
		doc.Conditions = append(doc.Conditions, scenarios.Condition{Label: "-shift", Zone: "A", Start: scenarios.AtCycle(cycle), Drivers: new(cycle%3 - 1)})
	}
	for _, wantFiles := range []int{2, 1} {
		dir := t.TempDir()
		want, err := doc.Scenario()
		if err := errors.Join(err, scenarios.Write(filepath.Join(dir, "a.yaml"), doc)); err != nil {
			t.Fatal(err)
		}
		written, _ := os.ReadDir(dir)
		equal(t, "files", len(written), wantFiles)
		equal(t, "conditions", mustLoad(t, filepath.Join(dir, "a.yaml")).City.Conditions, want.City.Conditions)
		doc.Conditions[0].Zone, doc.Conditions[0].Zones = "", []string{"A"} // which no cell can hold
	}
}
