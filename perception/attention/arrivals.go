package attention

import "slices"

// leastArea is the cells of the smallest thing: about a sixteenth of the view across.
const leastArea = 12

// leastSlidArea is the same while the camera moves, and perspective leaves scraps of furniture unexplained.
const leastSlidArea = 40

// piece is a connected set of cells.
type piece struct {
	cells mask
	area  int
}

// keepLargest inserts a piece into a list that is sorted by falling area and never outgrows its capacity.
func keepLargest(list []piece, cells *mask) []piece {
	area, at := cells.area(), len(list)
	for at > 0 && list[at-1].area < area {
		at--
	}
	if area < leastArea || at == cap(list) {
		return list
	}
	list = list[:min(len(list)+1, cap(list))]
	copy(list[at+1:], list[at:])
	list[at] = piece{*cells, area}
	return list
}

// comparison is how a view differs from a room.
type comparison struct {
	changed, occupied mask // the second is the arrivals with a margin
	arrivals          [mostArrivals]piece
	count             int
}

// compare finds the arrivals of at least some area among the changed cells.
func (r *room) compare(c *comparison, v *view, changed mask, least int) {
	c.changed = changed
	c.count = len(r.arrivals(c.arrivals[:0], v, &c.changed, least))
	c.occupy()
}

func (c *comparison) occupy() {
	c.occupied = mask{}
	for i := range c.count {
		c.occupied = c.occupied.or(c.arrivals[i].cells.grown())
	}
}

// dismiss takes the arrivals that are only furniture out of the comparison.
func (c *comparison) dismiss(furniture func(*mask) bool) {
	for i := c.count - 1; i >= 0; i-- {
		if cells := &c.arrivals[i].cells; furniture(cells) {
			c.changed = c.changed.without(cells.grown())
			c.count = len(slices.Delete(c.arrivals[:c.count], i, i+1))
		}
	}
	c.occupy()
}

// fits reports whether a view is the room with little else than things in it.
func (r *room) fits(v *view, c *comparison) bool {
	unexplained := c.changed.without(c.occupied)
	return 3*c.occupied.area() < len(v.cells) && 20*unexplained.area() < len(v.cells) &&
		unexplained.opened().area() < leastSlidArea && !r.turnedFrom(v, c)
}

// alive tells a face that has come or is moving from a portrait on the wall, even a partly hidden one.
func (c *comparison) alive(face mask) bool {
	stirring := face.and(c.changed)
	return 2*stirring.area() > face.area() || 12*stirring.without(c.occupied).area() > face.area()
}

// arrivals appends the largest things that stand in front of the room, and takes the furniture that has
// been uncovered out of the changed cells.
func (r *room) arrivals(list []piece, v *view, changed *mask, least int) []piece {
	if changed.area() < least {
		return list
	}
	tinted, shaded := r.classify(v, changed)
	// Without colour to go by, whole bands of a thing can match the room, so wider gaps are bridged.
	rest := changed.closed(1).or(changed.without(tinted).opened().closed(2)).opened()
	var cells mask
	for rest.takePiece(&cells) {
		if 3*cells.and(tinted).area() > cells.area() {
			cells = cells.without(shaded).closed(1).opened() // a coloured thing can be told from its shadow
		}
		if cells = cells.filled(); cells.area() < least {
			continue
		}
		// A stark thing in the place that it once had has been put back, not uncovered.
		if outline := r.outline(v, &cells); outline.stark() || !r.uncover(v, &cells, changed) && outline.clear() {
			list = keepLargest(list, &cells)
		}
	}
	return list
}

// classify picks out the changed cells that have another colour, and those that might lie in shadow.
func (r *room) classify(v *view, changed *mask) (tinted, shaded mask) {
	const otherTint, sameTint = 16, 6
	for x, y := range changed.cells() {
		now, before := v.cells[v.index(x, y)], r.cells[v.index(x, y)]
		a, b := tintOf(now), tintOf(before)
		switch apart := max(abs(int(a.blue)-int(b.blue)), abs(int(a.red)-int(b.red))); {
		case apart > otherTint:
			tinted[y] |= 1 << x
		case apart <= sameTint && a.level < b.level && 3*int(a.level) > int(b.level):
			shaded[y] |= 1 << x
		}
	}
	return tinted, shaded
}
