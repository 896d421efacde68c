package htmlreport_test

import (
	"slices"
	"strings"
	"testing"

	"zonebalance/agent"
	"zonebalance/agent/agenttest"
	"zonebalance/reports/htmlreport"
)

func TestSplitExplanation_OneParagraphPerZone(t *testing.T) {
	setup := agenttest.Setup(1, agenttest.Snapshot("George", 4, 1200), agenttest.Snapshot("St. George", 4, 80), agenttest.Snapshot("28", 1, 30))
	explanation := start(t, setup, agent.Options{}).Answer(`{}`).Gate.Question.Explanation
	paragraphs := htmlreport.SplitExplanation(setup.Scenario.City, explanation)
	var subjects []string
	for _, paragraph := range paragraphs {
		subject, _, _ := strings.Cut(paragraph, " has ")
		subjects = append(subjects, subject)
	}
	if !slices.Equal(subjects, []string{"George", "St. George", "Zone 28"}) {
		t.Errorf("paragraphs = %q, expected one for each zone", paragraphs)
	}
	explanation.Source = agent.FromModel
	modelParagraphs := htmlreport.SplitExplanation(setup.Scenario.City, explanation)
	if !slices.Equal(modelParagraphs, []string{strings.Join(paragraphs, " ")}) {
		t.Errorf("paragraphs of a model's text = %q, expected the whole text in one", modelParagraphs)
	}
}
