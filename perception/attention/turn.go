package attention

import "math/bits"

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
