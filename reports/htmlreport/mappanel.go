package htmlreport

import (
	"fmt"
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"zonebalance/internal/textutil/numeral"
)

// A panel's lengths are in the units of its viewBox, which are about pixels.
const (
	panelWidth, panelHeight = 440, 460
	maxCircleRadius         = 20
	maxArrowCount           = 12
	maxLabelCount           = 10
	labelCharWidth          = 6
	labelHeight             = 14
)

// mapPanel is one viewport on a map.
type mapPanel struct {
	Title string
	// Top and Height are those of the viewBox.
	Top, Height int
	// OutlineTransform converts the coordinates of the map's outline paths to the panel's.
	OutlineTransform string
	Shapes           []mapShape
	Radius           int
	// Flows has the arrows of each time step.
	Flows  []mapFlows
	Labels []mapLabel
	// ScaleLength is the length of a bar that represents ScaleText, or "" in a schematic.
	ScaleLength, ScaleText string
	// Detail is the viewport of the other panel, if this one is the overview.
	Detail *image.Rectangle

	center orb.Point
	scale  float64
}

// mapShape is a zone in a panel: an outline, or else a circle at Point.
type mapShape struct {
	image.Point
	Index      int
	HasOutline bool
	*zoneStyle
}

type mapFlows struct{ Dispatches, Moves []mapArrow }

type mapArrow struct{ Path, Width, Title string }

// mapLabel is text centered on Point. If HasLeader is set, a line joins it to Anchor.
type mapLabel struct {
	image.Point
	Text      string
	Anchor    image.Point
	HasLeader bool
	// IsInside is set if the text is inside its zone's circle.
	IsInside bool
}

// newMapPanel fits bound into a panel, and adds the zones of m that are visible in it.
func newMapPanel(m *cityMap, title string, bound orb.Bound) *mapPanel {
	margin := 34.0
	if len(m.Outlines) > 0 {
		margin = 16
	}
	p := &mapPanel{Title: title, Height: panelHeight, center: bound.Center()}
	p.scale = min((panelWidth-2*margin)/(bound.Max[0]-bound.Min[0]), (panelHeight-2*margin)/(bound.Max[1]-bound.Min[1]))
	origin := p.projectPoint(orb.Point{})
	p.OutlineTransform = fmt.Sprintf("translate(%d %d) scale(%.5f)", origin.X, origin.Y, p.scale*m.outlineUnit)
	if !m.IsSchematic {
		km := roundUp(panelWidth / 10 / p.scale)
		p.ScaleLength, p.ScaleText = coordinate(km*p.scale), compact(km)+" km"
	}
	var visible []mapZone
	for _, zone := range m.zones {
		if zone.bound.Intersects(p.getViewport()) {
			visible = append(visible, zone)
			p.Shapes = append(p.Shapes, mapShape{p.projectPoint(zone.center), zone.index, len(zone.rings) > 0, &m.styles[zone.index]})
		}
	}
	slices.Reverse(p.Shapes) // Zones of most weight are painted last.
	p.Radius = int(min(max(0.46*p.scale*measureSpacing(visible), 4), maxCircleRadius))
	return p
}

// cropHeight removes the empty space above and below bound, but for a margin for labels.
func (p *mapPanel) cropHeight(bound orb.Bound) {
	const margin = 70
	p.Top = max(p.projectPoint(bound.Min).Y-margin, 0)
	p.Height = panelHeight - 2*p.Top
}

func (p *mapPanel) projectPoint(point orb.Point) image.Point {
	return image.Pt(int(math.Round(panelWidth/2+(point[0]-p.center[0])*p.scale)), int(math.Round(panelHeight/2+(point[1]-p.center[1])*p.scale)))
}

func (p *mapPanel) getViewport() orb.Bound {
	halfWidth, halfHeight := panelWidth/2/p.scale, panelHeight/2/p.scale
	return orb.Bound{Min: orb.Point{p.center[0] - halfWidth, p.center[1] - halfHeight}, Max: orb.Point{p.center[0] + halfWidth, p.center[1] + halfHeight}}
}

