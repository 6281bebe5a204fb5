package attention

import (
	"time"

	"github.com/limbic/limbic/perception/look"
)

// hiddenLimit is how long the room remembers what something now part of it has hidden.
const hiddenLimit = time.Hour

// backing is what a cell showed before its last abrupt change. Without it, furniture would seem to
// arrive when a person who sat in front of it, or a thing too faint to be noticed, goes away.
type backing struct {
	colour look.Colour
	hidden time.Duration // how long the room has shown something else
}

// follow keeps the backing equal to a cell of the room that only drifts.
func (b *backing) follow(cell look.Colour, changed bool, tolerance int, dt time.Duration) {
	if b.hidden += dt; b.hidden > hiddenLimit || !changed && distance(b.colour, cell) <= tolerance {
		*b = backing{colour: cell}
	}
}

// uncover gives their backing back to a piece of the changed cells and to its fringe, if nearly all of
// the piece shows it, and reports whether it did.
func (r *room) uncover(v *view, piece, changed *mask) bool {
	around, own := piece.grown().grown().and(*changed), piece.and(*changed)
	var shown mask
	for x, y := range around.cells() {
		// Being much nearer to the backing than to the room allows for a change of light in the meantime.
		if i := v.index(x, y); 2*distance(v.cells[i], r.backing[i].colour) < distance(v.cells[i], r.cells[i]) {
			shown[y] |= 1 << x
		}
	}
	if 8*own.without(shown).area() >= own.area() {
		return false
	}
	r.adopt(v, shown)
	*changed = changed.without(shown)
	return true
}
