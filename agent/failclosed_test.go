package agent_test

import (
	"path/filepath"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/agent/store"
)

func inMemory(*testing.T) agent.Checkpointer { return &agent.Memory{} }

func inSQLite(t *testing.T) agent.Checkpointer {
	runs := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "runs.db")))
	t.Cleanup(func() { check(runs.Close()) })
	return runs
}

func TestGatesFailClosed(t *testing.T) {
	t.Run("memory", func(t *testing.T) { agenttest.FailClosed(t, inMemory) })
	t.Run("sqlite", func(t *testing.T) { agenttest.FailClosed(t, inSQLite) })
}
