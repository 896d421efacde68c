package scenarios

import (
	"cmp"
	"fmt"

	"zonebalance/internal/textutil/numeral"
	"zonebalance/zones"
)

// LoadWithForecast is [Load] for a scenario whose strategies expect the demand and conditions of
// another, forecastRef. An empty forecastRef means no forecast. The notices name the parts of
// the two that did not match, and the zones and lookup rows left without a group or a zone.
//
// The overrides apply to ref. Those of demand_scale and fleet_scale also change the forecast's
// setting by the same factor.
func LoadWithForecast(ref, forecastRef string, overrides ...Override) (scenario *Scenario, notices []string, err error) {
	actual, err := readDraft(ref)
	if err != nil {
		return nil, nil, err
	}
	original := actual.settings
	if err := actual.addOverrides(overrides); err != nil {
		return nil, nil, err
	}
	scenario, err = actual.build()
	if err != nil || forecastRef == "" {
		return scenario, actual.notices, err
	}

	believed, err := readDraft(forecastRef)
	if err != nil {
		return nil, nil, err
	}
	believed.settings.DemandScale = rescaleSetting(believed.settings.DemandScale, original.DemandScale, actual.settings.DemandScale)
	believed.settings.FleetScale = rescaleSetting(believed.settings.FleetScale, original.FleetScale, actual.settings.FleetScale)
	forecast, err := believed.build()
	if err != nil {
		return nil, nil, err
	}
	notices, err = setForecast(scenario.City, forecast)
	if err != nil {
		return nil, nil, believed.top.wrap(err)
	}
	return scenario, append(actual.notices, notices...), nil
}

// WithoutForecast returns a copy of s whose strategies expect its own demand and conditions.
func (s *Scenario) WithoutForecast() *Scenario {
	scenario := *s
	scenario.City = s.City.With(nil)
	scenario.City.Forecast = nil
	return &scenario
}

// rescaleSetting returns value × overridden ÷ original, or overridden if it replaces an original of 0.
func rescaleSetting(value, original, overridden float64) float64 {
	switch original {
	case overridden:
		return value
	case 0, value:
		return overridden
	}
	return value * overridden / original
}

// setForecast sets city.Forecast to forecast, in the city's zone indexes and cycles.
func setForecast(city *zones.City, forecast *Scenario) (notices []string, err error) {
	if forecast.City.Currency != city.Currency {
		return nil, problem("", "the forecast's currency (%s) differs from the scenario's (%s); strategies would misread its fares", forecast.City.Currency, city.Currency)
	}
	a := alignment{actual: city, believed: forecast.City}
	notices, err = a.matchZones()
	if err != nil {
		return nil, err
	}
	if err := a.matchClocks(); err != nil {
		return nil, err
	}
	if len(forecast.Notes) > 0 {
		notices = append(notices, fmt.Sprintf("ignored the forecast's %s; only its conditions are expected", numeral.Count(len(forecast.Notes), "note")))
	}
	city.Forecast = &zones.Forecast{Name: forecast.Name, Digest: forecast.Digest(), Zones: make([]zones.ExpectedDemand, len(city.Zones))}
	for believedIndex, actualIndex := range a.zoneIndexes {
		if actualIndex != unmatchedZone {
			city.Forecast.Zones[actualIndex] = a.convertDemand(believedIndex)
		}
	}
	for _, condition := range forecast.City.Conditions {
		converted, applies := a.convertCondition(condition)
		if applies {
			city.Forecast.Conditions = append(city.Forecast.Conditions, converted)
		}
	}
	return notices, city.Validate()
}

const unmatchedZone = -1

// alignment maps the zones and cycles of a believed city to those of the actual one.
type alignment struct {
	actual, believed *zones.City
	// zoneIndexes has the actual index of each believed zone, or unmatchedZone.
	zoneIndexes []int
	// offsetMinutes is the time from the believed city's start to the actual one's.
	offsetMinutes int
}

