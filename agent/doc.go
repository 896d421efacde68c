// Package agent balances a city's zones cycle after cycle, with a person in the loop.
//
// Each cycle goes through a graph of thirteen nodes: it detects where riders
// outnumber drivers, has a [Model] read operators' notes, evaluates the policies as
// numbers, explains the choice, and pauses at a [Gate] where a person must decide.
// Numbers decide; the model never does.
//
// [Build] makes an [Agent] from a [Checkpointer]. The agent holds nothing of any
// run, so one built in another process resumes it. [Simulate] takes the same graph
// through a run with nothing stored and nobody asked, for experiments.
package agent
