// Package strategytest checks that a strategy of one's own keeps the rules.
//
// [Check] plays it through several small cities, chosen for the cases that authors
// overlook. It says nothing of how well the strategy does; package experiments does that.
package strategytest
