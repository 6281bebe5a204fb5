package looming

import (
	"math"
	"time"
)

const (
	probeSpacing = 5 // cells between the samples that measure light, noise and the head's turning
	mostSamples  = (side/probeSpacing + 1) * (side/probeSpacing + 1)

	faintest    = 3    // the least contrast that counts as change in the dark, in grey levels
	weber       = 48   // one more is needed for every so many levels of brightness
	noiseMargin = 3    // change must also be this many times the median contrast
	fewMoved    = 20   // if under one probe in so many has changed, the head is taken to be still, without a search
	turnBenefit = 0.85 // a turn is believed if it leaves at most this share of the misfit
	lens        = 55   // the focal length, in cells, assumed for a turn: 60 degrees across

	// In a turn faster than this, in radians a second, nothing is marked, as an eye is blind during a saccade. Roll
	// and parallax then distort the view too much to be discounted.
	saccade = 1.0
)

// glimpse is one frame that the detector has kept.
type glimpse struct {
	grid
	time    time.Duration
	gaze    point // how far the head's turning has carried the view since the first glimpse
	turn    point // and since the one before
	changed mask  // what differs from the one before, apart from the light and the turn
}

// compare finds what has changed since the glimpse before. probes is scratch space.
func (g *glimpse) compare(before *glimpse, probes []probe) {
	for y := probeSpacing / 2; y < g.height-1; y += probeSpacing {
		for x := probeSpacing / 2; x < g.width-1; x += probeSpacing {
			probes = append(probes, probe{point{float32(x), float32(y)}, g.at(x, y)})
		}
	}
	g.turn = before.turnTo(probes)
	g.gaze = before.gaze.plus(g.turn)
	if math.Hypot(float64(g.turn.x), float64(g.turn.y)) > saccade*lens*(g.time-before.time).Seconds() {
		return
	}
	gain, noise := before.lighting(probes, g.turn)
	threshold := max(faintest, noiseMargin*noise)
	if g.turn == (point{}) {
		g.markStill(before, gain, threshold)
	} else {
		g.markTurning(before, gain, 2*threshold)
	}
	g.changed.despeckle()
}

// turnTo is the shift of the whole view between this glimpse and the probes of the next, or zero.
func (g *glimpse) turnTo(probes []probe) point {
	start := view{scale: 1}
	moved := 0
	for _, p := range probes {
		if contrast(p.shade, g.near(p.place)) > 2*faintest {
			moved++
		}
	}
	if moved*fewMoved < len(probes) {
		return point{}
	}
	still := g.misfit(probes, start)
	if onwards := (view{from: g.turn, scale: 1}); g.turn != (point{}) && g.misfit(probes, onwards) < still {
		start = onwards
	}
	if turned, fit := g.align(probes, start, 1, 0); fit < turnBenefit*still {
		return turned.from
	}
	return point{}
}

// lighting is the median gain from this glimpse to the probes of the next, and the median contrast that is left.
func (g *glimpse) lighting(probes []probe, turn point) (gain, noise int32) {
	const gainStep = 4
	var store [mostSamples][2]shade
	var gains, contrasts tally
	pairs := store[:0]
	gains.add(whole / gainStep)
	for _, p := range probes {
		var was shade
		if turn == (point{}) {
			was = g.near(p.place)
		} else if source := g.turned(p.place, turn); g.holds(source) {
			was = g.between(source)
		} else {
			continue
		}
		pairs = append(pairs, [2]shade{was, p.shade})
		if !was.clipped() && !p.shade.clipped() {
			gains.add((whole*p.shade.brightness()/was.brightness() + gainStep/2) / gainStep)
		}
	}
	gain = gains.median() * gainStep
	for _, pair := range pairs {
		contrasts.add(contrast(pair[0].times(gain), pair[1]))
	}
	return gain, contrasts.median()
}

// turned is where a place was before a turn. Perspective moves the sides of a view further than its middle.
func (g *grid) turned(p, turn point) point {
	const atMiddle = 0.91 // the share of a turn, as measured over the whole view, by which its middle moves
	x, y := p.x-float32(g.width)*0.5, p.y-float32(g.height)*0.5
	depth := (turn.x*x + turn.y*y) * (1.0 / (lens * lens))
	return point{p.x + (turn.x+depth*x)*atMiddle, p.y + (turn.y+depth*y)*atMiddle}
}

// markStill is the quick case. A shaking camera disturbs edges, so there change must exceed a quarter of the edge.
func (g *glimpse) markStill(before *glimpse, gain, threshold int32) {
	var lit [brightest + 1]int32
	for level := range lit {
		lit[level] = min(int32(level)*gain>>wholeBits, brightest)
	}
	is, was := g.pixels[:g.width*g.height*channels], before.pixels[:]
	for i, level := range is {
		if difference := int32(level) - lit[was[i]]; uint32(difference+threshold) > uint32(2*threshold) {
			x, y := i/channels%g.width, i/channels/g.width
			if g.changed[y]>>x&1 == 0 && 4*(max(difference, -difference)-threshold-int32(level)/weber) > g.edge(x, y) {
				g.changed[y] |= 1 << x
			}
		}
	}
}

// markTurning asks for a third of the edge, since edges never line up exactly after a turn.
func (g *glimpse) markTurning(before *glimpse, gain, threshold int32) {
	for y := range g.height {
		for x := range g.width {
			here, source := g.at(x, y), g.turned(point{float32(x), float32(y)}, g.turn)
			if !before.holds(source) || contrast(here, before.near(source).times(gain)) <= threshold {
				continue
			}
			if excess := contrast(here, before.between(source).times(gain)) - threshold; excess > 0 && 3*excess > g.edge(x, y) {
				g.changed[y] |= 1 << x
			}
		}
	}
}

// tally is a histogram of small whole numbers.
type tally struct {
	counts [256]uint16
	total  int
}

func (t *tally) add(value int32) {
	t.counts[min(int(value), len(t.counts)-1)]++
	t.total++
}

func (t *tally) median() int32 {
	value := 0
	for seen := int(t.counts[0]); 2*seen < t.total; seen += int(t.counts[value]) {
		value++
	}
	return int32(value)
}
