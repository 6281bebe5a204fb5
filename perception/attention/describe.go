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
	const rare = 12 // a colour under a twelfth of the samples stays out of the palette
	var buffer [8]cluster
	clusters := buffer[:0]
	points := core.sample(new(samples))
	for _, at := range points {
		colour := v.cells[v.index(at.X, at.Y)]
		traits.AddColour(colour)
		clusters = join(clusters, colour)
	}
	slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.count, a.count) })
	palette := &traits.Palette
	for i, c := range clusters[:min(len(clusters), len(palette.Colours))] {
		if i == 0 || rare*c.count >= len(points) {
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
