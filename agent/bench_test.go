package agent_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/agent/store"
)

// BenchmarkStoredCycle times a cycle of one zone, stored to SQLite.
func BenchmarkStoredCycle(b *testing.B) {
	for _, counts := range [][2]int{{15, 16}, {9, 16}, {4, 80}} {
		b.Run(fmt.Sprintf("%d drivers, %d riders", counts[0], counts[1]), func(b *testing.B) {
			db, err := store.Open(b.Context(), filepath.Join(b.TempDir(), "runs.db"))
			if err != nil {
				b.Fatal(err)
			}
			defer func() { _ = db.Close() }()
			b.ResetTimer()
			setup := agenttest.Setup(b.N, agenttest.Snapshot("Town", counts[0], counts[1]))
			if _, err := agent.Build(db).Start(b.Context(), "run", setup, agent.Options{AutoApprove: true}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
