// Package experiments compares strategies over many replications.
//
// Every strategy meets the same riders in a replication, so differences are paired.
// [Compare] runs one [Design]; [Sweep] runs a grid of them. Results depend on the
// design alone, never on the number of workers.
//
// To spread a sweep over processes, expand its grid into [Work], have each process
// fill a [Batch] of some design's replications, and add those to a [Tally] in any
// order. That is how [Work.Do] uses one machine's cores, and package queue many machines.
package experiments
