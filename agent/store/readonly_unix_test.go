//go:build unix

package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"zonebalance/agent/store"
)

// makeReadOnly takes away the right to write a temporary file or folder. Modes do
// not bind root, so root spends the rest of the test as another user.
func makeReadOnly(t *testing.T, path string) {
	if os.Geteuid() == 0 {
		const nobody = 65534
		check(t, filepath.WalkDir(filepath.Dir(t.TempDir()), func(path string, _ fs.DirEntry, _ error) error {
			return os.Chown(path, nobody, -1)
		}))
		check(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { check(t, syscall.Seteuid(0)) })
	}
	check(t, os.Chmod(path, 0o500))
	t.Cleanup(func() { check(t, os.Chmod(path, 0o700)) })
}

// Were the log removed while a reader opens the store, SQLite would make another, which
// the store's owner could not write.
func TestAWriterLeavesItsLogToAReader(t *testing.T) {
	path, ctx := newFile(t), t.Context()
	storeWithRun(t, path)
	writer := worker(t, path, "b")
	hold := must(writer.StdinPipe())
	check(t, writer.Start())
	makeReadOnly(t, path)
	reader, err := store.OpenExisting(ctx, path)
	check(t, err)
	defer func() { check(t, reader.Close()) }()

	check(t, os.Chmod(path, 0o600))
	check(t, hold.Close())
	check(t, writer.Wait())
	check(t, second(os.Stat(path+"-wal")))
	same(t, "runs, as they were", runIDs(reader.Runs(ctx, store.Filter{})), "a")
}
