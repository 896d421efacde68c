//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestImportingOntoAFullDiskIsAFailureThatLeavesNothing(t *testing.T) {
	inputs := checked(filepath.Abs(filepath.Join("testdata", "manual")))(t)
	for _, args := range [][]string{
		{"import", "trips", filepath.Join(inputs, "trips.csv")},
		{"import", "zones", filepath.Join(inputs, "friday.csv"), "--per", "hour"},
		{"example", "city"},
	} {
		dir := t.TempDir()
		wantFailure(t, inShell(t, dir, `ulimit -f 0; exec "$@"`, append(args, "-o", "out.yaml")...), "cannot write out.yaml")
		if left := checked(os.ReadDir(dir))(t); len(left) > 0 {
			t.Errorf("%s left %v", args, left)
		}
	}
}
