package scenarios_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zonebalance/scenarios"
)

// twoZones is four lines that most tests add to.
const twoZones = `cycles: 24
start: 08:00
cycle_minutes: 10
zones: [{name: Old Town, driver_count: 5}, {name: Airport, driver_count: 6, fare: 30}]
`

// files maps names to content. main.yaml is the one loaded.
type files map[string]string

func (f files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "main.yaml")
}

func (f files) load(t testing.TB, overrides ...scenarios.Override) *scenarios.Scenario {
	t.Helper()
	return mustLoad(t, f.write(t), overrides...)
}

func mustLoad(t testing.TB, ref string, overrides ...scenarios.Override) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load(ref, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wantError checks that err is a *scenarios.Error whose text has a part.
func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if _, ok := errors.AsType[*scenarios.Error](err); !ok || !strings.Contains(err.Error(), part) {
		t.Errorf("got  %v (%[1]T)\nwant %s", err, part)
	}
}
