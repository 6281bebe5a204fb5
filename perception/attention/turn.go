package attention

import (
	"image"
	"math"
	"math/bits"
)

// Tiles of eight by eight cells vote on whether the camera has turned, if they hold so many cells of evidence.
const tileSide, quorum = 8, 4

// turnedFrom reports whether the changes that are no things mean that the camera has turned: they lie all over the
// view or, in a bare room, on most of the edges that run one way.
func (r *room) turnedFrom(v *view, c *comparison) bool {
	unexplained := c.changed.without(c.occupied)
	if unexplained.area() < leastArea {
		return false
	}
	if 3*tiles(&unexplained)*tileSide*tileSide >= len(v.cells) {
		return true
	}
	for _, edges := range r.edges(v) {
		edges = edges.without(c.occupied)
		shifted := edges.and(unexplained)
		if moved := tiles(&shifted); moved >= 2 && 3*moved >= 2*tiles(&edges) {
			return true
		}
	}
	return false
}

// edges gives the room's upright edges, which a pan would move, and its level ones, which a tilt would.
func (r *room) edges(v *view) (edges [2]mask) {
	tolerance := r.tolerance()
	for y := range v.size.Y - 1 {
		for x := range v.size.X - 1 {
			i := v.index(x, y)
			green := int(r.cells[i][1])
			limit := tolerance + green/16
			edges[0][y] |= uint64(limit-abs(int(r.cells[i+1][1])-green)) >> 63 << x
			edges[1][y] |= uint64(limit-abs(int(r.cells[i+v.size.X][1])-green)) >> 63 << x
		}
	}
	return edges
}

// blank reports whether the room has next to no edges, as when the lens is covered.
func (r *room) blank(v *view) bool {
	edges := r.edges(v)
	return edges[0].or(edges[1]).area() < leastSlidArea
}

// tiles counts those in which a mask has a quorum.
func tiles(m *mask) (count int) {
	for top := 0; top < gridSide; top += tileSide {
		for left := 0; left < gridSide; left += tileSide {
			var tile uint64
			for _, row := range m[top : top+tileSide] {
				tile = tile<<tileSide | uint64(uint8(row>>left))
			}
			if bits.OnesCount64(tile) >= quorum {
				count++
			}
		}
	}
	return count
}

// farthestSlide is the most cells that the view is followed for in one frame: about six degrees.
const farthestSlide = 6

// slide shifts the room by the whole number of cells that best matches the view, and fills the gap from the view.
func (r *room) slide(v *view) {
	var best image.Point
	least := r.mismatch(v, best, math.MaxInt)
	for y := -farthestSlide / 2; y <= farthestSlide/2; y++ {
		for x := -farthestSlide; x <= farthestSlide; x++ {
			if mismatch := r.mismatch(v, image.Pt(x, y), least); mismatch < least {
				best, least = image.Pt(x, y), mismatch
			}
		}
	}
	offset := v.index(best.X, best.Y)
	shift(r.cells, offset)
	shift(r.backing, offset)
	shift(r.covered, offset)
	frame := image.Rectangle{Max: v.size}
	r.adopt(v, v.whole.without(rectangle(frame.Intersect(frame.Add(best)))))
}

func shift[T any](values []T, by int) { copy(values[max(by, 0):], values[max(-by, 0):]) }

// mismatch samples how far the view is from the shifted room, and gives up at a limit.
func (r *room) mismatch(v *view, by image.Point, limit int) (sum int) {
	const stride, outlier = 3, 32 // a cell that differs by more is a thing, however much more
	offset := v.index(by.X, by.Y)
	for y := farthestSlide / 2; y < v.size.Y-farthestSlide/2 && sum < limit; y += stride {
		first, end := v.index(farthestSlide+y/stride%stride, y), v.index(v.size.X-farthestSlide, y)
		for i := first; i < end; i += stride {
			sum += min(abs(int(v.cells[i][1])-int(r.cells[i-offset][1])), outlier)
		}
	}
	return sum
}

// strangers gives the changed cells that no blend of the room's neighbouring cells explains, so
// that the room need only be aligned to within a cell.
func (r *room) strangers(v *view) (strangers mask) {
	changed, tolerance := r.changes(v), r.tolerance()
	for x, y := range changed.cells() {
		now := v.cells[v.index(x, y)]
		left, right := max(x-1, 0), min(x+1, v.size.X-1)
		for channel, level := range now {
			darkest, lightest := uint8(math.MaxUint8), uint8(0)
			for row := max(y-1, 0); row <= min(y+1, v.size.Y-1); row++ {
				a, b, c := r.cells[v.index(left, row)][channel], r.cells[v.index(x, row)][channel], r.cells[v.index(right, row)][channel]
				darkest, lightest = min(darkest, a, b, c), max(lightest, a, b, c)
			}
			if max(int(darkest)-int(level), int(level)-int(lightest)) > tolerance+int(level)/16 {
				strangers[y] |= 1 << x
				break
			}
		}
	}
	return strangers
}

// holdsNearby reports whether the room has a piece of the view, with its rim, in another place. It is then
// furniture that perspective, or a turn too fast to follow, has carried away from the rest.
func (r *room) holdsNearby(v *view, piece *mask) bool {
	const reach = 2 * farthestSlide
	cells := piece.grown().and(v.whole)
	points := cells.sample(new(samples))
	mismatch := func(dx, dy, limit int) (sum int) {
		for _, at := range points {
			x, y := min(max(at.X+dx, 0), v.size.X-1), min(max(at.Y+dy, 0), v.size.Y-1)
			if sum += distance(v.cells[v.index(at.X, at.Y)], r.cells[v.index(x, y)]); sum >= limit {
				break
			}
		}
		return sum
	}
	limit := mismatch(0, 0, math.MaxInt) / 2
	for dy := -reach / 4; dy <= reach/4; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if mismatch(dx, dy, limit) < limit {
				return true
			}
		}
	}
	return false
}
