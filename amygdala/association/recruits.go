package association

import (
	"math"
	"slices"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/helmholtz"
)

const (
	// steepness is the one-shot recognition rate. A unit goes from 10% to 90%
	// as the match rises by 0.09.
	steepness = 50
	// conviction is the one-shot generative rate, which gives the response about 95%.
	conviction = 8
	// silent is a threshold that no cue reaches.
	silent = 100 * steepness
)

// Imprint is one cue and the response that it should evoke.
type Imprint struct {
	Cue      []float32
	Response emotion.Category
	// Threshold is the dot product with Cue at which another cue evokes the response half of the time.
	Threshold float32
}

// Recruits is a Helmholtz machine that learns in one shot. Like CeA it stores a
// cue with a response at its side, but each pairing recruits a hidden unit of
// its own, so a new one cannot disturb an old one, and a strange cue fires nothing.
// It belongs to one goroutine.
type Recruits struct {
	machine        *helmholtz.Machine
	paired, winner []float32
}

// Recruit binds each imprint with one step of the sleep rule and one of the wake
// rule. Cues are non-negative, equally long and at most 1 in norm.
func Recruit(imprints []Imprint) *Recruits {
	if len(imprints) == 0 {
		return &Recruits{}
	}
	inputs := len(imprints[0].Cue) + emotion.Count
	unlimited := helmholtz.Limit{Low: float32(math.Inf(-1)), High: float32(math.Inf(1))}
	r := &Recruits{helmholtz.Blank(inputs, len(imprints), unlimited), make([]float32, inputs), make([]float32, len(imprints))}
	recognition, generation := &r.machine.Recognition, &r.machine.Generation

	for unit := range imprints {
		recognition.Bias[unit] = silent
	}
	for unit, imprint := range imprints {
		recognition.Fire(r.pair(imprint.Cue, emotion.Belief{}))
		recognition.Correct(r.only(unit), steepness)
		generation.Fire(r.only(unit))
		generation.Correct(r.pair(imprint.Cue, emotion.Certain(imprint.Response)), conviction)
		clear(generation.Bias)
	}
	for unit, imprint := range imprints {
		recognition.Bias[unit] = steepness * imprint.Threshold
	}
	return r
}

// Recall returns the response that the best-matching unit generates, and the
// probability that this unit fires, which is near 0 for a cue unlike any imprint.
func (r *Recruits) Recall(cue []float32) (response emotion.Belief, strength float32) {
	if r.machine == nil {
		return response.Normalised(), 0
	}
	hidden := r.machine.Recognition.Fire(r.pair(cue, emotion.Belief{}))
	strength = slices.Max(hidden)
	rebuilt := r.machine.Generation.Fire(r.only(slices.Index(hidden, strength)))
	return emotion.Belief(rebuilt[len(cue):]).Normalised(), strength
}

// Clone returns a copy for another goroutine.
func (r *Recruits) Clone() *Recruits {
	if r.machine == nil {
		return r
	}
	return &Recruits{r.machine.Clone(), slices.Clone(r.paired), slices.Clone(r.winner)}
}

func (r *Recruits) pair(cue []float32, response emotion.Belief) []float32 {
	return append(append(r.paired[:0], cue...), response[:]...)
}

func (r *Recruits) only(unit int) []float32 {
	clear(r.winner)
	r.winner[unit] = 1
	return r.winner
}
