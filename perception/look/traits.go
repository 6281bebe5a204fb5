package look

import "math"

// How finely each trait is measured.
const (
	Hues         = 12
	Tones        = 4
	Orientations = 4
	Harmonics    = 6 // of the outline, from two lobes up
	Zones        = 9 // three by three

	elongations = 3
	finenesses  = 6
)

// Each trait's share of the cosine between two codes.
const (
	colourShare, elongationShare           = 0.88, 0.12
	grainShare, outlineShare, shadingShare = 0.50, 0.32, 0.18
	orientationShare                       = 0.6  // of grain; the rest is its fineness
	plainShare                             = 0.15 // in place of grain: so many things are plain that the outline must decide
)

// An outline this near to a circle counts as round, and shading this faint as even.
const roundness, evenness = 0.07, 0.3

// Traits are the measurements of a thing from which its Look is made.
type Traits struct {
	colours [2*Hues + Tones]float32 // muted hues, vivid hues, greys

	Elongation  float32               // octaves of width over height
	Texture     float32               // 0 for a plain surface, 1 for a patterned one
	Orientation [Orientations]float32 // amounts of edge in each direction
	Fineness    float32               // octaves of the number of edges across the thing
	Outline     [Harmonics]float32    // amplitudes, as shares of the radius
	Shading     [Zones]float32        // each zone's brightness over the mean, less 1
	Palette     Palette
}

// AddColour counts one sample of the thing's surface.
func (t *Traits) AddColour(c Colour) {
	const (
		darkness     = 24  // keeps the noise of dark pixels from counting as colour
		octavesApart = 1.7 // between tones: so broad that halving the light changes little
	)
	brightest, dullest := float32(max(c[0], c[1], c[2])), float32(min(c[0], c[1], c[2]))
	saturation := (brightest - dullest) / (brightest + darkness)
	coloured, vivid := Ramp(saturation, 0.08, 0.3), Ramp(saturation, 0.3, 0.6)
	if coloured < 1 {
		tone := float32(math.Log2(float64(brightest)/darkness+0.5)) / octavesApart
		spread(t.colours[2*Hues:], tone+0.5, 1-coloured)
	}
	if coloured > 0 {
		nearest, weights := spline(Hues * (1 + hue(c, brightest, dullest)))
		for i, weight := range weights {
			bin := (nearest + i - 1) % Hues
			t.colours[bin] += weight * (coloured - vivid)
			t.colours[Hues+bin] += weight * vivid
		}
	}
}

// hue is in turns from red, and may be a little negative.
func hue(c Colour, brightest, dullest float32) float32 {
	b, g, r := float32(c[0]), float32(c[1]), float32(c[2])
	sector, offset := float32(4), r-g
	switch brightest {
	case r:
		sector, offset = 0, g-b
	case g:
		sector, offset = 2, b-r
	}
	return (sector + offset/(brightest-dullest)) / 6
}

// Look turns the traits into population codes.
func (t *Traits) Look() Look {
	l := Look{Palette: t.Palette}
	coarse, detail := code(l.Coarse[:]), code(l.Detail[:])
	coarse.histogram(t.colours[:], colourShare)
	coarse.value(elongations, 1+t.Elongation, elongationShare)
	detail.histogram(t.Orientation[:], grainShare*t.Texture*orientationShare)
	detail.value(finenesses, 2*t.Fineness-1, grainShare*t.Texture*(1-orientationShare))
	detail.pattern(nil, 1, plainShare*(1-t.Texture))
	detail.pattern(t.Outline[:], roundness, outlineShare)

	var lightAndDark [2 * Zones]float32
	for zone, level := range t.Shading {
		lightAndDark[zone], lightAndDark[Zones+zone] = max(level, 0), max(-level, 0)
	}
	detail.pattern(lightAndDark[:], evenness, shadingShare)
	Normalise(l.Coarse[:])
	Normalise(l.Detail[:])
	return l
}

// code is the part of a population code that is still to be written.
type code []float32

// take closes the next n values as one trait, whose squared length is its share.
func (c *code) take(n int, share float32) {
	Normalise((*c)[:n])
	scale((*c)[:n], sqrt(share))
	*c = (*c)[n:]
}

// histogram writes the roots of counts, so that a cosine measures how far two histograms overlap.
func (c *code) histogram(counts []float32, share float32) {
	for i, count := range counts {
		(*c)[i] = sqrt(count)
	}
	c.take(len(counts), share)
}

// value writes a bump at a position among n units.
func (c *code) value(n int, position, share float32) {
	spread((*c)[:n], position, 1)
	c.histogram((*c)[:n], share)
}

// pattern writes amplitudes and one constant, which dominates when they are faint.
func (c *code) pattern(amplitudes []float32, faint, share float32) {
	(*c)[copy(*c, amplitudes)] = faint
	c.take(len(amplitudes)+1, share)
}

// spread adds an amount to the bins around a position. The end bins take what lies beyond them.
func spread(bins []float32, position, amount float32) {
	last := len(bins) - 1
	nearest, weights := spline(min(max(position, 0), float32(last)))
	for i, weight := range weights {
		bins[min(max(nearest+i-1, 0), last)] += amount * weight
	}
}

// spline shares a position, which is not negative, among its nearest bin and that bin's neighbours.
func spline(position float32) (nearest int, weights [3]float32) {
	nearest = int(position + 0.5)
	off := position - float32(nearest)
	return nearest, [3]float32{(0.5 - off) * (0.5 - off) / 2, 0.75 - off*off, (0.5 + off) * (0.5 + off) / 2}
}
