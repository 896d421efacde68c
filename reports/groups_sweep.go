package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"zonebalance/experiments"
)

// maxGroupSweepPoints is the most points that a brief section by group shows.
const maxGroupSweepPoints = 12

// sweepMeasure is a row of a sweep's tables by group.
type sweepMeasure struct {
	label    string
	notation Notation
	// listValues returns the measure in each replication.
	listValues func(*experiments.Result) []float64
	// testCount is the correction of a city-wide metric in Study.Sweep, and 0 for a group's share served.
	testCount int
}

// groupSweep is consecutive points of one scenario that have the same groups.
type groupSweep struct {
	study  *Study
	points []experiments.Point
	// reference is the point from which changes are measured. It need not be one of points.
	reference *experiments.Point
	measures  []sweepMeasure
	// gapIndex is the index in measures of the gap, which profit and any score follow.
	gapIndex int
}

// listGroupSweeps partitions those of the first pointCount points that have groups.
func (st *Study) listGroupSweeps(pointCount int) (sweeps []groupSweep) {
	for points := st.Points[:pointCount]; len(points) > 0; {
		first, count := points[0], 1
		for count < len(points) && points[count].Source == first.Source && slices.Equal(points[count].GroupNames, first.GroupNames) {
			count++
		}
		if len(first.GroupNames) > 0 {
			sweeps = append(sweeps, newGroupSweep(st, points[:count], st.findGroupReference(pointCount-len(points))))
		}
		points = points[count:]
	}
	return sweeps
}

// findGroupReference returns the reference of the point at index, or that point if the reference has other groups.
func (st *Study) findGroupReference(index int) *experiments.Point {
	point := &st.Points[index]
	if st.Sweep == nil {
		return point
	}
	referenceIndex := st.Sweep.Links[index].Reference.Index
	if referenceIndex == experiments.NoIndex || !slices.Equal(st.Points[referenceIndex].GroupNames, point.GroupNames) {
		return point
	}
	return &st.Points[referenceIndex]
}

func newGroupSweep(study *Study, points []experiments.Point, reference *experiments.Point) groupSweep {
	first := points[0].Comparison
	sweep := groupSweep{study: study, points: points, reference: reference}
	for group, name := range first.GroupNames {
		sweep.measures = append(sweep.measures, sweepMeasure{"Served in " + name + ", %", newGroupNotation(first, experiments.GroupServedPercent),
			func(result *experiments.Result) []float64 {
				return result.ListGroupValues(group, experiments.GroupServedPercent)
			}, 0})
	}
	sweep.addMetric("Served in all, %", experiments.ServedPercent)
	sweep.gapIndex = len(sweep.measures)
	sweep.addMetric("Gap, points", experiments.GroupGap)
	sweep.addMetric("Profit", experiments.Profit)
	hasOtherWeights := func(point experiments.Point) bool {
		return DescribeScore(point.Currency, &point.Settings) != DescribeScore(reference.Currency, &reference.Settings)
	}
	if !slices.ContainsFunc(points, hasOtherWeights) {
		sweep.addMetric(experiments.CommonWeightScore.Label(), experiments.CommonWeightScore)
	}
	return sweep
}

func (s *groupSweep) addMetric(label string, metric experiments.Metric) {
	testCount := 1
	if s.study.Sweep != nil && s.study.Sweep.Family.Includes(metric) {
		testCount = max(s.study.Sweep.Family.Size, 1)
	}
	s.measures = append(s.measures, sweepMeasure{label, NewNotation(s.points[0].Comparison, metric), func(result *experiments.Result) (values []float64) {
		source := metric
		if metric == experiments.CommonWeightScore && !result.Samples[0].HasMetric(metric) {
			source = experiments.Score // no zone has its own cost, so the two are equal
		}
		for i := range result.Samples {
			values = append(values, result.Samples[i].Values[source])
		}
		return values
	}, testCount})
}

func (s *groupSweep) listValues(measure int, point *experiments.Point, strategy int) []float64 {
	return s.measures[measure].listValues(&point.Strategies[strategy])
}

// listPoints returns the sweep's points, without the reference unless includeReference is set.
func (s *groupSweep) listPoints(includeReference bool) (points []*experiments.Point) {
	for index := range s.points {
		if includeReference || &s.points[index] != s.reference {
			points = append(points, &s.points[index])
		}
	}
	return points
}

// testChange returns the paired difference of a measure between point and the reference.
func (s *groupSweep) testChange(measure int, point *experiments.Point, strategy, family int) experiments.Difference {
	return experiments.PairDefined(s.listValues(measure, point, strategy), s.listValues(measure, s.reference, strategy), cmp.Or(s.measures[measure].testCount, family))
}

// isConstant reports whether strategy has the same values of every measure at every point.
func (s *groupSweep) isConstant(strategy int) bool {
	for _, point := range s.listPoints(false) {
		for measure := range s.measures {
			if slices.Compare(s.listValues(measure, point, strategy), s.listValues(measure, s.reference, strategy)) != 0 { // unlike Equal, it matches NaNs
				return false
			}
		}
	}
	return true
}

