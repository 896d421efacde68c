package htmlreport

import (
	"cmp"
	"regexp"
	"strings"

	"zonebalance/agent"
	"zonebalance/reports"
	"zonebalance/zones"
)

// zoneStatusPattern matches what follows a zone's name at the start of its part of a template explanation.
var zoneStatusPattern = regexp.MustCompile(` has [\d,]+ riders? for [\d,]+ drivers?`)

// SplitExplanation returns the agent's text of explanation, with policy labels for keys.
// A template explanation has a paragraph for each zone, and any other is one paragraph.
func SplitExplanation(city *zones.City, explanation agent.Explanation) (paragraphs []string) {
	text := reports.ReplacePolicyKeys(cmp.Or(explanation.Agent, explanation.Text))
	if explanation.Source != agent.FromTemplate {
		return []string{text}
	}
	start := 0
	for _, match := range zoneStatusPattern.FindAllStringIndex(text, -1) {
		subjectStart := match[0] - measureSubjectSuffix(city, text[start:match[0]])
		if subjectStart < match[0] && strings.HasSuffix(text[start:subjectStart], ". ") {
			paragraphs = append(paragraphs, text[start:subjectStart-1])
			start = subjectStart
		}
	}
	return append(paragraphs, text[start:])
}

// measureSubjectSuffix returns the length of the longest zone subject with which text ends, or 0.
func measureSubjectSuffix(city *zones.City, text string) (length int) {
	for i := range city.Zones {
		zone := agent.GateZone{Name: city.Zones[i].Name}
		if strings.HasSuffix(text, zone.Name) && strings.HasSuffix(text, zone.FormatSubject()) {
			length = max(length, len(zone.FormatSubject()))
		}
	}
	return length
}
