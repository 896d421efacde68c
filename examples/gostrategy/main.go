// Command gostrategy is an example of a strategy written in Go. It checks the strategy,
// and compares it with the agent on a scenario:
//
//	go run ./examples/gostrategy [SCENARIO]
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"zonebalance/experiments"
	"zonebalance/policies"
	"zonebalance/policies/strategytest"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

// neighbours raises fares a little where riders are short of drivers, and sends for
// the drivers that linked zones have left over.
type neighbours struct{}

func newNeighbours() (policies.Strategy, error) { return neighbours{}, nil }

func (neighbours) Decide(_ context.Context, view zones.View, decision zones.Decision) error {
	short := make([]int, view.Zones())
	for zone := range short {
		if short[zone] = view.Snapshot(zone).Short(); short[zone] > 0 {
			decision[zone].Surge = min(1.3, view.Present(zone).SurgeCap)
		}
	}
	for from := range view.Zones() {
		spare := view.Present(from).Movable
		for _, link := range view.Links(from) {
			if n := min(spare, short[link.To]); n > 0 && link.DriveMinutes > 0 {
				decision[link.To].Moves = append(decision[link.To].Moves, zones.Transfer{Zone: from, Count: n})
				spare, short[link.To] = spare-n, short[link.To]-n
			}
		}
	}
	return nil
}

func main() {
	scenario := "stadium"
	if len(os.Args) > 1 {
		scenario = os.Args[1]
	}
	if err := compare(os.Stdout, scenario); err != nil {
		log.Fatal(err)
	}
}

func compare(out io.Writer, ref string) error {
	if err := strategytest.Check(newNeighbours); err != nil {
		return err
	}
	scenario, err := scenarios.Load(ref)
	if err != nil {
		return err
	}
	comparison, err := experiments.Compare(context.Background(), &experiments.Design{
		Scenario:     scenario,
		Entrants:     []experiments.Entrant{{Spec: policies.Spec{Name: policies.Agent}}, experiments.Custom("neighbours", newNeighbours)},
		Replications: 30,
		Seed:         scenario.Seed,
	}, experiments.Options{})
	if err != nil {
		return err
	}
	for _, result := range comparison.Strategies {
		score := result.Means[experiments.Score]
		if _, err := fmt.Fprintf(out, "%-10s scores %v (95%% interval %v to %v)\n", result.Spec, zones.Dollars(score.Mean), zones.Dollars(score.Low), zones.Dollars(score.High)); err != nil {
			return err
		}
	}
	return nil
}
