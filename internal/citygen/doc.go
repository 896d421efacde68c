// Package citygen makes up plausible cities for tests, tuning and benchmarks.
//
// The same arguments always give the same city. Time and memory grow in step with
// the zones and the hours, because a zone is linked only to its near neighbours.
package citygen
