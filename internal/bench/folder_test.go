package bench

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"zonebalance/scenarios"
)

var keep = flag.String("keep", "", "work in this `folder`, and leave the inputs there")

// folder is a scratch folder with the command in it.
type folder string

func newFolder(b *testing.B) folder {
	dir := *keep
	if dir == "" {
		dir = b.TempDir()
	}
	build := exec.CommandContext(b.Context(), "go", "build", "-o", filepath.Join(dir, "simulate"), "zonebalance/cmd/simulate")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return folder(dir)
}

func (f folder) write(b *testing.B, name string, doc *scenarios.Document) {
	doc.Name = name
	if err := scenarios.Write(filepath.Join(string(f), name+".yaml"), doc); err != nil {
		b.Fatal(err)
	}
}

// command returns a command line, whose words have no spaces, ready to run.
func (f folder) command(b *testing.B, line string) *exec.Cmd {
	cmd := exec.CommandContext(b.Context(), filepath.Join(string(f), "simulate"), strings.Fields(line)...)
	cmd.Dir, cmd.Env, cmd.Stderr = string(f), append(os.Environ(), "SIMULATE_MODEL=off", "SIMULATE_STORE=", "SIMULATE_TOKEN="), new(strings.Builder)
	return cmd
}

// run runs a command to its end or to a gate, and returns the processor time that it took.
func run(b *testing.B, cmd *exec.Cmd) time.Duration {
	const paused = 3
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != paused {
		b.Fatalf("%v: %v: %s", cmd.Args, err, cmd.Stderr)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// time times the command lines that next returns, leaving out the time of next itself.
func (f folder) time(b *testing.B, name string, next func(b *testing.B) string) {
	b.Run(name, func(b *testing.B) {
		var processor time.Duration
		for b.Loop() {
			b.StopTimer()
			cmd := f.command(b, next(b))
			b.StartTimer()
			processor += run(b, cmd)
		}
		b.ReportMetric(processor.Seconds()*1000/float64(b.N), "cpu-ms/op")
	})
}

func always(line string) func(*testing.B) string { return func(*testing.B) string { return line } }

// gate returns the ID of the only open gate in a store.
func (f folder) gate(b *testing.B, store string) string {
	var list struct{ Gates []struct{ ID string } }
	output, err := f.command(b, "gates --format json --store "+store).Output()
	if err == nil {
		err = json.Unmarshal(output, &list)
	}
	if err != nil || len(list.Gates) != 1 {
		b.Fatalf("%v: %s", err, output)
	}
	return list.Gates[0].ID
}
