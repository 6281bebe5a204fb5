package looming

import (
	"errors"
	"image"

	"gocv.io/x/gocv"
)

const channels = 3

// point is a place on the grid, or a shift, in cells.
type point struct{ x, y float32 }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }

// shade is the colour of one place.
type shade struct{ b, g, r int32 }

const (
	brightest = 255
	wholeBits = 8
	whole     = 1 << wholeBits // 1 in the fixed point of gains and interpolation weights
)

func (s shade) brightness() int32 { return s.b + s.g + s.r }

// times is the shade under another light, as far as a sensor can show it.
func (s shade) times(gain int32) shade {
	return shade{min(s.b*gain>>wholeBits, brightest), min(s.g*gain>>wholeBits, brightest), min(s.r*gain>>wholeBits, brightest)}
}

// clipped reports whether the shade is too near black or white to show a change of light.
func (s shade) clipped() bool {
	const margin = 10
	top := max(s.b, s.g, s.r)
	return top < margin || top > brightest-margin
}

// contrast is the largest difference in any channel.
func contrast(s, t shade) int32 {
	b, g, r := s.b-t.b, s.g-t.g, s.r-t.r
	return max(max(b, g, r), -min(b, g, r))
}

// grid is a frame in colour at the detector's coarse resolution.
type grid struct {
	width, height int
	pixels        [side * side * channels]uint8
}

// fill shrinks a three-channel picture into the grid. It blurs, or fine lines would flicker as the head turns.
func (g *grid) fill(picture gocv.Mat, halved, scratch *gocv.Mat) error {
	longer := max(picture.Cols(), picture.Rows())
	g.width, g.height = max(2, picture.Cols()*side/longer), max(2, picture.Rows()*side/longer)
	if err := errors.Join(
		gocv.PyrDown(picture, halved, image.Point{}, gocv.BorderDefault),
		gocv.Resize(*halved, scratch, image.Pt(g.width, g.height), 0, 0, gocv.InterpolationLinear),
	); err != nil {
		return err
	}
	data, err := scratch.DataPtrUint8()
	copy(g.pixels[:], data)
	return err
}

func (g *grid) at(x, y int) shade {
	p := g.pixels[(y*g.width+x)*channels:][:channels]
	return shade{int32(p[0]), int32(p[1]), int32(p[2])}
}

// holds reports whether p lies between the grid's cells.
func (g *grid) holds(p point) bool {
	return p.x >= 0 && p.y >= 0 && p.x < float32(g.width-1) && p.y < float32(g.height-1)
}

// near is the shade of the cell nearest to a place that the grid holds.
func (g *grid) near(p point) shade { return g.at(int(p.x+0.5), int(p.y+0.5)) }

// edge is the largest contrast between a cell and the four beside it.
func (g *grid) edge(x, y int) int32 {
	here := g.at(x, y)
	return max(contrast(here, g.at(max(x-1, 0), y)), contrast(here, g.at(min(x+1, g.width-1), y)),
		contrast(here, g.at(x, max(y-1, 0))), contrast(here, g.at(x, min(y+1, g.height-1))))
}

// between interpolates the shade at a place that the grid holds.
func (g *grid) between(p point) shade {
	x, y := int(p.x), int(p.y)
	u, v := int32(p.x*whole)&(whole-1), int32(p.y*whole)&(whole-1)
	upper := g.pixels[(y*g.width+x)*channels:][:2*channels]
	lower := g.pixels[((y+1)*g.width+x)*channels:][:2*channels]
	mix := func(i int) int32 {
		above := (whole-u)*int32(upper[i]) + u*int32(upper[i+channels])
		below := (whole-u)*int32(lower[i]) + u*int32(lower[i+channels])
		return ((whole-v)*above + v*below) >> (2 * wholeBits)
	}
	return shade{mix(0), mix(1), mix(2)}
}
