package trips

// bins counts a zone's trips by time. It lists them while they are few, so that many
// quiet zones in a long window cost no more than their trips.
type bins struct {
	few    []int32  // the bin of each trip
	counts []uint32 // by bin, in place of few
}

func (b *bins) empty() bool { return b.few == nil && b.counts == nil }

// add counts a trip in one of so many bins.
func (b *bins) add(bin, size int) {
	if b.counts != nil {
		b.counts[bin]++
	} else if b.few = append(b.few, int32(bin)); len(b.few) > size/8 {
		b.few, b.counts = nil, b.all(size)
	}
}

// all returns the count of each bin.
func (b *bins) all(size int) []uint32 {
	if b.counts != nil {
		return b.counts
	}
	counts := make([]uint32, size)
	for _, bin := range b.few {
		counts[bin]++
	}
	return counts
}
