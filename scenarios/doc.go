// Package scenarios reads and writes scenario files, and holds the built-in examples.
//
// [Load] turns a YAML file, the CSV tables beside it and the files that it extends
// into a [Scenario]: plain data that needs none of them again. Importers, which live
// in sub-packages, fill in a [Document] and hand it to [Write].
//
// Whatever is wrong with the input is reported as an [*Error], which says where it
// is and what was expected. The format is described in docs/scenarios.md.
package scenarios
