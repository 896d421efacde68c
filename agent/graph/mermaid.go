package graph

import (
	"fmt"
	"strings"
)

// Mermaid draws the graph as a Mermaid flowchart. Nodes that can pause are
// hexagons, and conditional edges are dotted.
func (g *Graph[S, Q, A]) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart TD\n    start([start])\n")
	for i, node := range g.def.Nodes {
		box := `    n%d["%s"]` + "\n"
		if node.Gate.Ask != nil {
			box = `    n%d{{"%s"}}` + "\n"
		}
		fmt.Fprintf(&b, box, i, strings.ReplaceAll(node.Name, `"`, "#quot;"))
	}
	b.WriteString("    done([end])\n    start --> n0\n")
	for i, targets := range g.targets {
		arrow := "-->"
		if len(targets) > 1 {
			arrow = "-.->"
		}
		for _, target := range targets {
			to := "done"
			if target >= 0 {
				to = fmt.Sprintf("n%d", target)
			}
			fmt.Fprintf(&b, "    n%d %s %s\n", i, arrow, to)
		}
	}
	return b.String()
}
