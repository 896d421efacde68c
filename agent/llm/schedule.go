package llm

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"zonebalance/agent/internal/evidence"
	"zonebalance/scenarios"
	"zonebalance/zones"
)

var timeRegexp = regexp.MustCompile(timePattern)

// parseSchedule converts an entry's time to a first cycle and a cycle count, which is 0 if there is no end.
func parseSchedule(clock zones.Clock, noteCycle int, text string) (firstCycle, cycleCount int, err error) {
	if !timeRegexp.MatchString(text) {
		return 0, 0, fmt.Errorf("time %.40q is not %q, a start, an end, or a start and an end", text, noTime)
	}
	startText, endText := text, ""
	endIndex := max(strings.Index(text, "for "), strings.Index(text, "until "))
	if endIndex >= 0 {
		startText, endText = strings.TrimSpace(text[:endIndex]), text[endIndex:]
	}
	start, err := parseTime(clock, noteCycle, startText)
	if err != nil {
		return 0, 0, err
	}
	firstCycle, _ = evidence.Cycles(clock, noteCycle, start, evidence.Time{})
	end, err := parseTime(clock, firstCycle, endText)
	firstCycle, cycleCount = evidence.Cycles(clock, noteCycle, start, end)
	return firstCycle, cycleCount, err
}

// parseTime parses text that matches startPattern or endPattern. Any other text is the zero time.
func parseTime(clock zones.Clock, earliestCycle int, text string) (evidence.Time, error) {
	preposition, value, _ := strings.Cut(text, " ")
	switch preposition {
	case "in", "for":
		number, unit, _ := strings.Cut(value, " ")
		minutes, err := strconv.ParseFloat(number, 64)
		if strings.HasPrefix(unit, "hour") {
			minutes *= 60
		}
		return evidence.Time{Minutes: int(math.Round(minutes))}, err
	case "from", "until":
		minute, err := parseTimeOfDay(clock, earliestCycle, value)
		return evidence.Time{Minutes: minute, OfDay: true}, err
	}
	return evidence.Time{}, nil
}

// parseTimeOfDay returns minutes since midnight. An hour from 1 to 12 with neither minutes
// nor am or pm is its first occurrence from earliestCycle.
func parseTimeOfDay(clock zones.Clock, earliestCycle int, text string) (int, error) {
	hour, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return scenarios.ParseTime(text)
	case hour == 0 || hour > 12:
		return scenarios.ParseTime(text + ":00")
	}
	am := hour % 12 * 60
	pm := am + 12*60
	if clock.HasStart && clock.CycleAt(pm, earliestCycle) < clock.CycleAt(am, earliestCycle) {
		return pm, nil
	}
	return am, nil
}
