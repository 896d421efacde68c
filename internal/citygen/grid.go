package citygen

import (
	"iter"
	"math"
	"math/rand/v2"
	"strconv"

	"zonebalance/zones"
)

// grid lays zones out in rows, each a little off its place.
type grid struct {
	sites   []site
	columns int
	spacing float64
}

type site struct {
	x, y float64 // km from the corner
	// busy scales the zone's demand, and has a mean near 1.
	busy float64
	// central runs from -1 at the edge of a district to 1 in its middle.
	central float64
}

func newGrid(rng *rand.Rand, size int, spacing float64) *grid {
	const district = 16 // the most columns that share a centre
	g := &grid{sites: make([]site, size), columns: int(math.Ceil(math.Sqrt(float64(size)))), spacing: spacing}
	span := float64(min(g.columns, district))
	wave := func(place float64) float64 { return -math.Cos(2 * math.Pi * (place + 0.5) / span) }
	for i := range g.sites {
		x, y := float64(i%g.columns)+between(rng, -0.3, 0.3), float64(i/g.columns)+between(rng, -0.3, 0.3)
		central := (wave(x) + wave(y)) / 2
		g.sites[i] = site{x: x * spacing, y: y * spacing, central: central, busy: (1 + central/2) * between(rng, 0.4, 1.6)}
	}
	return g
}

// near yields the zones within so many rows and columns of one, itself included.
func (g *grid) near(zone, reach int) iter.Seq[int] {
	row, column := zone/g.columns, zone%g.columns
	return func(yield func(int) bool) {
		for r := max(row-reach, 0); r <= row+reach; r++ {
			for c := max(column-reach, 0); c <= min(column+reach, g.columns-1); c++ {
				if other := r*g.columns + c; other >= len(g.sites) || !yield(other) {
					return
				}
			}
		}
	}
}

func (g *grid) km(from, to int) float64 {
	return math.Hypot(g.sites[from].x-g.sites[to].x, g.sites[from].y-g.sites[to].y)
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }

// driveMinutes allows for setting off, and for 24 km/h in a straight line.
func driveMinutes(km float64) float64 { return tenths(1.5 + 2.5*km) }

// zone returns a zone's name, place and links. A small city is linked throughout.
func (g *grid) zone(i int) zones.Zone {
	const kmPerDegreeLat, kmPerDegreeLon, smallCity, longestWalkKm = 111.2, 84.3, 25, 1.25
	s := &g.sites[i]
	zone := zones.Zone{
		Name:     "Zone " + strconv.Itoa(i+1),
		Area:     math.Round(g.spacing*g.spacing*100) / 100,
		Position: &zones.Position{Lat: 40.6 + s.y/kmPerDegreeLat, Lon: -74.1 + s.x/kmPerDegreeLon},
	}
	reach := 2
	if len(g.sites) <= smallCity {
		reach = g.columns
	}
	for to := range g.near(i, reach) {
		if to == i {
			continue
		}
		km := g.km(i, to)
		link := zones.Link{To: to, DriveMinutes: driveMinutes(km)}
		if km <= longestWalkKm {
			link.WalkMinutes = tenths(12 * km)
		}
		zone.Links = append(zone.Links, link)
	}
	return zone
}
