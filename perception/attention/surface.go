package attention

import (
	"image"
	"math"

	"github.com/limbic/limbic/perception/look"
)

// surface is the grey picture, held to the levels that occur deep inside one thing. Otherwise a trace
// of bright wall at the rim of a black ball would count as a pattern on it.
type surface struct {
	grey              []uint8
	width             int
	darkest, lightest int
}

func (v *view) surface(core *mask) surface {
	s := surface{grey: v.grey, width: v.pixels.X, darkest: math.MaxUint8}
	deep := core.shrunk()
	if deep.area() < 2*leastArea {
		deep = *core
	}
	for x, y := range deep.cells() {
		level := int(v.grey[(2*y+1)*v.pixels.Y/(2*v.size.Y)*s.width+(2*x+1)*v.pixels.X/(2*v.size.X)])
		s.darkest, s.lightest = min(s.darkest, level), max(s.lightest, level)
	}
	return s
}

func (s *surface) level(at int) int { return min(max(int(s.grey[at]), s.darkest), s.lightest) }

// measureSurface samples the grey picture in the core for grain and shading. Its samples spread
// with the radius, so the cost and the result hardly depend on the thing's size.
func (v *view) measureSurface(traits *look.Traits, core *mask, bounds image.Rectangle, radius float32) {
	const samplesAlongRadius, zonesAcross = 11, 3
	perCell, perRow := float32(v.pixels.X)/float32(v.size.X), float32(v.pixels.Y)/float32(v.size.Y)
	radius *= perCell
	step := max(radius/samplesAlongRadius, 1)
	reach := max(int(step/2), 1)
	skin := v.surface(core)
	var (
		zones                 [look.Zones]struct{ sum, count float32 }
		count, sum, sumSquare float32
		steepness             float32
	)
	for py := float32(bounds.Min.Y) * perRow; py < float32(bounds.Max.Y)*perRow; py += step {
		y, row := int(py), min(int((py+0.5)/perRow), bounds.Max.Y-1)
		if y < reach || y >= v.pixels.Y-reach || core[row] == 0 {
			continue
		}
		band := max(row-bounds.Min.Y, 0) * zonesAcross / bounds.Dy()
		first, end := ends(core[row])
		for px := float32(first) * perCell; px < float32(end)*perCell-0.5; px += step {
			x := int(px + 0.5)
			if x < reach || x >= v.pixels.X-reach {
				continue
			}
			level := float32(skin.level(y*v.pixels.X + x))
			count, sum, sumSquare = count+1, sum+level, sumSquare+level*level
			across := int((px/perCell - float32(bounds.Min.X)) * zonesAcross / float32(bounds.Dx()))
			zone := &zones[band*zonesAcross+min(across, zonesAcross-1)]
			zone.sum, zone.count = zone.sum+level, zone.count+1
			steepness += skin.addEdge(&traits.Orientation, y*v.pixels.X+x, reach)
		}
	}
	if count == 0 {
		return
	}
	mean := sum / count
	deviation := sqrt(max(sumSquare/count-mean*mean, 1))
	variation := steepness / count * radius / float32(reach) // of brightness along one radius
	traits.Texture = look.Ramp(variation/(mean+dimness), 0.15, 0.4)
	traits.Fineness = log2(max(variation/deviation, 1))
	for i, zone := range zones {
		if zone.count > 0 {
			traits.Shading[i] = (zone.sum/zone.count - mean) / (mean + dimness)
		}
	}
}

// addEdge adds the Sobel gradient at a pixel to the amounts of edge, and returns its steepness.
func (s *surface) addEdge(amounts *[look.Orientations]float32, at, reach int) float32 {
	const noise = 0.4 // grey levels a pixel
	down := reach * s.width
	level := func(offset int) int { return s.level(at + offset) }
	falling, rising := level(down+reach)-level(-down-reach), level(reach-down)-level(down-reach)
	dx := float32(falling+rising+2*(level(reach)-level(-reach))) / 8
	dy := float32(falling-rising+2*(level(down)-level(-down))) / 8
	square := dx*dx + dy*dy
	if square <= noise*noise {
		return 0
	}
	steepness := sqrt(square) - noise
	// With its angle doubled, an edge is the same whichever side is brighter.
	for axis, amount := range [...]float32{dx*dx - dy*dy, 2 * dx * dy} {
		sign := math.Float32bits(amount) >> 31
		amounts[2*axis+int(sign)] += amount * amount * steepness / (square * square)
	}
	return steepness
}
