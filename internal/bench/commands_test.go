package bench

import (
	"fmt"
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/agent/store"
	"zonebalance/internal/citygen"
	"zonebalance/scenarios"
)

func BenchmarkOneZone(b *testing.B) {
	f := newFolder(b)
	for _, counts := range [][2]int{{15, 16}, {9, 16}, {4, 80}} {
		name := fmt.Sprintf("%d-drivers-%d-riders", counts[0], counts[1])
		f.write(b, name, oneZone(100_000, counts[0], counts[1]))
		for _, format := range []string{"table", "json"} {
			f.time(b, name+"/"+format, always("run "+name+".yaml --auto-approve --format "+format))
		}
	}
}

// BenchmarkResume answers one gate of a zone that is critical from some cycle on.
func BenchmarkResume(b *testing.B) {
	f := newFolder(b)
	for _, from := range []int{2, 100_000} {
		name := fmt.Sprint("from-", from)
		doc := oneZone(from+100_000, 15, 16)
		doc.Conditions = []scenarios.Condition{{Start: scenarios.AtCycle(from), Demand: new(10.0)}}
		f.write(b, name, doc)
		at := " --store " + name + ".db"
		run(b, f.command(b, "run "+name+".yaml --run-id r"+at))
		run(b, f.command(b, "resume r --accept --gate "+f.gate(b, name+".db")+at))
		f.time(b, name, func(b *testing.B) string { return "resume r --approve --gate " + f.gate(b, name+".db") + at })
	}
}

// BenchmarkGrowth runs scenarios that are each ten times the one before in some way.
func BenchmarkGrowth(b *testing.B) {
	f := newFolder(b)
	for _, input := range []struct {
		name string
		doc  *scenarios.Document
	}{
		{"cycles-100000", oneZone(100_000, 15, 16)}, {"cycles-1000000", oneZone(1_000_000, 15, 16)},
		{"riders-1000000", oneZone(100, 800_000, 1_000_000)}, {"riders-10000000", oneZone(100, 8_000_000, 10_000_000)},
		{"conditions-1000", eventful(1000)}, {"conditions-10000", eventful(10_000)},
		{"zones-50", written(citygen.City(3, 50, 48))}, {"zones-500", written(citygen.City(3, 500, 48))}, {"zones-5000", written(citygen.City(3, 5000, 48))},
		{"city-cycles-288", written(citygen.City(6, 30, 288))}, {"city-cycles-2880", written(citygen.City(6, 30, 2880))},
	} {
		f.write(b, input.name, input.doc)
		f.time(b, input.name, always("run "+input.name+".yaml --auto-approve"))
	}
}

// BenchmarkCommands takes a day in twelve zones, and one the size of New York's, through
// every command that reads a scenario or a run.
func BenchmarkCommands(b *testing.B) {
	f := newFolder(b)
	f.write(b, "new-york", written(citygen.NewYork()))
	for _, day := range []string{"city", "new-york.yaml"} {
		words := strings.NewReplacer("DAY", day, "RUN", "run-"+day)
		run(b, f.command(b, words.Replace("run DAY --auto-approve --run-id RUN")))
		for _, line := range []string{
			"validate DAY", "run DAY --auto-approve", "compare DAY --strategies agent,do_nothing --replications 2",
			"show RUN", "show RUN --format json", "report RUN -o out.html", "report RUN -o out.csv", "report RUN -o out.md", "report RUN -o out.xlsx",
			"audit RUN", "diff RUN RUN", "replay RUN", "fork RUN --cycle 100",
		} {
			f.time(b, day+"/"+line, always(words.Replace(line)))
		}
	}
}

func BenchmarkStoredRuns(b *testing.B) {
	f, stored := newFolder(b), 0
	db, err := store.Open(b.Context(), string(f)+"/many.db")
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	for _, runs := range []int{1000, 10_000} {
		for ; stored < runs; stored++ {
			if _, err := agent.Build(db).Start(b.Context(), fmt.Sprint("r", stored), agenttest.Airport(3), agent.Options{AutoApprove: stored%10 > 0}); err != nil {
				b.Fatal(err)
			}
		}
		for _, line := range []string{"runs", "runs --format json", "gates", "show r1", "audit", "prune --days 9 --dry-run", "run downtown --auto-approve"} {
			f.time(b, fmt.Sprint(runs, "/", line), always(line+" --store many.db"))
		}
	}
}
