package review_test

import (
	"strings"
	"testing"

	"zonebalance/review"
)

// BenchmarkRoutes times each route that reads, for one client, among 10,000 runs.
func BenchmarkRoutes(b *testing.B) {
	s := newSite(b, review.Config{})
	gates, _ := fill(s)
	v, gate := s.add("member", ""), gates[0]
	for _, path := range []string{
		"/healthz", "/", "/runs", "/runs/r1", strings.TrimPrefix(gate, "/api"), "/runs/r1/download/xlsx",
		"/api/me", "/api/gates", "/api/runs", "/api/runs/r1", gate, "/api/runs/r1/report", "/api/runs/r1/audit",
		"/api/corrections", "/api/openapi.json", "/metrics",
	} {
		b.Run("GET "+strings.NewReplacer("/", ".", gate[strings.LastIndex(gate, "/")+1:], "ID").Replace(path), func(b *testing.B) {
			for b.Loop() {
				_, err := v.fetch(path)
				v.must(err)
			}
		})
	}
}
