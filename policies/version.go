package policies

// PlannerVersion identifies how the built-in strategies decide. Increment it with any change
// that alters a decision or an evaluation: a replay recomputes only the decisions that this
// version made, and a run that another version began starts a new [Memory].
const PlannerVersion = 5
