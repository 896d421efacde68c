package policies

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"zonebalance/policies/internal/planner"
	"zonebalance/zones"
)

// Memory is all that an [Evaluator] carries from one cycle to the next. It is plain data,
// and the zero value is that of a new run.
type Memory = planner.Memory

// Evaluator evaluates policies and proposes the best for each zone. One serves one
// run, and is not safe for concurrent use.
type Evaluator struct {
	allowed        []Policy
	horizonMinutes int
	memory         *Memory
	plan           *planner.Plan
	// plannedMoves are the plan's moves into each zone in the present cycle.
	plannedMoves [][]zones.Transfer
	reserved     reservations
	zoneOrder    []int

	// The rest describes the selected zone. budget is what its action may spend.
	view    zones.View
	zone    int
	present zones.Present
	budget  zones.Money
	rollout planner.Rollout
	// trial is the action that is being scored.
	trial zones.Action
	// lastLevelIndices has each lever's best level in its last search, or 0. The next starts there.
	lastLevelIndices []int
}

// NewEvaluator returns an evaluator that chooses between doing nothing and the allowed policies.
func NewEvaluator(memory *Memory, allowed ...Policy) *Evaluator {
	return &Evaluator{allowed: allowed, memory: memory, horizonMinutes: planner.DefaultHorizonMinutes, lastLevelIndices: make([]int, len(levers))}
}

// Reset discards the plan and its memory, so that the next cycle is planned as a first one.
func (e *Evaluator) Reset() { *e.memory, e.plan = Memory{}, nil }

// Release offers the plan's buffers to later evaluators. If this one is used again, it rebuilds
// the plan from its memory.
func (e *Evaluator) Release() {
	if e.plan != nil {
		e.plan.Release()
		e.plan = nil
	}
}

// Lookahead returns how many cycles an evaluation covers, the present one included, unless the run ends first.
func Lookahead(model *zones.BehaviorModel) int { return planner.Lookahead(model) }

func (e *Evaluator) getPlan(view zones.View) *planner.Plan {
	if e.plan == nil {
		levers := planner.Levers{Surge: slices.Contains(e.allowed, SurgePricing), Bonus: slices.Contains(e.allowed, DriverBonus), Moves: slices.Contains(e.allowed, DriverReposition)}
		e.plan = planner.New(view, e.memory, levers, e.horizonMinutes)
		e.plannedMoves = make([][]zones.Transfer, view.Zones())
	}
	return e.plan
}

func (e *Evaluator) updatePlan(view zones.View) {
	if e.getPlan(view).Update(view) && e.plan.CanMove() {
		clear(e.plannedMoves)
		e.plan.AppendMoves(e.plannedMoves)
	}
}

// HasProposals reports whether [Evaluator.Propose] has any zone to evaluate in this cycle.
func (e *Evaluator) HasProposals(view zones.View) bool {
	e.updatePlan(view)
	for zone := range view.Zones() {
		if e.needsEvaluation(view, zone) {
			return true
		}
	}
	return false
}

func (e *Evaluator) needsEvaluation(view zones.View, zone int) bool {
	return len(e.plannedMoves[zone]) > 0 || e.plan.UsesIncentives(zone) || hasDeficit(view, zone)
}

// Propose fills in a proposal that has been reset. It evaluates each zone that has a deficit or
// in which the plan acts: every allowed policy alone, and then their best combination. Zones with
// most riders at risk come first, and so reserve spare drivers first.
func (e *Evaluator) Propose(view zones.View, p *Proposal) {
	e.updatePlan(view)
	e.zoneOrder = e.zoneOrder[:0]
	for zone := range p.Decision {
		p.Decision[zone].Moves = e.plannedMoves[zone]
		if e.needsEvaluation(view, zone) {
			e.zoneOrder = append(e.zoneOrder, zone)
		}
	}
	slices.SortStableFunc(e.zoneOrder, func(x, y int) int { return view.Snapshot(y).Short() - view.Snapshot(x).Short() })
	e.reserved.reset(view, e.plan, p.Decision)
	e.reserved.budget = view.Budget() // money goes by need, not to the plan first
	for _, zone := range e.zoneOrder {
		budget := e.reserved.budget
		e.reserved.release(zone, &p.Decision[zone])
		e.reserved.budget = budget
		candidates := e.allowed
		if !hasDeficit(view, zone) && !e.plan.CanPay(zone) {
			candidates = []Policy{DriverReposition}
		}
		evaluations := e.evaluateCandidates(view, zone, candidates)
		best := &evaluations[0]
		for i := range evaluations {
			if evaluations[i].Score > best.Score {
				best = &evaluations[i]
			}
		}
		p.Take(zone, best)
		combination, contributions := e.combine(best, evaluations)
		if contributions != nil {
			evaluations = append(evaluations, combination)
			p.Decision[zone], p.Policies[zone], p.Contributions[zone] = combination.Action, contributions[0].Policy, contributions
		}
		p.Evaluations[zone] = evaluations
		e.reserved.reserve(zone, &p.Decision[zone])
	}
}

func hasDeficit(view zones.View, zone int) bool {
	return view.Response().Imbalance(view.Snapshot(zone)) == zones.Deficit
}

// evaluateCandidates evaluates doing nothing in a zone, and then each candidate at its best level.
func (e *Evaluator) evaluateCandidates(view zones.View, zone int, candidates []Policy) []Evaluation {
	evaluations := make([]Evaluation, 1, len(candidates)+2)
	evaluations[0] = e.selectZone(view, zone)
	for _, policy := range candidates {
		if policy != DoNothing {
			evaluations = append(evaluations, e.evaluateBestLevel(policy, &evaluations[0]))
		}
	}
	return evaluations
}

