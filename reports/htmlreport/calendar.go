package htmlreport

import (
	"time"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/zones"
)

// getDayIndex returns the number of midnights between the starts of cycle 1 and of cycle.
func getDayIndex(clock zones.Clock, cycle int) int {
	return (clock.Start + (cycle-1)*clock.CycleMinutes) / minutesPerDay
}

// formatDay returns the date dayIndex days after the clock's, in dateLayout, or "Day N" if the clock has no date.
func formatDay(clock zones.Clock, dayIndex int, dateLayout string) string {
	firstDay, err := time.Parse(time.DateOnly, clock.Date)
	if err != nil {
		return "Day " + numeral.Whole(dayIndex+1)
	}
	return firstDay.AddDate(0, 0, dayIndex).Format(dateLayout)
}

// formatDateRange returns the first day of city's run and, if it differs, the last.
func formatDateRange(city *zones.City) string {
	const dateLayout = "Mon 2 Jan 2006"
	text := formatDay(city.Clock, 0, dateLayout)
	lastDayIndex := getDayIndex(city.Clock, city.Cycles)
	if lastDayIndex > 0 {
		text += " to " + formatDay(city.Clock, lastDayIndex, dateLayout)
	}
	return text
}

// FormatCycleTime returns the time of day at which cycle begins, after its day if the run exceeds 24 hours.
// It is empty if the clock has no start.
func FormatCycleTime(city *zones.City, cycle int) string {
	if !city.Clock.HasStart || city.Cycles*city.Clock.CycleMinutes <= minutesPerDay {
		return city.Clock.Time(cycle)
	}
	return formatDay(city.Clock, getDayIndex(city.Clock, cycle), "Mon 2 Jan") + ", " + city.Clock.Time(cycle)
}

// DescribeCycle returns a cycle's number, after its time if the clock has a start.
func DescribeCycle(city *zones.City, cycle int) string {
	if !city.Clock.HasStart {
		return "Cycle " + numeral.Whole(cycle)
	}
	return FormatCycleTime(city, cycle) + ", cycle " + numeral.Whole(cycle)
}
