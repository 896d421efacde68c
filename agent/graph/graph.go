package graph

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// End is the target of an edge that finishes the run.
const End = "end"

// Definition describes a graph over states S, questions Q and answers A. All three
// must survive being stored, and A must marshal to JSON.
type Definition[S, Q, A any] struct {
	// Nodes are the steps. A run starts at the first.
	Nodes []Node[S, Q, A]
	// Version is raised when states change their meaning but the nodes do not.
	Version int
	// Migrate, if set, brings up to date a checkpoint of a graph with other nodes,
	// edges or version. Without it such a run is refused with [ErrChanged].
	Migrate func(*Checkpoint[S, Q]) error
	// SaveWhen says after each node's work whether to store a checkpoint. If nil,
	// one is stored every time. Pauses, answers and the end are always stored.
	SaveWhen func(*S) bool
	// Stop is the gate of [Options].StopBefore. By default it asks the zero
	// question and takes any answer.
	Stop Gatekeeper[S, Q, A]
}

// Node is one step: its work, then its questions, then the choice of an edge.
type Node[S, Q, A any] struct {
	Name string
	// Run does the work, if there is any. If it fails, the run stays at its last
	// checkpoint.
	Run  func(context.Context, *S) error
	Gate Gatekeeper[S, Q, A]
	// Next lists the nodes that may follow, or [End]. If there are several, Route
	// names the one that does.
	Next  []string
	Route func(*S) string
}

// Gatekeeper puts a node's questions and takes their answers.
type Gatekeeper[S, Q, A any] struct {
	// Ask returns the question to pause at, or nil to go on. It is called again
	// after each settled answer, so a node can ask any number of questions.
	Ask func(*S) *Q
	// Answer applies an answer to the state. If it returns an error, its changes
	// are dropped and the gate stays open.
	Answer func(*S, *Decision[Q, A]) (Verdict, error)
}

// Verdict is what an accepted answer does to its gate.
type Verdict string

// The verdicts.
const (
	Settled   Verdict = "settled"    // the gate closes and the run goes on
	StillOpen Verdict = "still_open" // the answer is stored, and the gate waits for another
	Abort     Verdict = "abort"      // the gate closes and the run ends
)

// Graph is a checked definition and a place to keep its runs. It holds nothing of
// any run, and is safe for concurrent use.
type Graph[S, Q, A any] struct {
	def   Definition[S, Q, A]
	store Checkpointer[S, Q, A]
	shape string
	// targets[i][j] is the index of node i's j-th successor, or -1 for the end.
	targets [][]int
}

// New checks a definition. With a nil checkpointer, runs are not stored and cannot
// be resumed.
func New[S, Q, A any](def Definition[S, Q, A], store Checkpointer[S, Q, A]) (*Graph[S, Q, A], error) {
	if len(def.Nodes) == 0 {
		return nil, errors.New("a graph needs a node")
	}
	g := &Graph[S, Q, A]{def: def, store: store, targets: make([][]int, len(def.Nodes))}
	for i := range def.Nodes {
		if err := g.connect(i); err != nil {
			return nil, fmt.Errorf("node %q: %w", def.Nodes[i].Name, err)
		}
	}
	g.shape = fmt.Sprintf("v%d-%.6x", def.Version, sha256.Sum256([]byte(g.outline())))
	return g, nil
}

func (g *Graph[S, Q, A]) connect(i int) error {
	node := &g.def.Nodes[i]
	switch {
	case node.Name == "" || node.Name == End || g.index(node.Name) != i:
		return errors.New("it needs a name of its own")
	case len(node.Next) == 0:
		return errors.New("nothing follows it")
	case len(node.Next) > 1 && node.Route == nil:
		return errors.New("it has several edges and no route")
	case (node.Gate.Ask == nil) != (node.Gate.Answer == nil):
		return errors.New("its gate needs both Ask and Answer")
	}
	for _, name := range node.Next {
		target := g.index(name)
		if target < 0 && name != End {
			return fmt.Errorf("its edge leads to %q, which is not a node", name)
		}
		g.targets[i] = append(g.targets[i], target)
	}
	return nil
}

func (g *Graph[S, Q, A]) index(name string) int {
	return slices.IndexFunc(g.def.Nodes, func(n Node[S, Q, A]) bool { return n.Name == name })
}

// outline is what a stored run depends on: the nodes, their gates and their edges.
func (g *Graph[S, Q, A]) outline() string {
	var text []byte
	for _, node := range g.def.Nodes {
		text = fmt.Appendf(text, "%q %t %q\n", node.Name, node.Gate.Ask != nil, node.Next)
	}
	return string(text)
}
