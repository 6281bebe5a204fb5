package faces

import (
	"image"

	"gocv.io/x/gocv"
)

// A template holds a face from the brows to the nose, which neither a smile nor a hand over the
// mouth changes much.
const (
	templateFace                  = 26 // pixels across the whole face
	templateWidth, templateHeight = 20, 12
	templateRise                  = 0.1 // of its centre above the face's, in sides

	wideReach, narrowReach = 10, 2 // pixels that a template is slid each way
	turnStep, growthStep   = 7 * degree, 1.07
	worthwhile             = 0.015 // the gain in likeness for which tilt or size is changed
)

// match is where a template fits best. Likeness is their correlation, up to 1.
type match struct {
	pose     pose
	likeness float64
}

// matcher follows faces from frame to frame by their templates, at a fraction of a detector's cost.
type matcher struct{ scores, noMask gocv.Mat }

func newMatcher() matcher { return matcher{gocv.NewMat(), gocv.NewMat()} }

func eyeView(face pose, reach int) view {
	return view{face.shifted(0, -templateRise), templateFace, image.Pt(templateWidth, templateHeight).Add(square(2 * reach))}
}

func takeTemplate(dst *gocv.Mat, p *pyramid, face pose) {
	picture := p.render(eyeView(face, 0))
	p.note(picture.CopyTo(dst))
}

// follow slides the template around a pose. If the fit is not close, it tries other tilts and sizes.
func (m *matcher) follow(p *pyramid, template gocv.Mat, from pose) match {
	best := m.slide(p, template, from, wideReach)
	try := func(candidates ...pose) {
		for _, candidate := range candidates {
			if best.likeness >= closeLikeness || best.likeness < weakLikeness {
				return
			}
			if other := m.slide(p, template, candidate, narrowReach); other.likeness > best.likeness+worthwhile {
				best = other
			}
		}
	}
	try(best.pose.turned(turnStep), best.pose.turned(-turnStep))
	try(best.pose.scaled(growthStep), best.pose.scaled(1/growthStep))
	return best
}

func (m *matcher) slide(p *pyramid, template gocv.Mat, around pose, reach int) match {
	if err := gocv.MatchTemplate(p.render(eyeView(around, reach)), template, &m.scores, gocv.TmCcoeffNormed, m.noMask); err != nil {
		p.note(err)
		return match{}
	}
	_, likeness, _, peak := gocv.MinMaxLoc(m.scores)
	if peak == square(reach) && likeness >= sameLikeness {
		return match{around, float64(likeness)} // a still face gets a still box
	}
	right := float64(peak.X-reach) + m.summit(peak, image.Pt(1, 0))
	down := float64(peak.Y-reach) + m.summit(peak, image.Pt(0, 1))
	return match{around.shifted(right/templateFace, down/templateFace), float64(likeness)}
}

// summit is how far along a direction the parabola through the peak and its neighbours is highest.
func (m *matcher) summit(peak, direction image.Point) float64 {
	before, after, all := peak.Sub(direction), peak.Add(direction), image.Rect(0, 0, m.scores.Cols(), m.scores.Rows())
	if !before.In(all) || !after.In(all) {
		return 0
	}
	at := func(p image.Point) float64 { return float64(m.scores.GetFloatAt(p.Y, p.X)) }
	if bend := 2*at(peak) - at(before) - at(after); bend > 0 {
		return (at(after) - at(before)) / (2 * bend)
	}
	return 0
}

func (m *matcher) close() { closeAll(m.scores, m.noMask) }
