package attention

import (
	"image"

	"github.com/limbic/limbic/perception/look"
)

// leastArea is the cells of the smallest thing: about a sixteenth of the view across.
const leastArea = 12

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

// arrivals appends the largest things that stand in front of the room.
func (r *room) arrivals(list []piece, v *view, changed *mask) []piece {
	if changed.area() < leastArea {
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
		if cells = cells.filled(); r.outlined(v, &cells) {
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

// outlined reports whether the cells have a border that the room lacks. The place that a thing has
// left has lost its border, and a patch of light or shade has a soft one.
func (r *room) outlined(v *view, cells *mask) bool {
	tolerance, frame := r.tolerance(), image.Rectangle{Max: v.size}
	var border, gained, lost int
	for _, outwards := range [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		rim := cells.rim(outwards)
		for x, y := range rim.cells() {
			border++
			inner, outer := image.Pt(x, y).Sub(outwards), image.Pt(x, y).Add(outwards)
			if !inner.In(frame) || !outer.In(frame) {
				continue
			}
			in, out := v.index(inner.X, inner.Y), v.index(outer.X, outer.Y)
			now, before := distance(v.cells[in], v.cells[out]), distance(r.cells[in], r.cells[out])
			if now > before+before/4+tolerance {
				gained++
			} else if before > now+now/4+tolerance {
				lost++
			}
		}
	}
	return 3*gained > border && 2*gained > 3*lost
}

// rim gives the cells that have no neighbour one step in a direction.
func (m *mask) rim(step image.Point) (rim mask) {
	for y, row := range m {
		var beyond uint64
		switch {
		case step.X < 0:
			beyond = row << 1
		case step.X > 0:
			beyond = row >> 1
		case uint(y+step.Y) < gridSide:
			beyond = m[y+step.Y]
		}
		rim[y] = row &^ beyond
	}
	return rim
}

// tint is a colour as the shares of blue and red in it, which light hardly changes, and its level.
type tint struct{ blue, red, level uint8 }

func tintOf(c look.Colour) tint {
	const pedestal = 8 // makes dark noise grey
	sum := brightness(c)
	scale := 255 / float32(sum+3*pedestal)
	return tint{uint8(float32(int(c[0])+pedestal) * scale), uint8(float32(int(c[2])+pedestal) * scale), uint8(sum / 3)}
}
