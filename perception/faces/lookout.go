package faces

import (
	"image"
	"math"
	"slices"
	"time"
)

const (
	sweepEvery       = 420 * time.Millisecond // at most, over what has changed: a new face waits no longer
	glanceEvery      = 100 * time.Millisecond // at most, over what has changed where a face is expected
	patrolEvery      = 3 * time.Second        // over the whole frame, changed or not
	eagerPatrolEvery = 700 * time.Millisecond // the same while something has moved but no face is found

	// The smallest faces, as shares of the frame's longer side. The cost of a search goes with the
	// inverse square, so the frequent ones leave the most distant faces to the patrol.
	smallestSwept, smallestPatrolled = 1.0 / 14, 1.0 / 16

	changeLevel    = 8       // grey levels of a thumbnail's pixel: far above a camera's noise
	headRoom       = 1.3     // changes within this many sides of a face are its own
	smallShare     = 1.0 / 6 // of the frame: an area that is cheap to search thoroughly
	cutChange      = 12      // a cut changes the thumbnail's pixels by this much (RMS)
	cutCorrelation = 0.6     // and leaves it less like the last frame than a pan or a change of light does
)

// lookout decides where and when to search for new faces. A scan of the whole frame costs as much
// as a hundred frames of following one face, so it watches a thumbnail for what has changed.
type lookout struct {
	size  image.Point // of the thumbnail
	cell  int         // the frame's pixels along one of the thumbnail's
	cut   bool        // this frame does not follow from the last
	begun bool

	current, previous, swept []byte

	sweptAt, glancedAt, patrolledAt time.Duration
	searches, patrols               int
}

// watch takes in a frame of the same size as the last.
func (l *lookout) watch(p *pyramid) {
	thumbnail, cell := p.thumbnail()
	if !thumbnail.IsContinuous() {
		thumbnail = thumbnail.Clone()
		defer thumbnail.Close()
	}
	pixels, err := thumbnail.DataPtrUint8()
	p.note(err)
	l.size, l.cell = image.Pt(thumbnail.Cols(), thumbnail.Rows()), cell
	l.previous, l.current = l.current, append(l.previous[:0], pixels...)
	l.cut = l.begun && unrelated(l.previous, l.current)
}

func unrelated(before, after []byte) bool {
	var sumA, sumB, sumAA, sumBB, sumAB int
	for i, pixel := range after {
		a, b := int(before[i]), int(pixel)
		sumA, sumB, sumAA, sumBB, sumAB = sumA+a, sumB+b, sumAA+a*a, sumBB+b*b, sumAB+a*b
	}
	n := len(after)
	spread := math.Sqrt(float64(n*sumAA-sumA*sumA) * float64(n*sumBB-sumB*sumB))
	return sumAA+sumBB-2*sumAB > n*cutChange*cutChange && float64(n*sumAB-sumA*sumB) <= cutCorrelation*spread
}

// plan gives this frame's search, if any. A face is likelier within expected than elsewhere.
func (l *lookout) plan(whole, expected image.Rectangle, known []pose, now time.Duration) search {
	s := search{smallest: smallestSwept, round: l.searches}
	if !l.begun || l.cut {
		s.area, s.smallest, s.thorough = whole, smallestPatrolled, !l.begun
		l.begun, l.patrolledAt = true, now
	} else if now-l.sweptAt >= sweepEvery {
		s.area = l.changes(whole, known)
		s.thorough = len(known) == 0 && !s.area.Empty() && float64(s.area.Dx()*s.area.Dy()) < smallShare*float64(whole.Dx()*whole.Dy())
	}
	if !s.area.Empty() {
		l.sweptAt, l.swept = now, append(l.swept[:0], l.current...)
		l.searches++
		return s
	}
	if now-l.glancedAt >= glanceEvery {
		if s.area = l.changes(expected.Intersect(whole), known); !s.area.Empty() {
			l.glancedAt = now
			l.searches++
			return s
		}
	}
	eager := len(known) == 0 && now-l.sweptAt < patrolEvery
	if waited := now - l.patrolledAt; waited >= patrolEvery || eager && waited >= eagerPatrolEvery {
		tilts := [...]float64{0, scanTilt, -scanTilt}
		s = search{area: whole, smallest: smallestPatrolled, tilt: tilts[l.patrols%len(tilts)], round: l.patrols + 1}
		l.patrolledAt = now
		l.patrols++
	}
	return s
}

// changes bounds the part of an area that differs from the last sweep, known faces aside. Only
// blocks of 2x2 changed pixels count: an outline that shifts a little brings no new face.
func (l *lookout) changes(within image.Rectangle, known []pose) (changed image.Rectangle) {
	differs := func(i int) bool {
		return max(l.current[i], l.swept[i])-min(l.current[i], l.swept[i]) >= changeLevel
	}
	for y := within.Min.Y / l.cell; y < min(within.Max.Y/l.cell, l.size.Y)-1; y++ {
		for x := within.Min.X / l.cell; x < min(within.Max.X/l.cell, l.size.X)-1; x++ {
			if i := y*l.size.X + x; !differs(i) || !differs(i+1) || !differs(i+l.size.X) || !differs(i+l.size.X+1) {
				continue
			}
			block := image.Rect(x*l.cell, y*l.cell, (x+2)*l.cell, (y+2)*l.cell)
			if !block.In(changed) && !slices.ContainsFunc(known, func(face pose) bool { return block.In(face.scaled(headRoom).bounds()) }) {
				changed = changed.Union(block)
			}
		}
	}
	return changed
}
