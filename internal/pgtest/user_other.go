//go:build !unix

package pgtest

import "os/exec"

// dropPrivileges leaves it to PostgreSQL, which does so itself on Windows.
func dropPrivileges(*exec.Cmd) {}

func handOver(...string) error { return nil }
