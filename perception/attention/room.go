package attention

import (
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

const (
	// A cell has changed when it differs from the room by more than leastChange, plus some times the
	// sensor's noise, plus a sixteenth of its own level.
	leastChange, noiseMargin = 3, 3
	leastNoise, mostNoise    = 0.4, 6

	sampleStride = 43 // a prime, so that samples scatter over the view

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
	watched, unsettled time.Duration   // since the camera last moved, and since it last settled
}

func newRoom(v *view) room {
	return room{cells: slices.Clone(v.cells), covered: make([]time.Duration, len(v.cells))}
}

func (r *room) copyFrom(other *room) {
	cells, covered := append(r.cells[:0], other.cells...), append(r.covered[:0], other.covered...)
	*r = *other
	r.cells, r.covered = cells, covered
}

// adopt takes all that is in view for the room, except the things.
func (r *room) adopt(v *view, things *mask) {
	rest := v.whole.without(*things)
	for x, y := range rest.cells() {
		i := v.index(x, y)
		r.cells[i], r.covered[i] = v.cells[i], 0
	}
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

// hearNoise follows the sensor's noise. It goes by the quieter half of the view, which things and turns disturb least.
func (r *room) hearNoise(v *view, dt time.Duration) {
	const wholeOverHalf = 1.5 // the mean of such noise over that of its lesser half
	var counts [mostNoise + 1]int
	samples := 0
	for i := 0; i < len(r.cells); i += sampleStride {
		counts[min(distance(v.cells[i], r.cells[i]), mostNoise)]++
		samples++
	}
	sum, wanted := 0, samples/2
	for level, count := range counts {
		sum, wanted = sum+level*min(count, wanted), max(wanted-count, 0)
	}
	noise := min(wholeOverHalf*float32(sum)/float32(samples/2), mostNoise)
	r.noise += (max(noise, leastNoise) - r.noise) * float32(dt) / float32(dt+settleTime)
}

func (r *room) tolerance() int { return leastChange + int(noiseMargin*r.noise) }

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
	var buffer [gridSide*gridSide/sampleStride + 1]float32
	gains := buffer[:0]
	for i := 0; i < len(r.cells); i += sampleStride {
		now, before := v.cells[i][channel], r.cells[i][channel]
		if before > tooDark && now < 255 && r.covered[i] == 0 {
			gains = append(gains, float32(now)/float32(before))
		}
	}
	if 4*len(gains) < len(r.cells)/sampleStride {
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
			for channel := range before {
				before[channel] = approach(before[channel], now[channel], share)
			}
		}
	}
}

// approach moves a level some 256ths of the way to another, rounding towards it so that it gets there.
func approach(from, to uint8, share int) uint8 {
	step := (int(to) - int(from)) * share
	return from + uint8((step+255&^(step>>63))>>8)
}
