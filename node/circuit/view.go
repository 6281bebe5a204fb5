package circuit

import (
	"errors"
	"image"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
)

// thingSide is the size at which the cortex is shown something that is no face.
const thingSide = 48

// view is the slow route's own copy of a frame.
type view struct {
	at    time.Duration
	scene int
	grey  gocv.Mat

	threat  region.Box // where to look first
	salient region.Box
	thing   gocv.Mat // the threat, else what is salient, else the whole frame, in colour

	sampled, small gocv.Mat
}

func newView() *view {
	return &view{grey: gocv.NewMat(), thing: gocv.NewMat(), sampled: gocv.NewMat(), small: gocv.NewMat()}
}

func (v *view) close() {
	for _, m := range []*gocv.Mat{&v.grey, &v.thing, &v.sampled, &v.small} {
		_ = m.Close()
	}
}

// fill copies the frame that the eye has just seen.
func (v *view) fill(e *eye, f frame.Frame) error {
	v.at, v.scene, v.salient = e.pace.at, e.scene, e.assessment.Salient
	if _, v.threat = e.danger(); !v.threat.Empty() {
		v.salient = v.threat
	}
	pixels := v.salient.Pixels(e.size)
	if pixels.Empty() {
		pixels = image.Rectangle{Max: e.size}
	}
	part := f.Pixels.Region(pixels)
	defer part.Close()
	side := image.Pt(thingSide, thingSide)
	return errors.Join(
		gocv.Resize(part, &v.sampled, side.Mul(2), 0, 0, gocv.InterpolationLinear),
		gocv.Resize(v.sampled, &v.small, side, 0, 0, gocv.InterpolationArea),
		frame.Frame{Pixels: v.small, RGB: f.RGB}.ToBGR(&v.thing),
		e.retina.Detail(&v.grey, f),
	)
}
