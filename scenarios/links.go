package scenarios

import (
	"slices"

	"zonebalance/zones"
)

// way is one direction between two zones.
type way struct{ from, to int }

func (w way) reverse() way { return way{w.to, w.from} }

// writtenLink is the row given for a way.
type writtenLink struct {
	drive, walk float64
	oneWay      bool
	at          place
}

type network map[way]writtenLink

func (b *builder) readLinks() error {
	links := network{}
	err := b.links.each(func(row *Link, at place) (err error) {
		var w way
		if w.from, err = b.zone("from", row.From); err != nil {
			return err
		}
		if w.to, err = b.zone("to", row.To); err != nil {
			return err
		}
		return links.add(w, row, at)
	})
	if err != nil {
		return err
	}
	for w, link := range links {
		b.connect(w, link)
		if _, given := links[w.reverse()]; !given && !link.oneWay {
			b.connect(w.reverse(), link)
		}
	}
	for i := range b.city.Zones {
		slices.SortFunc(b.city.Zones[i].Links, func(a, b zones.Link) int { return a.To - b.To })
	}
	return nil
}

func (n network) add(w way, row *Link, at place) error {
	earlier, again := n[w]
	switch timed := row.DriveMinutes > 0 || row.WalkMinutes > 0; {
	case w.from == w.to && !timed:
		return nil // the diagonal of a matrix of travel times
	case w.from == w.to:
		return problem("to", "a link must lead to another zone, not back to %s", quote(row.From))
	case !timed:
		return problem("", "a link needs drive_minutes or walk_minutes above 0")
	case again && earlier.at.layer == at.layer:
		return problem("", "%s to %s is already given by %s", quote(row.From), quote(row.To), earlier.at.other())
	case len(n) >= maxRows:
		return tooManyRows("links")
	}
	if back, ok := n[w.reverse()]; ok && back.at.layer < at.layer {
		delete(n, w.reverse())
	}
	n[w] = writtenLink{row.DriveMinutes, row.WalkMinutes, row.OneWay, at}
	return nil
}

func (b *builder) connect(w way, link writtenLink) {
	from := &b.city.Zones[w.from]
	from.Links = append(from.Links, zones.Link{To: w.to, DriveMinutes: link.drive, WalkMinutes: link.walk})
}

func tooManyRows(table string) *Error {
	return problem(table, "written out for the whole run, there are more than the limit of %d rows", maxRows)
}
