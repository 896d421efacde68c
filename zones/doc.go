// Package zones is the ride market: a city, its state, and one cycle's step.
//
// A [City] is plain data and never changes. A [Market] runs it, one cycle at a
// time, in two calls:
//
//	view := market.Open()            // drivers and riders arrive
//	err := market.Step(decision, outcomes) // they are matched, and the books close
//
// Open changes nothing, so it can be repeated after a late [Condition] or in
// another process. The [View] it returns is all that a strategy gets: the present
// state and the expected demand, with no way to reach the random draws.
//
// Every draw is a function of (seed, replication, cycle, zone, purpose). The
// package does no I/O and reads no clock.
package zones
