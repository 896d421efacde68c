// Package planner chooses prices, bonuses and moves for a whole city, and evaluates one zone's action.
//
// # The plan
//
// A cell is one zone in one cycle. Its controls are a price level, a bonus level, and the
// fractions of its spare drivers that are asked to go to each of the nearest zones. They are
// improved in sweeps:
//
//  1. Forward (forward.go), the expected stocks of drivers, waiting riders and offline drivers are
//     rolled through the cycles: matching within each zone (cell.go), dispatch across zones
//     (dispatch.go), moves, and drift (drift.go). The objective is the score, with spending
//     weighted by the budget's shadow price (pacing.go).
//  2. Backward (backward.go), the adjoint of those steps gives the marginal value of every stock.
//  3. On the way back, each cell's moves take a damped Newton step (moves.go), and its price
//     and bonus go to the best of the levels nearby (incentives.go).
//
// The best controls met are kept, and each cycle starts from the last one's (search.go). A long
// search adds momentum to the moves (momentum.go), and a short one sweeps the whole horizon only
// once. The present cycle's riders are known; later ones come from package forecast. No constant
// depends on the city.
//
// # A rollout
//
// A [Rollout] takes one zone through the look-ahead again under another action, with the same
// cell functions and the plan's later controls. What leaves the zone or the look-ahead is taken
// at the plan's marginal values, so every lever and every combination is scored by one model.
//
// # What it leaves out
//
// It knows only that waiting riders come before new ones, not their order, and takes a constant chance
// of leaving where attracted drivers have a fixed stay. It does not see the longer pickups of a reach with no idle
// driver, and it plans no redirect beyond the present cycle.
//
// Where the highest fare is matched first, it groups a zone's trips into maxTiers fare tiers. In a tier
// with more than maxExactLegs legs, the rare ones are resampled (offer.go).
package planner
