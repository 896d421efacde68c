// Package benchcities lists five cities of the RL4AMOD benchmark for tests, with the
// figures that they are held to.
//
// The cities' files are not part of the project. Tests look for them in
// ../shared/cities, beside the checkout, and skip if they are not there.
package benchcities
