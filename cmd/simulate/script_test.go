package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"zonebalance/agent/store"
	"zonebalance/internal/ollamatest"
	"zonebalance/internal/pgtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"simulate": main})
}

func TestJourneys(t *testing.T) { journeys(t, "testdata/script") }

func TestJourneysWithARealModelServer(t *testing.T) {
	server := ollamatest.Real(t)
	reading := ollamatest.Condition{Quote: "120 extra riders at the Stadium", Zone: "Stadium", Kind: "more_riders", Amount: "120", Time: "in 15 minutes for 15 minutes"}
	right := server.Scripted(t, ollamatest.Reading(reading))
	reading.Amount = "12"
	journeys(t, "testdata/ollama", "OLLAMA_HOST="+server.URL, "RIGHT="+right, "WRONG="+server.Scripted(t, ollamatest.Reading(reading)))
}

// journeys runs each script in a folder that holds the files of testdata/scenarios.
func journeys(t *testing.T, scripts string, variables ...string) {
	cities, err := filepath.Abs("../../../shared/cities")
	if err != nil {
		t.Fatal(err)
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	testscript.Run(t, testscript.Params{
		Dir: scripts,
		Setup: func(env *testscript.Env) error {
			env.Setenv(modelEnv, modelOff)
			if pgtest.Rerunning() {
				env.Setenv(storeEnv, emptyStore(env.T().(testing.TB)))
			}
			env.Setenv("CLOSED", closed.URL)
			env.Setenv("CITIES", cities)
			env.Vars = append(env.Vars, variables...)
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/scenarios"))
		},
		Condition: func(name string) (bool, error) {
			if name != "cities" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := os.Stat(cities)
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "field": field, "gate": gate, "keep": keep, "paste": paste, "unzip": extractWorkbookXML},
	})
}

// emptyStore returns a PostgreSQL store with no runs. Only the default one may be listed
// before it exists.
func emptyStore(t testing.TB) string {
	location := pgtest.Database(t)
	db, err := store.Open(t.Context(), location)
	if err != nil {
		t.Fatal(err)
	}
	closeStore(db)
	return location
}

// exits CODE ARG... runs simulate and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	checkExit(ts, args[0], ts.Exec("simulate", args[1:]...))
}

func checkExit(ts *testscript.TestScript, want string, err error) {
	code := 0
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		code = failed.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != want {
		ts.Fatalf("exit code %d, want %s", code, want)
	}
}

// paste CODE TEXT has a shell run the first command just printed that holds the text.
func paste(ts *testscript.TestScript, _ bool, args []string) {
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		if strings.Contains(line, "simulate resume") && strings.Contains(line, args[1]) {
			checkExit(ts, args[0], ts.Exec("sh", "-c", line))
			return
		}
	}
	ts.Fatalf("no command with %q was printed", args[1])
}

// field PATH VALUE checks a value in the JSON just printed. A path's last part may be
// "length", and what is absent is <nil>.
func field(ts *testscript.TestScript, negated bool, args []string) {
	if got := lookUp(ts, args[0]); (got == args[1]) == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

// gate NAME puts the id of the gate just printed as JSON in an environment variable.
func gate(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], lookUp(ts, "gate.id"))
}

// keep NAME PATH puts a value in the JSON just printed in an environment variable.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], lookUp(ts, args[1]))
}

func lookUp(ts *testscript.TestScript, path string) string {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for part := range strings.SplitSeq(path, ".") {
		switch within := value.(type) {
		case map[string]any:
			value = within[part]
		case []any:
			if part == "length" {
				return strconv.Itoa(len(within))
			}
			i, err := strconv.Atoi(part)
			ts.Check(err)
			value = within[i]
		default:
			ts.Fatalf("%s: nothing holds %q", path, part)
		}
	}
	return fmt.Sprint(value)
}
