//go:build !unix

package store_test

import "testing"

func makeReadOnly(t *testing.T, _ string) { t.Skip("file modes are those of Unix") }
