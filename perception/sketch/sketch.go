// Package sketch describes a face or a thing as coarsely as the fast route
// sees it: edges pooled by place and direction, and a mix of colours. A sketch
// is the same at any size and in any light, and no picture can be made from it.
package sketch

import (
	"errors"
	"image"
	"math"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/retina"
)

// Sketch is the coarse look of an image.
type Sketch struct {
	Canny   Edges // the retina's edges, which BLA reads
	Edges   Edges // every gradient, however faint, which tells single things apart better
	Colours Colours
}

// Sketcher holds the buffers for sketching. It belongs to one goroutine.
type Sketcher struct{ sampled, patch, grey, canny gocv.Mat }

// New returns a Sketcher, which must be closed.
func New() *Sketcher { return &Sketcher{gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat()} }

// Close frees the buffers.
func (s *Sketcher) Close() {
	_ = errors.Join(s.sampled.Close(), s.patch.Close(), s.grey.Close(), s.canny.Close())
}

// Sketch describes an 8-bit grey or BGR image of any size.
func (s *Sketcher) Sketch(picture gocv.Mat) (Sketch, error) {
	if picture.Empty() || picture.Type() != gocv.MatTypeCV8UC1 && picture.Type() != gocv.MatTypeCV8UC3 {
		return Sketch{}, errors.New("only an 8-bit grey or BGR image can be sketched")
	}
	// Halving is the one averaging resize that OpenCV does quickly.
	if err := errors.Join(
		gocv.Resize(picture, &s.sampled, image.Pt(2*side, 2*side), 0, 0, gocv.InterpolationLinear),
		gocv.Resize(s.sampled, &s.patch, image.Pt(side, side), 0, 0, gocv.InterpolationArea),
		frame.Frame{Pixels: s.patch}.ToGrey(&s.grey),
		s.trace(),
	); err != nil {
		return Sketch{}, err
	}
	grey, greyErr := s.grey.DataPtrUint8()
	canny, cannyErr := s.canny.DataPtrUint8()
	pixels, err := s.patch.DataPtrUint8()
	if err = errors.Join(greyErr, cannyErr, err); err != nil {
		return Sketch{}, err
	}
	seen := Sketch{Colours: mix(pixels)}
	seen.Canny, seen.Edges = pool((*[side * side]byte)(grey), (*[4 * side * side]byte)(canny))
	return seen, nil
}

// trace finds the Canny edges of the sampled picture, at full contrast so that the light does not matter.
func (s *Sketcher) trace() error {
	const greatestGain = 4 // more would trace a dark camera's noise
	if err := (frame.Frame{Pixels: s.sampled}).ToGrey(&s.canny); err != nil {
		return err
	}
	darkest, brightest, _, _ := gocv.MinMaxLoc(s.canny)
	gain := min(math.MaxUint8/(brightest-darkest), greatestGain)
	return errors.Join(s.canny.ConvertToWithParams(&s.canny, gocv.MatTypeCV8U, gain, -gain*darkest), retina.Edges(&s.canny, s.canny))
}
