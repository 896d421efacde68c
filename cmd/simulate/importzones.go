package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"zonebalance/reports/terminal"
	"zonebalance/scenarios"
	"zonebalance/scenarios/sheet"
)

func (a *app) importZonesCommand() *cobra.Command {
	var (
		options sheet.Options
		output  scenarios.ImportTarget
	)
	cmd := &cobra.Command{
		Use:   "zones FILE",
		Short: "Import your own CSV or xlsx sheet of zones, drivers and requests",
		Long: `Import a table with a row for each zone, or for each zone and time. It needs
columns for the zone, its drivers and its requests, and --per to say what they
count:

  --per hour   requests in an hour, and the drivers online, busy or not
  --per cycle  the riders asking and the drivers idle in one cycle

Columns are found by their headers, or named with --column. Their roles are:
` + strings.Join(sheet.Roles(), ", ") + ".",
		Example: `  simulate import zones friday.xlsx --per hour -o friday.yaml
  simulate import zones feed.csv --per cycle --column drivers="Cars free" -o feed.yaml`,
		Args: takes("a CSV or xlsx file"),
		RunE: a.action(func(_ context.Context, args []string) error { return a.importZones(args[0], output, options) }),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar((*string)(&options.Per), "per", "", "what requests are counted over: `hour|cycle` (required)")
	flags.IntVar(&options.CycleMinutes, "cycle-minutes", 0, "`N` minutes in a cycle (default from the table's times, or 5)")
	flags.IntVar(&options.Cycles, "cycles", 0, "`N` cycles to run (default from the table's times, or 12)")
	flags.StringVar(&options.Start, "start", "", "time of day of the first cycle, as `HH:MM`, if the table has none")
	flags.StringToStringVar(&options.Columns, "column", nil, "read a role from a column, as `ROLE=HEADER`; ROLE= leaves it unused")
	flags.Lookup("column").DefValue = "" // pflag would print "(default [])"
	flags.StringVar(&options.Sheet, "sheet", "", "`NAME` of the workbook's sheet")
	flags.StringVar(&options.DateOrder, "date-order", "", "`dmy|mdy`, for dates such as 03/04/2024")
	flags.StringVar((*string)(&options.Clock), "clock", "", "`24|am|pm|decimal`: times are on a 24-hour clock, on a 12-hour clock from am or pm, or in decimal hours")
	flags.StringVar((*string)(&options.Gaps), "gaps", "", "`zero|hold`: with --per hour, a period with no row has no requests, or continues the row before")
	flags.Float64Var(&options.SpeedKmh, "speed", sheet.DefaultSpeedKmh, "`KMH` at which drivers move between zones")
	addTargetFlags(cmd, &output)
	return cmd
}

func (a *app) importZones(source string, target scenarios.ImportTarget, options sheet.Options) error {
	doc, account, err := sheet.Import(source, options)
	if err != nil {
		return err
	}
	return a.writeImported(source, target, doc, account)
}

func drawAccount(s *terminal.Printer, account *sheet.Account) {
	s.PrintParagraph(columnsRead(account))
	for _, assumption := range account.Assumptions {
		s.PrintParagraph(assumption)
	}
}

func columnsRead(account *sheet.Account) string {
	var read []string
	for _, role := range sheet.Roles() {
		if header, ok := account.Columns[role]; ok {
			read = append(read, fmt.Sprintf("%s from %q", role, header))
		}
	}
	text := "Read " + strings.Join(read, ", ") + "."
	if len(account.Ignored) > 0 {
		text += fmt.Sprintf(" Ignored the columns %q; --column gives one a role.", account.Ignored)
	}
	return text
}
