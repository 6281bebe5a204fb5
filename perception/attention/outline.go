package attention

// outline is how the border of some changed cells compares in the view and in the room.
type outline struct {
	length       int
	gained, lost int // how much of it only the view has, and only the room
}

func (r *room) outline(v *view, cells *mask) (o outline) {
	tolerance := r.tolerance()
	o.length = v.border(cells, func(in, out int) {
		now, before := distance(v.cells[in], v.cells[out]), distance(r.cells[in], r.cells[out])
		if now > before+before/4+tolerance {
			o.gained++
		} else if before > now+now/4+tolerance {
			o.lost++
		}
	})
	return o
}

// clear is true of a thing. The place that a thing has left has lost its border, and a patch of
// light or shade has a soft one.
func (o outline) clear() bool { return 3*o.gained > o.length && 2*o.gained > 3*o.lost }

// stark is true of most things, and hardly ever of furniture that something has uncovered.
func (o outline) stark() bool { return 5*(o.gained-o.lost) > 3*o.length }
