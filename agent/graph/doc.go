// Package graph runs a typed state machine that can pause for a person.
//
// A [Definition] lists nodes that work on a state S. A node may ask a question Q;
// the run then pauses at a gate until someone gives an answer A. Everything about
// a pause is in the [Checkpointer], so a graph built afresh, in another process,
// can take the answer and carry on.
//
// Gates fail closed:
//
//   - An answer names its gate, and every question gets a new gate.
//   - An answer is checked before anything is stored; a bad one leaves the gate open.
//   - An answer and the state that it leads to are stored in one compare-and-swap.
//     Of two that race, one wins and the other gets a [ConflictError].
//   - The same answer from the same person, sent again, changes nothing.
//   - A node's work is apart from its question, and is never done again.
//   - A run is refused by a graph of another shape, unless it is migrated.
//
// The package knows nothing of what the states and questions mean. They and the answers
// are stored as CBOR, so only exported fields are kept.
//
// A process that is killed redoes the work since its last checkpoint, so a node with an
// outside effect, such as a payment, should be safe to repeat. Cancelling the context
// stores the run before the next node's work.
//
// [Memory] keeps runs for as long as its process lasts. For anything longer, implement
// [Checkpointer], as agent/store does for the agent's types. The examples approve a
// refund, fill in a form and go through the clauses of a contract.
package graph
