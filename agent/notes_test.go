package agent_test

import (
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/agent/graph"
	"zonebalance/zones"
)

// expectSameMarket compares two runs apart from how their conditions came up.
func expectSameMarket(got, want *agenttest.Driver) {
	got.Helper()
	for i := range want.Cycles {
		got.Cycles[i].Notes, got.Cycles[i].Conditions, want.Cycles[i].Conditions = nil, nil, nil
	}
	expectSameRun(got, want)
}

func TestWithNoModelANoteWaitsForAPersonEvenUnderAutoApprove(t *testing.T) {
	d := newDriver(t, agent.Options{AutoApprove: true})
	d.Start(withNote(calm(3), 2))
	d.Resume()
	if note := d.Gate(agent.NoteGate, 2).Question.Notes[0]; note.Read || note.Text == "" || note.Doubt == "" {
		t.Errorf("the gate shows %+v", note)
	}
	d.Refuses(`{"action": "confirm"}`, "no reading to confirm")
	d.Refuses(`{}`, "needs an action")
	d.Refuses(approve, "it takes: confirm")
	d.Refuses(`{"action": "dismiss", "conditions": [{"demand": 2}]}`, "cannot have conditions")
	d.Refuses(`{"conditions": [{"demand": 2, "start": 1}]}`, "")
	d.Answer(`{"action": "dismiss"}`)
	if settled := d.Cycles[1].Notes[0].Settlement; settled != agent.Dismissed {
		t.Errorf("the note was %s", settled)
	}
	expectSameMarket(d, leftAlone(t, calm(3)))
}

func TestANoteActsAsTheWrittenConditionWould(t *testing.T) {
	for answer, model := range map[string]agent.Model{
		`{"conditions": [{"zone": "Zone 1", "riders": 30, "start": 4, "cycles": 1}]}`: nil,
		`{"action": "confirm"}`: agenttest.Unfounded(4),
	} {
		for seed := range uint64(6) {
			d := newDriver(t, agent.Options{AutoApprove: true, Model: model, Explain: agent.ExplainNone})
			d.Start(withNote(withConditions(generated(seed, 4, 8)), 2))
			d.Answer(answer)
			written := zones.Condition{Kind: zones.ExtraRiders, Amount: 30, Zones: []int{0}, From: 4, Cycles: 1, Known: 2}
			expectSameMarket(d, leftAlone(t, withConditions(generated(seed, 4, 8), written)))
		}
	}
}

func TestANoteCanMakeItsOwnCycleCritical(t *testing.T) {
	d := accepted(t, withNote(calm(3), 2))
	d.Answer(`{"conditions": [{"riders": 300}]}`)
	d.Gate(agent.Approval, 2)
}

func TestEachNoteOfACycleHasItsOwnGate(t *testing.T) {
	d := accepted(t, withNote(withNote(calm(1), 1), 1))
	first := d.Gate(agent.NoteGate, 1).ID
	d.Answer(`{"action": "dismiss"}`)
	if d.Gate(agent.NoteGate, 1).ID == first {
		t.Error("both notes have one gate")
	}
}

func TestSkipNotesDismissesNotesAndNothingElse(t *testing.T) {
	d := accepted(t, withNote(withNote(calm(3), 1), 3))
	gate := d.Gate(agent.NoteGate, 1).ID
	d.Options.SkipNotes = true
	if run := d.Resume(); run.Status != graph.Finished || d.Cycles[2].Notes[0].Settlement != agent.Dismissed {
		t.Errorf("the run is %s", run.Status)
	}
	if kept := d.Decisions(gate)[0]; !kept.Automatic || kept.By != "--skip-notes" {
		t.Errorf("the answer is recorded as %+v", kept.Reply)
	}

	d = newDriver(t, agent.Options{SkipNotes: true})
	d.Start(withNote(agenttest.Airport(1), 1))
	d.Answer(accept)
	d.Resume()
	d.Gate(agent.Approval, 1)
}
