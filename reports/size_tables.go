package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"zonebalance/experiments"
	"zonebalance/internal/textutil/numeral"
)

// NamedFleet is a fleet of a sizing with its label.
type NamedFleet struct {
	Name string
	*experiments.FleetResult
}

// ListFleets returns the fleets that were simulated, the subject first and the scenario's own last.
func (s *Sizing) ListFleets() []NamedFleet {
	present := NamedFleet{"Present", s.Present}
	if s.Roster == nil {
		return []NamedFleet{{"Tried", s.Rejected}, present}
	}
	return []NamedFleet{{"Roster", s.Roster}, {"Flat", s.Flat}, present}
}

// BuildFleetTable returns each fleet's figures for the whole run, and those of its worst hour.
func (s *Sizing) BuildFleetTable() FigureTable {
	table := FigureTable{Titles: []string{"Fleet"}}
	for _, label := range []string{
		"Driver-hours", "Most drivers", "Hours on target", "Served", "Served, worst hour", "P90 wait, min", "P90 wait, worst hour", "Utilization", "Earnings an hour",
	} {
		table.Rows = append(table.Rows, []string{label})
	}
	for _, fleet := range s.ListFleets() {
		worstServed, worstWait := math.NaN(), math.NaN()
		for _, hour := range fleet.Hours {
			if math.IsNaN(worstServed) || hour.ServedPercent < worstServed {
				worstServed = hour.ServedPercent
			}
			if math.IsNaN(worstWait) || hour.P90WaitMinutes > worstWait {
				worstWait = hour.P90WaitMinutes
			}
		}
		table.Titles = append(table.Titles, fleet.Name)
		for row, cell := range []string{
			formatCount(getOnlineHours(fleet.FleetResult)), numeral.Whole(slices.Max(fleet.Drivers)),
			numeral.Whole(len(s.Hours)-fleet.CountMissedHours()) + " of " + numeral.Whole(len(s.Hours)),
			formatPercent(fleet.Means[experiments.ServedPercent].Mean), formatPercent(worstServed),
			formatWait(fleet.Means[experiments.P90Wait].Mean), formatWait(worstWait),
			formatPercent(fleet.Means[experiments.Utilization].Mean), s.Design.Scenario.City.Currency.GetSymbol() + numeral.Decimal(fleet.Means[experiments.EarningsPerHour].Mean, 2),
		} {
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return table
}

func formatWait(minutes float64) string {
	if math.IsNaN(minutes) {
		return UnknownValue
	}
	return numeral.Decimal(minutes, 1)
}

// GetMeanCount returns the mean per run of a count that is summed over the runs.
func (s *Sizing) GetMeanCount(total int) float64 { return float64(total) / float64(s.Replications) }

// formatMeanCount keeps a decimal below 10, where rounding would hide a rare event.
func (s *Sizing) formatMeanCount(total int) string {
	mean := s.GetMeanCount(total)
	if mean < 10 && total > 0 {
		return numeral.Decimal(mean, 1)
	}
	return formatCount(mean)
}

// BuildHourTable returns the subject's drivers and service in each hour, beside the present drivers.
func (s *Sizing) BuildHourTable() FigureTable {
	table := FigureTable{Titles: []string{"From", "Requests", "Drivers", "Present", "Served", "P90 wait", "Runs on target"}}
	subject := s.GetSubject()
	for index, hour := range subject.Hours {
		table.Rows = append(table.Rows, []string{
			s.FormatHourStart(index), s.formatMeanCount(hour.Requests), numeral.Whole(subject.Drivers[index]), numeral.Whole(s.Present.Drivers[index]),
			formatPercent(hour.ServedPercent), formatWait(hour.P90WaitMinutes), formatCount(100*s.GetMeanCount(hour.PassingRunCount)) + "%",
		})
	}
	return table
}

// ZoneDrivers is a number of drivers in a named zone.
type ZoneDrivers struct {
	Zone    string `json:"zone"`
	Drivers int    `json:"drivers"`
}

// ListAddedDrivers returns the zones in which the roster's drivers come online in an hour, most first.
// Those of hour 0 are the starting drivers.
func (s *Sizing) ListAddedDrivers(hour int) []ZoneDrivers {
	added := []ZoneDrivers{}
	for zone, driverCount := range s.AddedDrivers[hour] {
		if driverCount > 0 {
			added = append(added, ZoneDrivers{s.Design.Scenario.City.Zones[zone].Name, driverCount})
		}
	}
	slices.SortStableFunc(added, func(a, b ZoneDrivers) int { return cmp.Compare(b.Drivers, a.Drivers) })
	return added
}

// ListShiftStarts has an entry for each hour in which drivers come online, naming up to zoneLimit zones.
func (s *Sizing) ListShiftStarts(zoneLimit int) []Fact {
	var facts []Fact
	for hour := range s.AddedDrivers {
		var parts []string
		total := 0
		for _, added := range s.ListAddedDrivers(hour) {
			parts = append(parts, numeral.Whole(added.Drivers)+" in "+formatZoneName(added.Zone))
			total += added.Drivers
		}
		if total > 0 {
			facts = append(facts, Fact{s.FormatHourStart(hour), numeral.Count(total, "driver") + ": " + joinWithLimit(parts, zoneLimit, "zone")})
		}
	}
	return facts
}

// formatZoneName marks a numeric name as a zone's, since it stands among counts.
func formatZoneName(name string) string {
	if strings.Trim(name, "0123456789") == "" {
		return "zone " + name
	}
	return name
}

// BuildStartTable returns the zones in which the roster's drivers come online, most starting drivers first.
func (s *Sizing) BuildStartTable() FigureTable {
	table := FigureTable{Titles: []string{"Zone", "At the start", "Added later", "Present start"}}
	starting := s.Roster.StartingDrivers
	order, later := make([]int, len(starting)), make([]int, len(starting))
	for zone := range order {
		order[zone] = zone
		for _, added := range s.AddedDrivers[1:] {
			later[zone] += added[zone]
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(starting[b]-starting[a], later[b]-later[a]) })
	for _, zone := range order {
		present := s.Present.StartingDrivers[zone]
		if starting[zone]+later[zone]+present > 0 {
			table.Rows = append(table.Rows, []string{s.Design.Scenario.City.Zones[zone].Name, numeral.Whole(starting[zone]), numeral.Whole(later[zone]), numeral.Whole(present)})
		}
	}
	return table
}

// FailingZone is a zone's riders in the hours that the rejected fleet misses, summed over the runs.
type FailingZone struct {
	Index int
	experiments.RiderCounts
}

// countFailures counts the lost riders if any hour misses the served target, and the late ones if any misses the wait.
func (s *Sizing) countFailures(counts experiments.RiderCounts) int {
	failureCount := 0
	if slices.ContainsFunc(s.Rejected.Hours, func(hour experiments.HourResult) bool { return hour.MissesServed }) {
		failureCount += counts.CountLost()
	}
	if slices.ContainsFunc(s.Rejected.Hours, func(hour experiments.HourResult) bool { return hour.MissesWait }) {
		failureCount += counts.Late
	}
	return failureCount
}

// ListFailingZones returns the zones that make the rejected fleet miss the target, worst first, or nil if there is a roster.
func (s *Sizing) ListFailingZones() []FailingZone {
	if s.Rejected == nil {
		return nil
	}
	failing := make([]FailingZone, len(s.Design.Scenario.City.Zones))
	for zone := range failing {
		failing[zone].Index = zone
		for index := range s.Rejected.Hours {
			hour := &s.Rejected.Hours[index]
			if !hour.MeetsTarget() {
				failing[zone].Add(hour.Zones[zone])
			}
		}
	}
	failing = slices.DeleteFunc(failing, func(zone FailingZone) bool { return s.countFailures(zone.RiderCounts) == 0 })
	slices.SortStableFunc(failing, func(a, b FailingZone) int { return s.countFailures(b.RiderCounts) - s.countFailures(a.RiderCounts) })
	return failing
}

// BuildFailingZoneTable returns the riders of [Sizing.ListFailingZones], per run.
func (s *Sizing) BuildFailingZoneTable() FigureTable {
	table := FigureTable{Titles: []string{"Zone", "Requests", "Lost", "Priced out", "Waited too long"}}
	for _, failing := range s.ListFailingZones() {
		zone := &s.Design.Scenario.City.Zones[failing.Index]
		name := []string{zone.Name}
		if zone.Open {
			name = append(name, "(snapshot)")
		}
		table.Rows = append(table.Rows, []string{
			strings.Join(name, " "), s.formatMeanCount(failing.Requests), s.formatMeanCount(failing.CountLost()), s.formatMeanCount(failing.PricedOut), s.formatMeanCount(failing.Late),
		})
	}
	return table
}
