package ui

import (
	"html/template"

	"zonebalance/reports/htmlreport"
)

// RenderMap draws the gate's zones and the drivers who would come to them. It is empty for a city of one zone.
func (g *gatePage) RenderMap() (template.HTML, error) {
	return htmlreport.RenderGateMap(g.Run.State, g.Question, g.Open)
}
