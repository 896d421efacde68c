package trips

import (
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
)

// shortestPaths returns, for each zone with fewer than n roads, the ways to the n
// zones that are quickest to reach along them.
func shortestPaths(roads map[pair]float64, size, n int) (ways []way) {
	next := make([][]graph.Node, size)
	for p := range roads {
		next[p[0]], next[p[1]] = append(next[p[0]], simple.Node(p[1])), append(next[p[1]], simple.Node(p[0]))
	}
	for _, nodes := range next { // so that ties fall the same way every time
		slices.SortFunc(nodes, func(a, b graph.Node) int { return int(a.ID() - b.ID()) })
	}
	for from := range size {
		if len(next[from]) >= n {
			continue
		}
		near := &vicinity{roads: roads, next: next, most: n + 1}
		tree := path.DijkstraFrom(simple.Node(from), near)
		for _, to := range near.reached[1:] {
			ways = append(ways, way{pairOf(from, int(to)), tree.WeightTo(to)})
		}
	}
	return ways
}

// vicinity is a road network that ends once so many zones have been reached. Dijkstra's
// algorithm asks for their roads nearest first, so a search costs the same in any city.
type vicinity struct {
	roads   map[pair]float64
	next    [][]graph.Node
	most    int
	reached []int64
}

// From implements traverse.Graph.
func (v *vicinity) From(id int64) graph.Nodes {
	if len(v.reached) == v.most {
		return graph.Empty
	}
	if !slices.Contains(v.reached, id) {
		v.reached = append(v.reached, id)
	}
	return iterator.NewOrderedNodes(v.next[id])
}

// Edge implements traverse.Graph.
func (v *vicinity) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

// Weight implements path.Weighted.
func (v *vicinity) Weight(from, to int64) (minutes float64, ok bool) {
	minutes, ok = v.roads[pairOf(int(from), int(to))]
	return minutes, ok
}
