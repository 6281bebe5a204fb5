// Package sketch describes a face or a thing as coarsely as the fast route
// sees it: edges pooled by place and direction, and a mix of colours. A sketch
// is the same at any size and in any light, and no picture can be made from it.
package sketch

import (
	"errors"
	"image"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
)

// Sketch is the coarse look of an image.
type Sketch struct {
	Edges   Edges
	Colours Colours
}

// Sketcher holds the buffers for sketching. It belongs to one goroutine.
type Sketcher struct{ sampled, patch, grey gocv.Mat }

// New returns a Sketcher, which must be closed.
func New() *Sketcher { return &Sketcher{gocv.NewMat(), gocv.NewMat(), gocv.NewMat()} }

// Close frees the buffers.
func (s *Sketcher) Close() { _ = errors.Join(s.sampled.Close(), s.patch.Close(), s.grey.Close()) }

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
	); err != nil {
		return Sketch{}, err
	}
	grey, greyErr := s.grey.DataPtrUint8()
	pixels, err := s.patch.DataPtrUint8()
	if err = errors.Join(greyErr, err); err != nil {
		return Sketch{}, err
	}
	return Sketch{pool((*[side * side]byte)(grey)), mix(pixels)}, nil
}
