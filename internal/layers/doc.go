// Package layers holds the test that imports point down the project's layers.
package layers
