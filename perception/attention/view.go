package attention

import (
	"image"
	"math"
	"unsafe"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/look"
	"github.com/limbic/limbic/perception/retina"
)

// view is the current frame as a grid of coloured cells, and in the retina's finer grey.
type view struct {
	size  image.Point   // in cells
	cells []look.Colour // row by row
	whole mask

	pixels image.Point
	grey   []uint8

	shrunk gocv.Mat // holds cells
}

// take makes the view show a sight. It is valid as long as the sight is.
func (v *view) take(sight *retina.Sight) (err error) {
	v.pixels = sight.Size
	v.size = sight.Size.Mul(gridSide).Div(max(sight.Size.X, sight.Size.Y))
	v.whole = rectangle(image.Rectangle{Max: v.size})
	if err = gocv.Resize(sight.Colour, &v.shrunk, v.size, 0, 0, gocv.InterpolationLinear); err != nil {
		return err
	}
	levels, err := v.shrunk.DataPtrUint8()
	if err != nil {
		return err
	}
	v.cells = unsafe.Slice((*look.Colour)(levels), len(levels)/len(look.Colour{}))
	v.grey, err = sight.Grey.DataPtrUint8()
	return err
}

func (v *view) index(x, y int) int { return y*v.size.X + x }

// border visits each pair of cells that face one another across the rim of a mask, and returns the
// rim's length, which includes what runs along the edge of the view.
func (v *view) border(cells *mask, visit func(in, out int)) (length int) {
	frame := image.Rectangle{Max: v.size}
	for _, outwards := range [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		rim := cells.rim(outwards)
		for x, y := range rim.cells() {
			length++
			if in, out := image.Pt(x, y).Sub(outwards), image.Pt(x, y).Add(outwards); in.In(frame) && out.In(frame) {
				visit(v.index(in.X, in.Y), v.index(out.X, out.Y))
			}
		}
	}
	return length
}

// tint is a colour as the shares of blue and red in it, which light hardly changes, and its level.
type tint struct{ blue, red, level uint8 }

func tintOf(c look.Colour) tint {
	const pedestal = 8 // makes dark noise grey
	sum := brightness(c)
	scale := 255 / float32(sum+3*pedestal)
	return tint{uint8(float32(int(c[0])+pedestal) * scale), uint8(float32(int(c[2])+pedestal) * scale), uint8(sum / 3)}
}

// distance is the greatest difference between two colours in any channel.
func distance(a, b look.Colour) int {
	return max(abs(int(a[0])-int(b[0])), abs(int(a[1])-int(b[1])), abs(int(a[2])-int(b[2])))
}

// brightness is the sum of the channels.
func brightness(c look.Colour) int { return int(c[0]) + int(c[1]) + int(c[2]) }

func abs(n int) int { return max(n, -n) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
