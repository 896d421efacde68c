package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestItPassesTheCheckAndIsCompared(t *testing.T) {
	var out strings.Builder
	if err := compare(&out, "stadium"); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`^agent +scores -?\$.*\nneighbours scores -?\$.*\n$`).MatchString(out.String()) {
		t.Errorf("it printed:\n%s", &out)
	}
}
