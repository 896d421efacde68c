package schema_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"zonebalance/scenarios"
	"zonebalance/scenarios/schema"
)

func validate(t *testing.T, text []byte) error {
	t.Helper()
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(schema.JSON()))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scenario.schema.json", doc); err != nil {
		t.Fatal(err)
	}
	var value any
	if err := yaml.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("scenario.schema.json").Validate(value)
}

func TestExamplesAreValid(t *testing.T) {
	for _, example := range scenarios.Examples() {
		text, err := os.ReadFile(filepath.Join("..", "examples", example.Name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(t, text); err != nil {
			t.Errorf("%s: %v", example.Name, err)
		}
	}
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	const base = "extends: stadium\n"
	for text, valid := range map[string]bool{
		"cycles: 1\nzones: [{name: 7, driver_count: 1}]": true,
		base + "settings: {incentive_budget: null}":      true,
		base + "notes: [{cycle: 9:45 pm, text: Rain}]":   true,
		base + "conditions: [{start: 2, riders: -5}]":    true,
		"cycles: 1":       false,
		base + "cycle: 3": false,
		base + "zones: [{name: Stadium, drivers: 3}]": false,
		base + "zones: [{driver_count: 3}]":           false,
		base + "settings: {surge_cap: 11}":            false,
		base + "settings: {matching: nearest}":        false,
		base + "notes: [{cycle: soon, text: Rain}]":   false,
		base + "conditions: [{travel_time: 0}]":       false,
	} {
		path := filepath.Join(t.TempDir(), "scenario.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, loading := scenarios.Load(path)
		if checking := validate(t, []byte(text)); (checking == nil) != valid || (loading == nil) != valid {
			t.Errorf("%q: want valid = %t; the schema says %v, and the loader %v", text, valid, checking, loading)
		}
	}
}