// measureSpacing returns the lower quartile of the distance from a zone to its nearest neighbour.
func measureSpacing(mapZones []mapZone) float64 {
	spacings := make([]float64, len(mapZones))
	for i, zone := range mapZones {
		spacings[i] = math.Inf(1)
		for _, other := range mapZones {
			if other.center != zone.center {
				spacings[i] = min(spacings[i], planar.Distance(zone.center, other.center))
			}
		}
	}
	slices.Sort(spacings)
	return spacings[len(spacings)/4]
}

// addFlows appends one time step's arrows. Moves are painted over dispatches, and both share one scale of widths.
func (p *mapPanel) addFlows(zonesByIndex map[int]*mapZone, flows driverFlows) {
	maxCount := 1
	for _, counts := range []map[route]int{flows.dispatches, flows.moves} {
		for _, count := range counts {
			maxCount = max(maxCount, count)
		}
	}
	dispatches := p.listArrows(zonesByIndex, flows.dispatches, maxCount, "dispatched")
	p.Flows = append(p.Flows, mapFlows{dispatches, p.listArrows(zonesByIndex, flows.moves, maxCount, "asked")})
}

// listArrows returns the largest routes of counts that end in the viewport, but not in that of the detail panel.
func (p *mapPanel) listArrows(zonesByIndex map[int]*mapZone, counts map[route]int, maxCount int, verb string) (arrows []mapArrow) {
	const minArrowLength = 14
	for _, r := range sortRoutes(counts) {
		from, to := zonesByIndex[r.from], zonesByIndex[r.to]
		if from == nil || to == nil || counts[r] == 0 || !p.getViewport().Contains(to.center) {
			continue
		}
		isInDetail := p.Detail != nil && p.projectPoint(to.center).In(*p.Detail)
		if isInDetail || planar.Distance(from.center, to.center)*p.scale < minArrowLength {
			continue
		}
		arrows = append(arrows, mapArrow{
			Path: p.formatArrowPath(from, to), Width: coordinate(1.2 + 2.4*float64(counts[r])/float64(maxCount)),
			Title: fmt.Sprintf("%s to %s: %s %s", from.name, to.name, numeral.Count(counts[r], "driver"), verb),
		})
		if len(arrows) == maxArrowCount {
			break
		}
	}
	return arrows
}

// getClearance returns the distance from zone's center that arrows and labels keep clear.
func (p *mapPanel) getClearance(zone *mapZone) int {
	if len(zone.rings) > 0 {
		return 0
	}
	return p.Radius
}

// formatArrowPath returns a quadratic curve that bends to one side, which separates opposite directions.
func (p *mapPanel) formatArrowPath(from, to *mapZone) string {
	const minHeadGap = 9 // separates the heads of arrows that end in one zone
	start, end := p.projectPoint(from.center), p.projectPoint(to.center)
	delta := end.Sub(start)
	control := start.Add(delta.Div(2)).Add(image.Pt(-delta.Y, delta.X).Div(6))
	trimEndpoint := func(endpoint image.Point, clearance int) image.Point {
		offset := control.Sub(endpoint)
		length := max(int(math.Hypot(float64(offset.X), float64(offset.Y))), 1)
		return endpoint.Add(offset.Mul(min(clearance, length-2)).Div(length))
	}
	start, end = trimEndpoint(start, p.getClearance(from)/2), trimEndpoint(end, max(p.getClearance(to)+2, minHeadGap))
	return fmt.Sprintf("M%d %dQ%d %d %d %d", start.X, start.Y, control.X, control.Y, end.X, end.Y)
}

