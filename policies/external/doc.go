// Package external runs a program, written in any language, as a strategy.
//
// In each cycle the program gets one line of JSON on its standard input, holding no
// more than a [zones.View] tells, and writes one line of JSON to its standard output:
//
//	{"surge": {"Stadium": 1.5}, "moves": [{"from": "Harbour", "to": "Stadium", "drivers": 4}]}
//
// The reply {} does nothing. A program whose first reply has "protocol": 2 also receives
// each cycle's outcome and an end message, and a [Pool] reuses its process for later
// episodes. The protocol is set out in docs/own-strategy.md.
//
// A reply of {"arrays": {"actions": ["price", "share"], "horizon": 6}}, with no decision, has the
// cycle asked again in the encoding of package arrays, which zonebalance.serve_policy uses. For the
// rest of the episode a cycle's line has only "cycle", any "last", and "observation": little-endian
// float32 values in base64. The first also has their "layout". Each reply is {"action": [...]}, in
// row-major order.
//
// A program that fails in any way is killed, with the processes that it started. It
// is not confined: it can do whatever its user can.
package external
