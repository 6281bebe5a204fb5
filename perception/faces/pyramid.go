package faces

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
)

const (
	coarsestSide = 120 // the pyramid ends at the first level that is no longer than this
	greatestGain = 5   // more would turn a dark camera's noise into texture
)

// pyramid holds a frame at full, half, quarter... size, so that a view of any scale is cheap and free
// of aliasing. It keeps OpenCV's first error of each frame, which spares its users from passing them up.
type pyramid struct {
	size      image.Point
	levels    []gocv.Mat // the first is the caller's
	depth     int        // how many of the levels this frame has
	transform gocv.Mat
	picture   gocv.Mat
	err       error
}

func newPyramid() *pyramid {
	return &pyramid{levels: make([]gocv.Mat, 1), transform: newTransform(), picture: gocv.NewMat()}
}

func (p *pyramid) note(err error) { p.err = cmp.Or(p.err, err) }

func (p *pyramid) build(grey gocv.Mat) {
	p.levels[0], p.size, p.depth, p.err = grey, frame.Size(grey), 1, nil
	for size := p.size; max(size.X, size.Y) > coarsestSide && min(size.X, size.Y) > 1; p.depth++ {
		if p.depth == len(p.levels) {
			p.levels = append(p.levels, gocv.NewMat())
		}
		size = size.Div(2)
		even := p.levels[p.depth-1].Region(image.Rectangle{Max: size.Mul(2)})
		p.note(gocv.Resize(even, &p.levels[p.depth], size, 0, 0, gocv.InterpolationArea))
		_ = even.Close()
	}
}

func (p *pyramid) bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

// thumbnail is the coarsest level, and the number of the frame's pixels along one of its own.
func (p *pyramid) thumbnail() (gocv.Mat, int) { return p.levels[p.depth-1], 1 << (p.depth - 1) }

// render draws a view. The picture is valid until the next one.
func (p *pyramid) render(v view) gocv.Mat {
	level := min(max(math.Ilogb(v.pose.side/v.pixels), 0), p.depth-1)
	shrink := float64(int(1) << level)
	v.pose = pose{v.pose.x / shrink, v.pose.y / shrink, v.pose.side / shrink, v.pose.tilt}
	p.note(warp(&p.picture, p.levels[level], v, p.transform))
	return p.picture
}

// renderBright also stretches the contrast: OpenCV's cascades pass over windows that have little.
func (p *pyramid) renderBright(v view) gocv.Mat {
	picture := p.render(v)
	darkest, brightest, _, _ := gocv.MinMaxLoc(picture)
	gain := min(math.MaxUint8/(brightest-darkest), greatestGain)
	p.note(picture.ConvertToWithParams(&picture, gocv.MatTypeCV8U, gain, -gain*darkest))
	return picture
}

func (p *pyramid) close() { closeAll(append(p.levels[1:], p.transform, p.picture)...) }

func newTransform() gocv.Mat { return gocv.NewMatWithSize(2, 3, gocv.MatTypeCV64F) }

// warp draws a view of src, using a matrix from newTransform as scratch.
func warp(dst *gocv.Mat, src gocv.Mat, v view, transform gocv.Mat) error {
	matrix, err := transform.DataPtrFloat64()
	if err != nil {
		return err
	}
	first := v.locate(0.5, 0.5, 1) // OpenCV counts from the centres of pixels, poses from their corners
	sin, cos := math.Sincos(first.tilt)
	copy(matrix, []float64{first.side * cos, -first.side * sin, first.x - 0.5, first.side * sin, first.side * cos, first.y - 0.5})
	return gocv.WarpAffineWithParams(src, dst, transform, v.size,
		gocv.InterpolationLinear|gocv.WarpInverseMap, gocv.BorderReplicate, color.RGBA{})
}

func closeAll(matrices ...gocv.Mat) {
	for _, m := range matrices {
		_ = m.Close()
	}
}
