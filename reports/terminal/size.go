package terminal

import (
	"zonebalance/reports"
)

// The rows and zones of a sizing that are printed without [Look.All].
const (
	sizingHourLimit      = 48
	sizingZoneLimit      = 10
	sizingShiftZoneLimit = 4
)

// PrintSizing writes the verdict, the fleets, the hours, and where drivers start or why no fleet meets the target.
func (s *Printer) PrintSizing(sizing *reports.Sizing) {
	s.paragraph("", bold, sizing.DescribeVerdict())
	s.paragraph("", plain, sizing.DescribeCheck())
	s.points("Why", sizing.ListCauses())
	s.printFigureTable(sizing.BuildFleetTable())
	s.printLimitedTable("By hour", "hour", sizing.BuildHourTable(), sizingHourLimit)
	if sizing.Roster == nil {
		s.printLimitedTable("Riders per run in the hours that miss the target", "zone", sizing.BuildFailingZoneTable(), sizingZoneLimit)
	} else {
		s.printLimitedTable("Where drivers start", "zone", sizing.BuildStartTable(), sizingZoneLimit)
		s.printShiftStarts(sizing)
	}
	s.readNotes(sizing.Notes)
	s.printMethodFooter("Target", sizing.DescribeMethod(), sizing.ListFacts(), sizing.ListProvenance())
	if sizing.CompareCommand != "" {
		s.Commands("Next", reports.Command{Purpose: "Reproduce the roster's figures", Line: sizing.CompareCommand})
	}
}

func (s *Printer) printShiftStarts(sizing *reports.Sizing) {
	zoneLimit := sizingShiftZoneLimit
	if s.look.All {
		zoneLimit = len(sizing.Roster.StartingDrivers)
	}
	shifts := sizing.ListShiftStarts(zoneLimit)
	if len(shifts) < 2 {
		return
	}
	s.rule(bold, "Where drivers come online, by hour")
	shifts, omittedCount := s.leading(shifts, sizingHourLimit)
	for _, shift := range shifts {
		s.labelled("", shift.Label, plain, shift.Text)
	}
	s.omitted(omittedCount, "hour")
}

// printLimitedTable writes up to rowLimit rows of table under title, and counts the rest as rowNoun.
func (s *Printer) printLimitedTable(title, rowNoun string, table reports.FigureTable, rowLimit int) {
	s.rule(bold, title)
	rows, omittedCount := s.leading(table.Rows, rowLimit)
	s.printFigureTable(reports.FigureTable{Titles: table.Titles, Rows: rows})
	s.omitted(omittedCount, rowNoun)
}
