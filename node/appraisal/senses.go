package appraisal

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/cortex"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/sketch"
)

// How far one view of a face or thing differs from the next.
const (
	tiltDegrees = 10
	zoomShare   = 0.12
	shiftShare  = 0.06
)

// senses turn a picture into the inputs of both routes.
type senses struct {
	cortex   *cortex.Cortex
	sketcher *sketch.Sketcher
	view     gocv.Mat
}

// observation is one view of a face.
type observation struct {
	canny, edges sketch.Edges
	cortex.Percept
}

func newSenses(cortexPath string) (*senses, error) {
	c, err := cortex.New(cortexPath)
	if err != nil {
		return nil, err
	}
	return &senses{c, sketch.New(), gocv.NewMat()}, nil
}

func (s *senses) close() {
	s.cortex.Close()
	s.sketcher.Close()
	_ = s.view.Close()
}

func (s *senses) observe(crop gocv.Mat) (observation, error) {
	percept, err := s.cortex.Read(crop)
	if err != nil {
		return observation{}, err
	}
	seen, err := s.sketcher.Sketch(crop)
	return observation{seen.Canny, seen.Edges, percept}, err
}

// eachFraming visits a picture of a thing, and then its inside, which holds
// none of the background however loose the box is.
func eachFraming(picture gocv.Mat, visit func(part gocv.Mat) error) error {
	const margin = 6 // a sixth on every side
	if err := visit(picture); err != nil {
		return err
	}
	size := frame.Size(picture)
	inside := picture.Region(image.Rectangle{Min: size.Div(margin), Max: size.Sub(size.Div(margin))})
	defer inside.Close()
	return visit(inside)
}

// reframe returns the picture a little tilted, scaled and shifted, as a tracker's
// next box might frame it. The result is valid until the next call.
func (s *senses) reframe(picture gocv.Mat, mirror bool, random *rand.Rand) (gocv.Mat, error) {
	upTo := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
	size := frame.Size(picture)
	move := gocv.GetRotationMatrix2D(size.Div(2), upTo(tiltDegrees), math.Exp(upTo(zoomShare)))
	defer move.Close()
	for axis, length := range []int{size.X, size.Y} {
		move.SetDoubleAt(axis, 2, move.GetDoubleAt(axis, 2)+upTo(shiftShare)*float64(length))
	}
	err := gocv.WarpAffineWithParams(picture, &s.view, move, size, gocv.InterpolationLinear, gocv.BorderReplicate, color.RGBA{})
	if err == nil && mirror {
		err = gocv.Flip(s.view, &s.view, 1)
	}
	return s.view, err
}