// selectZone selects a zone whose own action is not reserved, and evaluates doing nothing there.
func (e *Evaluator) selectZone(view zones.View, zone int) Evaluation {
	e.view, e.zone, e.present, e.budget = view, zone, view.Present(zone), max(e.reserved.budget, 0)
	clear(e.lastLevelIndices)
	baseline := e.rollout.SelectZone(view, e.plan, zone, e.budget)
	return e.newEvaluation(DoNothing, zones.Action{}, &baseline)
}

// reserveOthers reserves what the proposal uses in every zone but one.
func (e *Evaluator) reserveOthers(view zones.View, p *Proposal, zone int) {
	e.updatePlan(view)
	e.reserved.reset(view, e.plan, p.Decision)
	e.reserved.release(zone, &p.Decision[zone])
}

// Candidates returns an evaluation of every policy in a zone, whether or not the strategy
// allows it: the proposed one as proposed, and each other as an override would take it.
func (e *Evaluator) Candidates(view zones.View, p *Proposal, zone int) []Evaluation {
	e.reserveOthers(view, p, zone)
	evaluations := e.evaluateCandidates(view, zone, All())
	proposed := FindTaken(p.Evaluations[zone], p.Policies[zone], &p.Decision[zone])
	if proposed == nil || !proposed.Action.Equal(&p.Decision[zone]) { // a reviewer may have changed it
		proposed = new(e.evaluateAction(p.Policies[zone], p.Decision[zone]))
	}
	same := Find(evaluations, proposed.Policy)
	if same == nil {
		return append(evaluations, *proposed)
	}
	*same = *proposed
	return evaluations
}

// Evaluate returns what is expected of the action proposed for a zone.
func (e *Evaluator) Evaluate(view zones.View, p *Proposal, zone int) Evaluation {
	e.reserveOthers(view, p, zone)
	e.selectZone(view, zone)
	return e.evaluateAction(p.Policies[zone], p.Decision[zone])
}

// Try evaluates another policy in a zone, using only drivers that the other zones'
// actions leave free. A nil level means the best one.
func (e *Evaluator) Try(view zones.View, p *Proposal, zone int, policy Policy, level *float64) (Evaluation, error) {
	e.reserveOthers(view, p, zone)
	baseline := e.selectZone(view, zone)
	if level == nil {
		return e.evaluateBestLevel(policy, &baseline), nil
	}
	l := findLever(policy)
	if l == nil {
		return Evaluation{}, fmt.Errorf("%s has no level", policy)
	}
	action, noEffect, err := l.atLevel(e, *level)
	switch {
	case err != nil:
		return Evaluation{}, err
	case action.Idle():
		return baseline.withoutEffect(policy, noEffect), nil
	}
	return e.evaluateAction(policy, action), nil
}

// evaluateBestLevel evaluates a policy at its best level, which may still score below the baseline.
func (e *Evaluator) evaluateBestLevel(policy Policy, baseline *Evaluation) Evaluation {
	l := findLever(policy)
	if l == nil {
		return *baseline
	}
	grid := l.newGrid(e)
	if grid.levelCount == 0 {
		return baseline.withoutEffect(policy, grid.noEffect)
	}
	if grid.levelCount == 1 { // nothing to search
		e.trial = zones.Action{}
		grid.setLevel(&e.trial, 1)
		return e.evaluateAction(policy, e.trial)
	}
	action, _ := e.searchLever(l, &grid, &zones.Action{})
	return e.evaluateAction(policy, action)
}

// searchLever returns the action that is base with a lever at its best level, and its objective.
func (e *Evaluator) searchLever(l *lever, grid *actionGrid, base *zones.Action) (zones.Action, float64) {
	e.trial = *base
	scoreAt := func(levelIndex int) float64 {
		grid.setLevel(&e.trial, levelIndex)
		return e.rollout.Score(&e.trial)
	}
	lastIndex := &e.lastLevelIndices[slices.Index(levers, l)]
	best, score := searchUnimodal(grid.levelCount, cmp.Or(*lastIndex, grid.startIndex), scoreAt)
	*lastIndex = best
	grid.setLevel(&e.trial, best)
	return e.trial, score
}

func (e *Evaluator) evaluateAction(policy Policy, action zones.Action) Evaluation {
	return e.newEvaluation(policy, action, new(e.rollout.Evaluate(&action)))
}

func (e *Evaluator) newEvaluation(policy Policy, action zones.Action, result *planner.Result) Evaluation {
	model, ratio := e.view.Response(), result.Riders/max(result.Drivers, 1)
	evaluation := Evaluation{
		Policy: policy, Action: action,
		KnockOn: zones.Dollars(result.KnockOn), Spend: zones.Dollars(result.Spend),
		Served: roundToHundredths(result.Served), Lost: roundToHundredths(result.Lost), Wait: roundToHundredths(result.MeanWait),
		Ratio: roundToHundredths(ratio),
	}
	evaluation.Profit = zones.Dollars(result.Profit) + evaluation.KnockOn
	evaluation.Score = zones.Dollars(result.Score + result.KnockOn)
	isBalanced := func(riders, drivers float64) bool { return riders <= model.DeficitAbove*drivers || riders < 0.5 }
	evaluation.Resolved = isBalanced(result.Riders, result.Drivers) && isBalanced(result.NextRiders, result.NextDrivers)
	return evaluation
}

func roundToHundredths(x float64) float64 { return math.Round(max(x, 0)*100) / 100 }
