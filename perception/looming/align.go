package looming

// view is a way to see a later grid in an earlier one: a place p of the later lies at from+(p-to)/scale.
type view struct {
	to, from point
	scale    float32
}

func (v view) source(p point) point {
	return point{v.from.x + (p.x-v.to.x)/v.scale, v.from.y + (p.y-v.to.y)/v.scale}
}

// probe is a sample of the later grid.
type probe struct {
	place point
	shade shade
}

// mismatch limits what one probe adds to a misfit, so that a view is judged by what it explains.
const mismatch = 40

// misfit is the mean contrast between the probes and where a view finds them in the grid.
func (g *grid) misfit(probes []probe, v view) float32 {
	var total, seen int32
	for _, p := range probes {
		if source := v.source(p.place); g.holds(source) {
			total += min(contrast(p.shade, g.between(source)), mismatch)
			seen++
		}
	}
	if 4*int(seen) <= len(probes) {
		return mismatch
	}
	return float32(total) / float32(seen)
}

// align descends from a view to the nearest that fits best, in strides that shrink from coarsest to a quarter of a
// cell. zoom is the change of scale that counts as a stride of one cell; with 0 the scale stays.
func (g *grid) align(probes []probe, v view, coarsest, zoom float32) (view, float32) {
	const finest, mostMoves = 0.25, 4
	best := g.misfit(probes, v)
	for stride := coarsest; stride >= finest; stride /= 2 {
		for _, move := range [...]view{{from: point{stride, 0}}, {from: point{0, stride}}, {scale: stride * zoom}} {
			if move == (view{}) {
				continue
			}
			for moves, way := 0, float32(1); moves < mostMoves; {
				next := view{v.to, point{v.from.x + way*move.from.x, v.from.y + way*move.from.y}, v.scale * (1 + way*move.scale)}
				if fit := g.misfit(probes, next); fit < best {
					v, best, moves = next, fit, moves+1
				} else if moves == 0 && way > 0 {
					way = -1
				} else {
					break
				}
			}
		}
	}
	return v, best
}

// bestSlide is the least misfit of any sideways motion of up to reach cells from a view.
func (g *grid) bestSlide(probes []probe, around view, reach float32) float32 {
	const steps = 3 // each way
	stride := reach / steps
	best, least := around, float32(mismatch)
	for y := float32(-steps); y <= steps; y++ {
		for x := float32(-steps); x <= steps; x++ {
			slid := view{around.to, around.from.plus(point{x * stride, y * stride}), 1}
			if fit := g.misfit(probes, slid); fit < least {
				best, least = slid, fit
			}
		}
	}
	_, least = g.align(probes, best, max(stride/2, 0.5), 0)
	return least
}
