// Package schema holds the JSON Schema of scenario files, for editors.
//
// It is made from the Go types of package scenarios by "go generate ./scenarios/schema",
// and embedded, so that the generator is no part of the simulate command.
package schema
