package store_test

import (
	"errors"
	"testing"

	"zonebalance/agent/store"
)

// A damaged index hides rows, and SQLite does not notice.
func TestALostRecordIsDamage(t *testing.T) {
	for name, loss := range map[string]string{
		"first cycles":  `DELETE FROM cycles WHERE first_cycle = 1`,
		"middle cycles": `DELETE FROM cycles WHERE first_cycle = 4`,
		"last cycles":   `DELETE FROM cycles WHERE first_cycle = 7`,
		"the scenario":  `DELETE FROM setups`,
	} {
		path := newFile(t)
		s, run := open(t, path), newRun("a")
		for range 3 {
			addCycles(run, 3)
			save(t, s, run, nil)
		}
		check(t, direct(t, path, loss).Close())
		if err := errors.Join(second(s.Load(t.Context(), "a")), second(drain(s.Cycles(t.Context(), "a", 1, 9)))); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("without %s: got %v", name, err)
		}
	}
}
