// Package bench times the simulate command as whole processes, on small and large inputs.
// It has only benchmarks.
package bench