// matchZones sets a.zoneIndexes by name. At least half of the actual zones must be matched.
func (a *alignment) matchZones() (notices []string, err error) {
	names, isMatched := newDirectory(a.actual.Names()), make([]bool, len(a.actual.Zones))
	var extra, missing []string
	for _, zone := range a.believed.Zones {
		index, found := names.lookup(zone.Name)
		switch {
		case !found || isMatched[index]:
			index, extra = unmatchedZone, append(extra, zone.Name)
		case zone.Open != a.actual.Zones[index].Open:
			return nil, problem("", "zone %s is %s in the forecast but %s in the scenario; it must be of one kind in both",
				quote(zone.Name), describeZoneKind(&zone), describeZoneKind(&a.actual.Zones[index]))
		default:
			isMatched[index] = true
		}
		a.zoneIndexes = append(a.zoneIndexes, index)
	}
	for index, zone := range a.actual.Zones {
		if !isMatched[index] {
			missing = append(missing, zone.Name)
		}
	}
	if 2*len(missing) > len(a.actual.Zones) {
		return nil, problem("", "the forecast lacks %d of the scenario's %s (%s); zones match by name, and at least half must match",
			len(missing), numeral.Count(len(a.actual.Zones), "zone"), quoteLeading(missing))
	}
	if len(missing) > 0 {
		notices = append(notices, fmt.Sprintf("no requests are expected in %s that the forecast lacks: %s", numeral.Count(len(missing), "zone"), quoteLeading(missing)))
	}
	if len(extra) > 0 {
		notices = append(notices, fmt.Sprintf("dropped %s of the forecast that the scenario lacks, and the trips there: %s", numeral.Count(len(extra), "zone"), quoteLeading(extra)))
	}
	return notices, nil
}

func describeZoneKind(zone *zones.Zone) string {
	if zone.Open {
		return "a snapshot"
	}
	return "closed"
}

// matchClocks sets a.offsetMinutes, and checks that the believed city covers the actual one's run.
func (a *alignment) matchClocks() error {
	if a.actual.Clock.HasStart && a.believed.Clock.HasStart {
		a.offsetMinutes = (a.actual.Clock.Start - a.believed.Clock.Start + minutesPerDay) % minutesPerDay
	}
	if a.offsetMinutes+getRunMinutes(a.actual) <= getRunMinutes(a.believed) {
		return nil
	}
	return problem("", "the forecast (%s) does not cover the run (%s)", describeRunSpan(a.believed), describeRunSpan(a.actual))
}

func getRunMinutes(city *zones.City) int { return city.Cycles * city.Clock.CycleMinutes }

func describeRunSpan(city *zones.City) string {
	text := fmt.Sprintf("%d min", getRunMinutes(city))
	if city.Clock.HasStart {
		text += fmt.Sprintf(", from %s to %s", city.Clock.Time(1), city.Clock.Time(city.Cycles+1))
	}
	return text
}

// getMinute returns the minutes from the actual start to the beginning of a believed cycle.
func (a *alignment) getMinute(believedCycle int) int {
	return (believedCycle-1)*a.believed.Clock.CycleMinutes - a.offsetMinutes
}

// getCycle returns the actual cycle that contains a minute, or 1 for a negative minute.
func (a *alignment) getCycle(minute int) int { return max(minute, 0)/a.actual.Clock.CycleMinutes + 1 }

// convertDemand returns a believed zone's demand in the actual city's zones and cycles.
func (a *alignment) convertDemand(believedIndex int) zones.ExpectedDemand {
	zone, settings := &a.believed.Zones[believedIndex], &a.believed.Settings
	demand := zones.ExpectedDemand{Fare: cmp.Or(zone.Fare, settings.Fare), TripMinutes: cmp.Or(zone.TripMinutes, settings.TripMinutes)}
	periods := zone.ListPeriods()
	for i := range periods {
		periods[i] = a.convertRoutes(periods[i])
	}
	localRoute := zones.Route{To: a.zoneIndexes[believedIndex], Weight: 1, Fare: demand.Fare, Minutes: demand.TripMinutes}
	demand.Demand = a.resamplePeriods(periods, zone.Open, localRoute)
	return demand
}