// listVaryingStrategies returns the featured strategies for which isConstant is false.
func (s *groupSweep) listVaryingStrategies(isComplete bool) []int {
	return slices.DeleteFunc(ListFeaturedStrategies(s.points[0].Comparison, isComplete), s.isConstant)
}

// buildTable returns a column for each of points, with the cells of formatCell.
func (s *groupSweep) buildTable(title string, points []*experiments.Point, formatCell func(measure int, point *experiments.Point) string) GroupTable {
	var labels, keys []string
	for _, measure := range s.measures {
		labels = append(labels, measure.label)
	}
	for _, axis := range s.study.Axes {
		keys = append(keys, axis.Key)
	}
	table := newGroupTable(title, strings.Join(keys, ", "), labels)
	for _, point := range points {
		table.addColumn(cmp.Or(strings.Join(point.Values, ", "), point.Source), func(measure int) string { return formatCell(measure, point) })
	}
	return table
}

// describeChange says how the gap, the profit and the score of strategy differ between
// the reference and the last point, or the first point if the reference is the last.
func (s *groupSweep) describeChange(strategy, family int, label string) string {
	target := &s.points[len(s.points)-1]
	if target == s.reference {
		target = &s.points[0]
	}
	targetName := strings.Join(target.Values, ", ")
	if target.Source != s.reference.Source {
		targetName = s.study.Place(target)
	}
	var changes []string
	for offset, measure := range s.measures[s.gapIndex:] {
		subject := []string{"the gap between groups", "profit", "the score at common weights"}[offset]
		difference := s.testChange(s.gapIndex+offset, target, strategy, family)
		size := strings.TrimPrefix(measure.notation.estimate(difference.Estimate), "-")
		if offset == 0 {
			size += " points"
		}
		switch {
		case difference.Verdict == experiments.Identical:
			changes = append(changes, subject+" does not change")
		case difference.Verdict == experiments.Noise && !measure.notation.single:
			changes = append(changes, subject+" shows no clear change ("+measure.notation.formatSigned(difference)+")")
		case difference.Mean < 0:
			changes = append(changes, subject+" falls by "+size)
		default:
			changes = append(changes, subject+" rises by "+size)
		}
	}
	return fmt.Sprintf("Under %s, from %s to %s: %s.", label, s.study.Place(s.reference), targetName, joinWithAnd(changes))
}

// appendTo adds the sweep's findings and tables to section. family is the number of changes tested in all.
func (s *groupSweep) appendTo(section *GroupSection, family int, isComplete bool) {
	labels := ListSweepLabels(s.points)
	for _, strategy := range ListFeaturedStrategies(s.points[0].Comparison, isComplete) {
		title := labels[strategy]
		if s.study.Points[0].Source != s.study.Points[len(s.study.Points)-1].Source {
			title += " in " + s.points[0].Source
		}
		section.Tables = append(section.Tables, s.buildTable(title, s.listPoints(true), func(measure int, point *experiments.Point) string {
			values := s.listValues(measure, point, strategy)
			if !slices.ContainsFunc(values, func(value float64) bool { return !math.IsNaN(value) }) {
				return UnknownValue
			}
			return s.measures[measure].notation.formatBriefMean(experiments.MeanOfDefined(values))
		}))
		if s.isConstant(strategy) {
			continue
		}
		section.Findings = append(section.Findings, s.describeChange(strategy, family, labels[strategy]))
		section.Tables = append(section.Tables, s.buildTable(title+": change from "+s.study.Place(s.reference), s.listPoints(false), func(measure int, point *experiments.Point) string {
			return s.measures[measure].notation.formatChange(s.testChange(measure, point, strategy, family))
		}))
	}
}

func (st *Study) buildSweepGroupSection(isComplete bool) *GroupSection {
	family := 0
	for _, sweep := range st.listGroupSweeps(len(st.Points)) {
		family += len(sweep.listVaryingStrategies(true)) * len(sweep.listPoints(false)) * len(sweep.points[0].GroupNames)
	}
	points := st.Points
	if !isComplete {
		points = points[:min(len(points), maxGroupSweepPoints)]
	}
	section := &GroupSection{Note: "The gap is the highest share served of any group less the lowest, in each replication. " +
		"The score at common weights charges lost_rider_cost in every zone; scores under different weights cannot be compared."}
	for _, sweep := range st.listGroupSweeps(len(points)) {
		sweep.appendTo(section, family, isComplete)
	}
	if len(section.Tables) == 0 {
		return nil
	}
	section.Note += describeGroupTests(points[0].Comparison, family)
	if len(points) < len(st.Points) || !isComplete && len(points[0].Strategies) > maxFeaturedStrategies {
		section.Note += " The .xlsx form has every point and strategy."
	}
	return section
}