// addLabels labels every circle that its name fits in, and then the first other candidates for which there is space.
func (p *mapPanel) addLabels(candidates []mapZone) {
	var occupied []image.Rectangle
	var pending []mapZone
	for _, zone := range candidates {
		if !p.getViewport().Contains(zone.center) {
			continue
		}
		anchor, clearance := p.projectPoint(zone.center), p.getClearance(&zone)
		box := image.Rectangle{Min: anchor, Max: anchor}.Inset(-max(clearance, 7))
		switch {
		case utf8.RuneCountInString(zone.name)*labelCharWidth+6 <= 2*clearance:
			p.Labels = append(p.Labels, mapLabel{Point: anchor, Text: zone.name, IsInside: true})
			occupied = append(occupied, box)
		case len(pending) < maxLabelCount && zone.weight > 0 || len(candidates) <= 2*maxLabelCount:
			pending = append(pending, zone)
			occupied = append(occupied, box)
		}
	}
	for _, zone := range pending {
		label, box := p.positionLabel(&zone, occupied)
		if !box.Empty() {
			p.Labels, occupied = append(p.Labels, label), append(occupied, box)
		}
	}
}

// positionLabel returns the first position that is inside the panel and overlaps none of occupied, or an empty box.
func (p *mapPanel) positionLabel(zone *mapZone, occupied []image.Rectangle) (mapLabel, image.Rectangle) {
	const maxRuneCount = 32
	text := []rune(zone.name)
	if len(text) > maxRuneCount { // The end of a name often distinguishes it, as in "North" and "South".
		text = slices.Concat(text[:maxRuneCount/2], []rune("…"), text[len(text)-maxRuneCount/2+1:])
	}
	anchor, half := p.projectPoint(zone.center), image.Pt(len(text)*labelCharWidth/2+4, labelHeight/2)
	gaps := []int{p.Radius + 1, p.Radius + 25}
	if len(zone.rings) > 0 {
		gaps = []int{44, 70, 24, 8} // Distant labels leave the shading and arrows visible.
	}
	// In a zone that is about as wide as its name, a distant label would seem to name a neighbor.
	isWide := len(zone.rings) > 0 && p.projectPoint(zone.bound.Max).X-p.projectPoint(zone.bound.Min).X >= 3*half.X/2
	if isWide {
		gaps = []int{8, 24, 44}
	}
	for _, gap := range gaps {
		side := 1
		if anchor.X < panelWidth/2 {
			side = -1
		}
		dx, dy := side*(gap+half.X), gap+half.Y
		offsets := []image.Point{{dx, 0}, {dx, -labelHeight}, {dx, labelHeight}, {-dx, 0}, {0, dy}, {0, -dy}}
		if len(zone.rings) == 0 || isWide {
			slices.Reverse(offsets)
		}
		for _, offset := range offsets {
			center := anchor.Add(offset)
			if offset.X == 0 {
				center.X = min(max(center.X, half.X), panelWidth-half.X)
			}
			box := image.Rectangle{Min: center.Sub(half), Max: center.Add(half)}
			if box.In(image.Rect(0, p.Top, panelWidth, p.Top+p.Height)) && !slices.ContainsFunc(occupied, box.Overlaps) {
				return mapLabel{Point: center, Text: string(text), Anchor: anchor, HasLeader: gap != p.Radius+1 || len(zone.rings) > 0}, box
			}
		}
	}
	return mapLabel{}, image.Rectangle{}
}

// FormatBackground returns a horizontal path that, stroked with round caps, covers the label's text.
func (l mapLabel) FormatBackground() string {
	halfWidth := (utf8.RuneCountInString(l.Text) - 1) * labelCharWidth / 2
	return fmt.Sprintf("M%d %dh%d", l.X-halfWidth, l.Y, 2*halfWidth)
}

// FormatLeader returns the path from the label's anchor to the nearest point of its text.
func (l mapLabel) FormatLeader() string {
	halfWidth := utf8.RuneCountInString(l.Text)*labelCharWidth/2 + 1
	x := min(max(l.Anchor.X, l.X-halfWidth), l.X+halfWidth)
	y := min(max(l.Anchor.Y, l.Y-labelHeight/3), l.Y+labelHeight/3)
	return fmt.Sprintf("M%d %dL%d %d", l.Anchor.X, l.Anchor.Y, x, y)
}
