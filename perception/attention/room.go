package attention

import (
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

const (
	// A cell has changed when it differs from the room by more than leastChange, plus some times the
	// sensor's noise, plus a sixteenth of its own level.
	leastChange, noiseMargin, mostNoise = 3, 3, 6

	settleEvery = 100 * time.Millisecond
	settleTime  = 600 * time.Millisecond // in which the room follows changes that are not things
	// stayLimit is how long a thing can cover a cell before it is part of the room.
	stayLimit = time.Minute

	clipped, tooDark = 250, 8 // levels that say nothing about the light
)

// room is what the camera would see if no thing were in front of it.
type room struct {
	cells              []look.Colour
	covered            []time.Duration // how long a thing has stood in each cell
	noise              float32         // the mean distance of an unchanged cell
	watched, unsettled time.Duration   // since it was adopted, and since it last settled
}

// adopt takes all that is in view for the room.
func (r *room) adopt(v *view) {
	r.cells = append(r.cells[:0], v.cells...)
	r.covered = slices.Grow(r.covered[:0], len(v.cells))[:len(v.cells)]
	clear(r.covered)
	r.watched = 0
}

// changes gives the cells that differ from the room by more than a change of light explains.
func (r *room) changes(v *view) mask {
	const widespread = 8 // an eighth of the view
	changed := r.differences(v)
	if changed.area() > len(v.cells)/widespread && r.relight(v) {
		return r.differences(v)
	}
	return changed
}

func (r *room) tolerance() int { return leastChange + int(noiseMargin*min(r.noise, mostNoise)) }

func (r *room) differences(v *view) (changed mask) {
	tolerance := r.tolerance()
	for y := range v.size.Y {
		now, before := v.cells[y*v.size.X:][:v.size.X], r.cells[y*v.size.X:][:v.size.X]
		var row uint64
		for x := range now {
			a, b := &now[x], &before[x]
			limit := tolerance + int(b[1])/16
			blue, green, red := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
			// The sign bit is set if any channel is past the limit, either way.
			past := (limit - blue) | (limit + blue) | (limit - green) | (limit + green) | (limit - red) | (limit + red)
			row = row>>1 | uint64(past)&(1<<63)
		}
		changed[y] = row >> (gridSide - v.size.X)
	}
	return changed
}

// relight scales the room by the median gain of each channel, and reports whether there was any.
func (r *room) relight(v *view) bool {
	const unnoticed = 0.02
	gains, changed := [3]float32{}, false
	for channel := range gains {
		gains[channel] = r.gain(v, channel)
		changed = changed || max(gains[channel]-1, 1-gains[channel]) > unnoticed
	}
	if !changed {
		return false
	}
	for i := range r.cells {
		for channel, level := range r.cells[i] {
			lit := uint8(min(float32(level)*gains[channel]+0.5, 255))
			if level >= clipped && r.covered[i] == 0 {
				lit = max(lit, v.cells[i][channel]) // it may have been brighter than the sensor could tell
			}
			r.cells[i][channel] = lit
		}
	}
	return true
}

func (r *room) gain(v *view, channel int) float32 {
	const stride = 43 // a prime, so that the samples scatter
	var buffer [gridSide*gridSide/stride + 1]float32
	gains := buffer[:0]
	for i := 0; i < len(r.cells); i += stride {
		now, before := v.cells[i][channel], r.cells[i][channel]
		if before > tooDark && now < 255 && r.covered[i] == 0 {
			gains = append(gains, float32(now)/float32(before))
		}
	}
	if len(gains) < len(buffer)/4 {
		return 1
	}
	slices.Sort(gains)
	return gains[len(gains)/2]
}

func (r *room) dueToSettle(dt time.Duration) bool { return r.unsettled+dt >= settleEvery }

// settle lets the room follow the view, except behind things.
func (r *room) settle(v *view, scene *comparison, dt time.Duration) {
	if !r.dueToSettle(dt) {
		r.unsettled += dt
		return
	}
	dt, r.unsettled = r.unsettled+dt, 0
	r.watched += dt
	share := int(256 * dt / (dt + settleTime))
	var noise, quiet int
	for y := range v.size.Y {
		for x := range v.size.X {
			i := v.index(x, y)
			now, before := &v.cells[i], &r.cells[i]
			if scene.occupied.has(x, y) {
				if r.covered[i] += dt; r.covered[i] > stayLimit {
					*before = *now
				}
				continue
			}
			r.covered[i] = 0
			if x == y && !scene.changed.has(x, y) { // the diagonal is sample enough
				noise, quiet = noise+distance(*now, *before), quiet+1
			}
			before[0], before[1], before[2] = approach(before[0], now[0], share), approach(before[1], now[1], share), approach(before[2], now[2], share)
		}
	}
	if quiet > 0 {
		r.noise += (float32(noise)/float32(quiet) - r.noise) * float32(share) / 256
	}
}

// approach moves a level some 256ths of the way to another, rounding towards it so that it gets there.
func approach(from, to uint8, share int) uint8 {
	step := (int(to) - int(from)) * share
	return from + uint8((step+255&^(step>>63))>>8)
}
