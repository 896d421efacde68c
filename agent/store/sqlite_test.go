package store_test

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"zonebalance/agent/graph"
	"zonebalance/agent/store"
)

// files returns the content of everything in a folder, by path.
func files(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		var content []byte
		if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(filepath.Join(folder, path))
		}
		found[path] = string(content)
		return err
	}))
	delete(found, ".")
	return found
}

// direct opens a file as another program would, and runs SQL in it.
func direct(t *testing.T, path, statements string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	check(t, err)
	check(t, second(db.ExecContext(t.Context(), statements)))
	return db
}

// storeWithRun leaves a closed store that holds the run "a".
func storeWithRun(t *testing.T, path string) {
	s, run := open(t, path), newRun("a")
	addCycles(run, 3)
	save(t, s, run, nil)
	check(t, s.Close())
}

func writing(content string) func(*testing.T, string) {
	return func(t *testing.T, path string) { check(t, os.WriteFile(path, []byte(content), 0o600)) }
}

func TestBadLocationIsRefusedAndUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		cause string
		make  func(t *testing.T, path string)
	}{
		"folder":    {"a folder", func(t *testing.T, path string) { check(t, os.Mkdir(path, 0o700)) }},
		"one byte":  {"not a SQLite database", writing("\n")},
		"long text": {"not a SQLite database", writing(strings.Repeat("zone,drivers\n", 999))},
		"foreign": {"another program's", func(t *testing.T, path string) {
			check(t, direct(t, path, `CREATE TABLE runs (id)`).Close())
		}},
		"foreign, with a log to replay": {"another program's", func(t *testing.T, path string) {
			live := newFile(t)
			db := direct(t, live, `PRAGMA journal_mode = WAL; CREATE TABLE photos (id)`)
			check(t, os.CopyFS(filepath.Dir(path), os.DirFS(filepath.Dir(live))))
			check(t, db.Close())
		}},
		"newer": {"newer version", func(t *testing.T, path string) {
			storeWithRun(t, path)
			check(t, direct(t, path, `PRAGMA user_version = 999`).Close())
		}},
		"cut short": {"damaged", func(t *testing.T, path string) {
			storeWithRun(t, path)
			check(t, os.Truncate(path, 8192))
		}},
		"read-only, with a log but no index": {"not writable", func(t *testing.T, path string) {
			killedStoreWithRun(t, path)
			check(t, os.Remove(path+"-shm"))
			makeReadOnly(t, path)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path := newFile(t)
			c.make(t, path)
			before := files(t, filepath.Dir(path))
			for _, err := range []error{second(store.Open(t.Context(), path)), second(store.OpenExisting(t.Context(), path))} {
				if !errors.Is(err, store.ErrLocation) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.cause) {
					t.Errorf("got %v, want ErrLocation with the path and %q", err, c.cause)
				}
			}
			same(t, "files", files(t, filepath.Dir(path)), before)
		})
	}
}

func TestWhatCannotBeAFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	writing("text")(t, "file")
	for _, location := range []string{"", "new/", "file/runs.db", "other://user:secret@db/runs"} {
		if _, err := store.Open(t.Context(), location); !errors.Is(err, store.ErrLocation) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", location, err)
		}
	}
	same(t, "files", files(t, "."), map[string]string{"file": "text"})
}

func TestOpenExistingCreatesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writing("")(t, "empty.db")
	for _, location := range []string{"runs.db", "new/runs.db", "empty.db"} {
		if _, err := store.OpenExisting(t.Context(), location); !errors.Is(err, graph.ErrNotFound) {
			t.Errorf("%s: got %v, want ErrNotFound", location, err)
		}
	}
	same(t, "files", files(t, "."), map[string]string{"empty.db": ""})
}

func TestPaths(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these names and modes are those of Unix")
	}
	t.Chdir(t.TempDir())
	writing("")(t, "empty.db")
	for _, path := range []string{"empty.db", "a b/c?mode=ro#d/100%25 é?.db", ":memory:", "file:runs.db"} {
		storeWithRun(t, path)
		s, err := store.OpenExisting(t.Context(), path)
		check(t, err)
		same(t, "version", load(t, s, "a").Version, 1)
		for _, made := range []string{path, path + "-wal", path + "-shm", path + "-locks"} {
			if info, err := os.Stat(made); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is missing or not private: %v", made, err)
			}
		}
		check(t, s.Close())
	}
}

func TestLinksShareLocks(t *testing.T) {
	path, link := newFile(t), newFile(t)
	storeWithRun(t, path)
	if err := os.Symlink(path, link); err != nil {
		t.Skip("cannot make a link: ", err)
	}
	defer lock(t, open(t, path), "a")()
	wantLocked(t, open(t, link), "a")
}

func TestLocksLeaveNoFiles(t *testing.T) {
	path := newFile(t)
	killMidway(t, path)
	s := open(t, path)
	save(t, s, newRun("a"), nil)
	lock(t, s, "a")()
	same(t, "lock files", files(t, path+"-locks"), map[string]string{})
}

func TestHeaderHasTheLastMigration(t *testing.T) {
	path := newFile(t)
	storeWithRun(t, path)
	// As if the process had been killed before it could write the header.
	check(t, direct(t, path, `PRAGMA user_version = 0`).Close())
	load(t, open(t, path), "a")

	db := direct(t, path, `SELECT 1`)
	defer func() { _ = db.Close() }()
	var header, migrated int
	check(t, db.QueryRowContext(t.Context(), `SELECT user_version, (SELECT max(version_id) FROM runs_migrations) FROM pragma_user_version`).Scan(&header, &migrated))
	same(t, "format version", header, migrated)
}

func TestDamageIsNoticed(t *testing.T) {
	path := newFile(t)
	s, run := open(t, path), newRun("a")
	addCycles(run, 3)
	save(t, s, run, nil)
	db := direct(t, path, `UPDATE runs SET state = x''`)
	defer func() { _ = db.Close() }()
	if _, err := s.Load(t.Context(), "a"); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("an emptied state: got %v", err)
	}
	var block []byte
	check(t, db.QueryRowContext(t.Context(), `SELECT data FROM cycles`).Scan(&block))
	block[len(block)/2] ^= 1
	check(t, second(db.ExecContext(t.Context(), `UPDATE cycles SET data = $1`, block)))
	if _, err := drain(s.Cycles(t.Context(), "a", 1, 3)); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("a flipped bit: got %v", err)
	}
}
