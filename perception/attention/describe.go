package attention

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/limbic/limbic/perception/look"
)

// dimness is added to a brightness before dividing by it, so that noise in the dark is no pattern.
const dimness = 6

// describe gives the look of the thing in some cells. Its rim is mixed with the room, so it gives
// only the outline, and the core gives the rest.
func (v *view) describe(cells *mask) look.Look {
	var traits look.Traits
	bounds, core := cells.bounds(), cells.shrunk()
	if core.area() == 0 {
		core = *cells
	}
	radius := sqrt(float32(cells.area()) / math.Pi)
	traits.Elongation = log2(float32(bounds.Dx()) / float32(bounds.Dy()))
	measureOutline(&traits, cells, radius)
	v.measureColours(&traits, &core)
	v.measureSurface(&traits, &core, bounds, radius)
	return traits.Look()
}

// measureOutline takes the Fourier amplitudes of the outline, which do not change as the thing
// rolls. They come from the cells that a disc of the same area lacks or has in excess.
func measureOutline(traits *look.Traits, cells *mask, radius float32) {
	var sum image.Point
	for x, y := range cells.cells() {
		sum = sum.Add(image.Pt(x, y))
	}
	area := float32(cells.area())
	centreX, centreY := float32(sum.X)/area, float32(sum.Y)/area
	var disc mask
	inner := 0.7 * radius // any disc adds nothing to the sums, so one that lies mostly inside is skipped
	for y := range disc {
		if dy := float32(y) - centreY; dy*dy < inner*inner {
			half := sqrt(inner*inner - dy*dy)
			disc[y] = span(max(int(centreX-half+1), 0), min(int(centreX+half+1), gridSide))
		}
	}
	var moments [look.Harmonics][2]float32
	add := func(part mask, sign float32) {
		for x, y := range part.cells() {
			dx, dy := float32(x)-centreX, float32(y)-centreY
			scale := 1 / sqrt(dx*dx+dy*dy+1e-6)
			dx, dy = dx*scale, dy*scale
			cos, sin := sign*dx, sign*dy
			for n := range moments {
				cos, sin = cos*dx-sin*dy, cos*dy+sin*dx
				moments[n][0] += cos
				moments[n][1] += sin
			}
		}
	}
	add(cells.without(disc), 1)
	add(disc.without(*cells), -1)
	raggedness := 0.25 / radius // what the grid alone makes of a circle
	for n, moment := range moments {
		traits.Outline[n] = max(sqrt(moment[0]*moment[0]+moment[1]*moment[1])/area-raggedness, 0)
	}
}

// cluster is a running mean of similar colours.
type cluster struct {
	first look.Colour
	sum   [3]int
	count int
}

// measureColours samples the core for the colour histogram and the palette.
func (v *view) measureColours(traits *look.Traits, core *mask) {
	const samples, rare = 48, 12 // a colour under a twelfth of the samples stays out of the palette
	var buffer [8]cluster
	clusters := buffer[:0]
	area, due, taken := core.area(), 0, 0
	for x, y := range core.cells() {
		if due += samples; due < area {
			continue
		}
		due %= area
		taken++
		colour := v.cells[v.index(x, y)]
		traits.AddColour(colour)
		clusters = join(clusters, colour)
	}
	slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.count, a.count) })
	palette := &traits.Palette
	for i, c := range clusters[:min(len(clusters), len(palette.Colours))] {
		if i == 0 || rare*c.count >= taken {
			palette.Colours[i] = look.Colour{uint8(c.sum[0] / c.count), uint8(c.sum[1] / c.count), uint8(c.sum[2] / c.count)}
			palette.Count++
		}
	}
}

// join adds a colour to the first cluster that it is near, or starts one if there is room.
func join(clusters []cluster, colour look.Colour) []cluster {
	near, at := dimness+int(max(colour[0], colour[1], colour[2]))/8, 0
	for at < len(clusters) && distance(clusters[at].first, colour) > near {
		at++
	}
	if at == cap(clusters) {
		return clusters
	}
	if at == len(clusters) {
		clusters = append(clusters, cluster{first: colour})
	}
	clusters[at].count++
	for channel, level := range colour {
		clusters[at].sum[channel] += int(level)
	}
	return clusters
}

// measureSurface samples the grey picture in the core for grain and shading. Its samples spread
// with the radius, so the cost and the result hardly depend on the thing's size.
func (v *view) measureSurface(traits *look.Traits, core *mask, bounds image.Rectangle, radius float32) {
	const samplesAlongRadius, zonesAcross = 11, 3
	perCell := float32(v.pixels.X) / float32(v.size.X)
	radius *= perCell
	step := max(radius/samplesAlongRadius, 1)
	reach := max(int(step/2), 1)
	var (
		zones                 [look.Zones]struct{ sum, count float32 }
		count, sum, sumSquare float32
		steepness             float32
	)
	for py := float32(bounds.Min.Y) * perCell; py < float32(bounds.Max.Y)*perCell; py += step {
		y, row := int(py), min(int((py+0.5)/perCell), bounds.Max.Y-1)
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
			level := float32(v.grey[y*v.pixels.X+x])
			count, sum, sumSquare = count+1, sum+level, sumSquare+level*level
			across := int((px/perCell - float32(bounds.Min.X)) * zonesAcross / float32(bounds.Dx()))
			zone := &zones[band*zonesAcross+min(across, zonesAcross-1)]
			zone.sum, zone.count = zone.sum+level, zone.count+1
			steepness += v.addEdge(&traits.Orientation, y*v.pixels.X+x, reach)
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
func (v *view) addEdge(amounts *[look.Orientations]float32, at, reach int) float32 {
	const noise = 0.4 // grey levels a pixel
	down := reach * v.pixels.X
	level := func(offset int) int { return int(v.grey[at+offset]) }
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
