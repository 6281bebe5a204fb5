package looming

import (
	"math"
	"slices"
	"time"

	"github.com/limbic/limbic/perception/region"
)

const (
	// Growth is measured over two spans of at least this length, one after the other.
	span = 55 * time.Millisecond
	// An approach speeds up, so its earlier rate of growth lies between these shares of its later one. Something
	// that comes into view starts faster.
	leastEarlier, mostEarlier = 0.3, 1.3
	// An outline must be at least this share as wide one way as another.
	thinnest = 0.3

	// Sizes are in widths of a 4:3 frame. The rate of growth is one over the time to contact.
	smallest, noticed    = 0.1, 0.18
	slowestRate, alarmed = 1.45, 2.15 // per second
	// The strength follows the speed of the edges, which is size times rate, as the locust's looming neuron does.
	mildSpeed, fullSpeed = 0.35, 1.15

	mostProbes = 48
	// If the pixels seem to expand this many times faster than the outline, they match by chance.
	mostFitted = 2.5
	// Expansion must leave at most this share of the misfit that the best sideways motion leaves, less a
	// margin in grey levels.
	expansionBenefit, expansionMargin = 0.8, 1
)

// sighting is the outline of a patch of change in one glimpse.
type sighting struct {
	*glimpse
	outline
}

// find is the strongest approach in a run of glimpses, newest first. probes is scratch space.
func find(glimpses []*glimpse, probes []probe) (strongest Approach) {
	then := spanAfter(glimpses, 0)
	first := spanAfter(glimpses, then)
	now := glimpses[0]
	if first >= len(glimpses) || now.changed == (mask{}) {
		return strongest
	}
	// The trail of recent change joins the pieces of an outline, and joins it to its past.
	var trail mask
	for _, g := range glimpses[:first+1] {
		past := g.changedSeenFrom(now)
		for y := range trail {
			trail[y] |= past[y]
		}
	}
	trail = trail.swollen()
	key := [3]*glimpse{now, glimpses[then], glimpses[first]}
	for patch, ok := trail.takePatch(); ok; patch, ok = trail.takePatch() {
		if approach := judge(key, &patch, probes); approach.Looming > strongest.Looming {
			strongest = approach
		}
	}
	return strongest
}

// spanAfter is the index of the first glimpse that is a span older than the one at from, or one past the last.
func spanAfter(glimpses []*glimpse, from int) int {
	i := from + 1
	for i < len(glimpses) && glimpses[from].time-glimpses[i].time < span {
		i++
	}
	return i
}

// changedSeenFrom is the change in g, moved to where a later glimpse would see it.
func (g *glimpse) changedSeenFrom(later *glimpse) mask {
	shift := g.gaze.minus(later.gaze)
	return g.changed.shifted(int(math.Round(float64(shift.x))), int(math.Round(float64(shift.y))))
}

// judge rates one patch from its outlines in three glimpses, newest first.
func judge(glimpses [3]*glimpse, patch *mask, probes []probe) Approach {
	var seen [3]sighting
	for i, g := range glimpses {
		changed := g.changedSeenFrom(glimpses[0])
		shape, ok := changed.outlineIn(patch)
		if !ok {
			return Approach{}
		}
		seen[i] = sighting{g, shape}
	}
	now, then, first := seen[0], seen[1], seen[2]
	size, later, earlier := now.size(), now.rateSince(then), then.rateSince(first)
	rate := min(present(later, now.time-then.time), present(now.rateSince(first), now.time-first.time))
	if strength(size, rate) == 0 || earlier < leastEarlier*later || earlier > mostEarlier*later || now.thin() {
		return Approach{}
	}
	fitted := now.fittedRateSince(then, patch, probes)
	if fitted > mostFitted*later {
		return Approach{}
	}
	rate = min(rate, present(fitted, now.time-then.time))
	return Approach{Looming: strength(size, rate), Box: now.box()}
}

// present is the rate of growth now, given its mean over a span that has just ended: at a steady speed the time to
// contact has since fallen by half of that span.
func present(mean float64, span time.Duration) float64 {
	const mostGain = 2
	return mean / max(1-mean*span.Seconds()/2, 1.0/mostGain)
}

func strength(size, rate float64) float32 {
	return float32(ramp(size, smallest, noticed) * ramp(rate, slowestRate, alarmed) * ramp(size*rate, mildSpeed, fullSpeed))
}

// ramp rises from 0 at low to 1 at high.
func ramp(value, low, high float64) float64 { return min(max((value-low)/(high-low), 0), 1) }

// typical is the mean of the middle two of four values.
func typical(values [4]float64) float64 {
	slices.Sort(values[:])
	return (values[1] + values[2]) / 2
}

func (s sighting) size() float64 {
	return typical(s.widths()) / math.Sqrt(float64(s.width*s.height)*4/3)
}

func (s sighting) thin() bool {
	widths := s.widths()
	return slices.Min(widths[:]) < thinnest*slices.Max(widths[:])
}

func (s sighting) box() region.Box {
	w, h := float32(s.width), float32(s.height)
	return region.Box{X0: float32(s.low[0]) / w, Y0: float32(s.low[1]) / h, X1: float32(s.high[0]+1) / w, Y1: float32(s.high[1]+1) / h}
}

// rateSince is how fast the outline has grown in most directions, in e-folds per second.
func (s sighting) rateSince(then sighting) float64 {
	ratios, before := s.widths(), then.widths()
	for i := range ratios {
		ratios[i] /= before[i]
	}
	return math.Log(typical(ratios)) / (s.time - then.time).Seconds()
}

// fittedRateSince checks the outline's growth against the pixels, since the outline of change also grows when
// something starts to move or comes into view. It is the rate of the expansion that best turns the earlier picture
// into this one, or 0 if sideways motion does nearly as well.
func (s sighting) fittedRateSince(then sighting, patch *mask, probes []probe) float64 {
	probes = s.sample(patch, probes)
	width, seconds, turn := float32(typical(s.widths())), (s.time - then.time).Seconds(), s.gaze.minus(then.gaze)
	guess := view{s.centre(), then.centre().plus(turn), float32(math.Exp(s.rateSince(then) * seconds))}
	expansion, expanding := then.align(probes, guess, 1, 2/width)
	_, sliding := then.align(probes, view{guess.to, guess.to.plus(turn), 1}, 1, 0)
	beaten := func() bool { return expanding+expansionMargin > expansionBenefit*sliding }
	if !beaten() {
		sliding = then.bestSlide(probes, guess, width*(1-1/guess.scale))
	}
	if beaten() {
		return 0
	}
	return math.Log(float64(expansion.scale)) / seconds
}

// sample appends probes from the cells that changed, and from the middle of the outline, changed or not.
func (s sighting) sample(patch *mask, probes []probe) []probe {
	changed := s.changed
	for y := range changed {
		changed[y] &= patch[y]
	}
	index, every := 0, changed.count()/mostProbes+1
	for x, y := range changed.cells() {
		if index++; index%every == 0 {
			probes = append(probes, probe{point{float32(x), float32(y)}, s.at(x, y)})
		}
	}
	for _, across := range [...]int{3, 4, 6, 7} {
		for _, down := range [...]int{3, 4, 6, 7} {
			x, y := s.low[0]+(s.high[0]-s.low[0])*across/10, s.low[1]+(s.high[1]-s.low[1])*down/10
			probes = append(probes, probe{point{float32(x), float32(y)}, s.at(x, y)})
		}
	}
	return probes
}
