package attention

import (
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
)

// room is what the camera would see if no thing were in front of it.
type room struct {
	cells              []look.Colour
	backing            []backing
	covered            []time.Duration // how long a thing has stood in each cell
	noise              float32         // the mean distance of an unchanged cell
	watched, unsettled time.Duration   // since the camera last moved, and since it last settled
}

func newRoom(v *view) room {
	count := len(v.cells)
	r := room{cells: make([]look.Colour, count), backing: make([]backing, count), covered: make([]time.Duration, count)}
	r.adopt(v, v.whole)
	return r
}

func (r *room) copyFrom(other *room) {
	old := *r
	*r = *other
	r.cells, r.backing = append(old.cells[:0], other.cells...), append(old.backing[:0], other.backing...)
	r.covered = append(old.covered[:0], other.covered...)
}

// adopt takes what some cells of the view show for the room.
func (r *room) adopt(v *view, cells mask) {
	for x, y := range cells.cells() {
		i := v.index(x, y)
		r.cells[i], r.backing[i], r.covered[i] = v.cells[i], backing{colour: v.cells[i]}, 0
	}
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

// differences gives the cells in which a view is unlike another picture of the same size.
func (v *view) differences(cells []look.Colour, tolerance int) (changed mask) {
	for y := range v.size.Y {
		now, before := v.cells[y*v.size.X:][:v.size.X], cells[y*v.size.X:][:v.size.X]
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

func (r *room) dueToSettle(dt time.Duration) bool { return r.unsettled+dt >= settleEvery }

// settle lets the room follow the view, except behind things.
func (r *room) settle(v *view, scene *comparison, dt time.Duration) {
	if !r.dueToSettle(dt) {
		r.unsettled += dt
		return
	}
	dt, r.unsettled = r.unsettled+dt, 0
	r.watched += dt
	share, tolerance := int(256*dt/(dt+settleTime)), r.tolerance()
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
			r.backing[i].follow(*before, scene.changed.has(x, y), tolerance, dt)
		}
	}
}

// approach moves a level some 256ths of the way to another, rounding towards it so that it gets there.
func approach(from, to uint8, share int) uint8 {
	step := (int(to) - int(from)) * share
	return from + uint8((step+255&^(step>>63))>>8)
}
