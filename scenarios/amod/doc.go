// Package amod turns a city of the RL4AMOD benchmark (github.com/StanfordASL/RL4AMOD)
// into an ordinary scenario.
//
// The benchmark's rules become settings: an owned fleet, fixed prices, the highest
// fare served first, and riders who leave at once. Nothing else knows of it.
//
// A pair's requests in a cycle are the sum of its minutes, times the scale, and its fare
// and trip time are means weighted by demand. Trips, and the start hour's empty drives,
// take whole cycles: the nearest number, halves to even, and at least 1. The start hour's
// fleet is spread evenly, rounding down. Pickups take no time, and a driver is idle one
// cycle after arriving. The window must lie within the hours that the file covers.
package amod
