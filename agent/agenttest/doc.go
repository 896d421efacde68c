// Package agenttest checks that a checkpointer keeps the promises of the agent's
// gates, and drives runs in tests.
//
// [FailClosed] is the one suite that every [agent.Checkpointer] must pass. A
// [Driver] takes each step of a run through a freshly built agent, as separate
// processes would.
package agenttest
