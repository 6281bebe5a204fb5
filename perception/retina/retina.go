// Package retina is the retina and LGN: it shrinks each frame and splits it into colour, brightness
// and motion channels, which are all that the fast route sees. Edges are found in the part of them
// that has the attention.
package retina

import (
	"errors"
	"image"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
)

const (
	longSide     = 160 // of a Sight, whatever the camera's resolution
	shortestSide = 32  // a thinner frame is stretched
	detailSide   = 960 // the most that the slow route is shown

	weakEdge, strongEdge = 40, 100 // Canny's thresholds
)

// Sight is one frame as the fast route sees it: 160 pixels on its longer side, in continuous
// 8-bit matrices that are valid until the retina's next frame.
type Sight struct {
	Size   image.Point
	Colour gocv.Mat // BGR
	Grey   gocv.Mat
	Motion gocv.Mat // how much Grey changed since the last frame; 0 after a reset
}

// Retina holds one camera's buffers and last frame.
type Retina struct {
	sight                             Sight
	sampled, small, previous, reduced gocv.Mat
	remembers                         bool
}

// New makes a retina that has seen nothing.
func New() *Retina {
	r := &Retina{}
	for _, m := range r.matrices() {
		*m = gocv.NewMat()
	}
	return r
}

func (r *Retina) matrices() []*gocv.Mat {
	s := &r.sight
	return []*gocv.Mat{&s.Colour, &s.Grey, &s.Motion, &r.sampled, &r.small, &r.previous, &r.reduced}
}

// See takes in a frame. Each pixel of the Sight averages 16 of the frame's, so the cost does not
// grow with the resolution.
func (r *Retina) See(f frame.Frame) (*Sight, error) {
	if f.Pixels.Empty() {
		return nil, errors.New("the frame is empty")
	}
	s, size := &r.sight, Fit(frame.Size(f.Pixels), longSide)
	s.Grey, r.previous = r.previous, s.Grey
	if err := errors.Join(
		gocv.Resize(f.Pixels, &r.sampled, size.Mul(2), 0, 0, gocv.InterpolationLinear),
		gocv.Resize(r.sampled, &r.small, size, 0, 0, gocv.InterpolationArea),
		frame.Frame{Pixels: r.small, RGB: f.RGB}.ToBGR(&s.Colour),
		frame.Frame{Pixels: s.Colour}.ToGrey(&s.Grey),
	); err != nil {
		r.Reset()
		return nil, err
	}
	before := s.Grey
	if r.remembers && size == s.Size {
		before = r.previous
	}
	s.Size, r.remembers = size, true
	return s, gocv.AbsDiff(s.Grey, before, &s.Motion)
}

// Detail writes the frame to dst as the slow route sees it: grey, and at most 960 pixels long.
func (r *Retina) Detail(dst *gocv.Mat, f frame.Frame) error {
	if size := frame.Size(f.Pixels); max(size.X, size.Y) > detailSide {
		halved := min(max(size.X, size.Y)/2, detailSide) // OpenCV halves far faster than it scales
		if err := gocv.Resize(f.Pixels, &r.reduced, Fit(size, halved), 0, 0, gocv.InterpolationLinear); err != nil {
			return err
		}
		f.Pixels = r.reduced
	}
	return f.ToGrey(dst)
}

// Reset forgets the last frame.
func (r *Retina) Reset() { r.remembers = false }

// Close frees the retina's matrices.
func (r *Retina) Close() {
	for _, m := range r.matrices() {
		_ = m.Close()
	}
}

// Edges blurs a grey image, since the subcortical route is coarse, and writes its Canny edges to dst.
func Edges(dst *gocv.Mat, grey gocv.Mat) error {
	if err := gocv.GaussianBlur(grey, dst, image.Pt(3, 3), 0, 0, gocv.BorderReplicate); err != nil {
		return err
	}
	return gocv.Canny(*dst, dst, weakEdge, strongEdge)
}

// Fit scales a size so that its longer side has the given length.
func Fit(size image.Point, length int) image.Point {
	size = size.Mul(length).Div(max(size.X, size.Y))
	return image.Pt(max(size.X, shortestSide), max(size.Y, shortestSide))
}
