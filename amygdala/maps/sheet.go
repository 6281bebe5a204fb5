// Package maps implements the topographic conditioning maps of Pavlou and
// Casey, "A Computational Platform for Visual Fear Conditioning" (IJCNN 2009):
// sheets of competing units with normalised Hebbian learning, wired as the
// lateral geniculate nucleus (LGN), the lateral posterior nucleus (LP), the
// visual cortex (VC) and the amygdala (AM).
//
// Nothing here is safe for concurrent use, and no presentation allocates.
package maps

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/limbic/limbic/internal/kernel"
)

const (
	// negligible is the level up to which a sender counts as silent. Weights
	// sum to 1, so all such senders together move no unit by more than this,
	// far below float32's resolution of a response.
	negligible = 1e-10
	// withered is the weight under which a synapse is set to zero, before its
	// products become denormal numbers, which some processors handle slowly.
	withered = 1e-20
	// A sheet is normalised in full when a unit's scale falls to minScale, or
	// after maxLessons updates, so that rounding cannot build up.
	minScale   = 1e-9
	maxLessons = 4096
)

// Sheet is one square map. Units are numbered row by row.
//
// Unit j's weight from input k is weights[k][j] * scale[j]. Normalising a unit
// is thus one division, and learning touches only the active inputs' rows.
type Sheet struct {
	side    int
	weights kernel.Matrix
	scale   []float32
	lessons int // updates since the last full normalisation

	// The latest presentation.
	input  []float32
	active []int32
	output []float32
	winner int

	scratch []float32 // a value for each column of weights
	firing  []int32
}

// NewSheet returns a side by side map with random, normalised weights.
func NewSheet(inputs, side int, rng *rand.Rand) *Sheet {
	units := side * side
	s := &Sheet{
		side:    side,
		weights: kernel.NewMatrix(inputs, kernel.Padded(units)),
		scale:   make([]float32, units),
		input:   make([]float32, inputs),
		active:  make([]int32, 0, inputs),
		output:  make([]float32, units),
		scratch: make([]float32, kernel.Padded(units)),
		firing:  make([]int32, 0, units),
	}
	for k := range inputs {
		for j := range units {
			s.weights.Row(k)[j] = 1 - rng.Float32()
		}
	}
	s.normalise()
	return s
}

// Side returns the number of units along one edge.
func (s *Sheet) Side() int { return s.side }

// Inputs returns the number of inputs.
func (s *Sheet) Inputs() int { return len(s.input) }

// Weight returns the weight from an input to a unit.
func (s *Sheet) Weight(input, unit int) float32 { return s.weights.Row(input)[unit] * s.scale[unit] }

// Output returns the latest response, valid until the next one. [Sheet.Learn]
// reads this very slice, so a caller may change it to gate which units learn.
func (s *Sheet) Output() []float32 { return s.output }

// Winner returns the unit with the greatest input in the latest response.
func (s *Sheet) Winner() int { return s.winner }

// Peak returns the winner's output, the greatest on the sheet.
func (s *Sheet) Peak() float32 { return s.output[s.winner] }

// Respond presents x, whose values run from 0 to 1, and returns [Sheet.Output].
// It panics unless x has a value for every input.
//
// Each unit's input is u = sum(x * w) + drive, where drive is the weighted US.
// Units nearer to the winner than radius, which must be positive, give f(u);
// the others give f(u - the winner's output); f clips to [0, 1].
func (s *Sheet) Respond(x []float32, drive, radius float32) []float32 {
	if len(x) != len(s.input) {
		panic("maps: wrong number of inputs")
	}
	copy(s.input, x)
	s.active = kernel.Above(s.active, s.input, negligible)
	s.weights.Sum(s.scratch, s.active, s.input)

	u := s.scratch[:len(s.scale)]
	winner, greatest := 0, float32(0)
	for j, scale := range s.scale {
		u[j] *= scale
		if u[j] > greatest {
			winner, greatest = j, u[j]
		}
	}
	s.winner = winner
	s.inhibit(u, drive)
	s.spare(u, drive, radius)
	return s.output
}

// inhibit gives every unit the output of a loser.
func (s *Sheet) inhibit(u []float32, drive float32) {
	if u[s.winner]+drive <= 1 {
		clear(s.output) // a winner that is not saturated silences all
		return
	}
	for j := range s.output {
		s.output[j] = ramp(u[j] + drive - 1)
	}
}

// spare lifts the inhibition from the winner's neighbourhood.
func (s *Sheet) spare(u []float32, drive, radius float32) {
	reach := int(min(radius, float32(s.side)))
	row, column := s.winner/s.side, s.winner%s.side
	for r := max(row-reach, 0); r <= min(row+reach, s.side-1); r++ {
		for c := max(column-reach, 0); c <= min(column+reach, s.side-1); c++ {
			if float32((r-row)*(r-row)+(c-column)*(c-column)) < radius*radius {
				s.output[r*s.side+c] = ramp(u[r*s.side+c] + drive)
			}
		}
	}
}

// ramp is the paper's f.
func ramp(u float32) float32 {
	switch {
	case u > 1:
		return 1
	case u > 0:
		return u
	}
	return 0
}

// Learn applies the normalised Hebbian rule to the latest presentation: each
// weight grows by rate * x * y, then each unit's weights are scaled to sum to 1.
func (s *Sheet) Learn(rate float32) {
	if rate <= 0 {
		return
	}
	var total float32
	for _, k := range s.active {
		total += s.input[k]
	}
	s.lessons++
	stale := s.lessons >= maxLessons

	clear(s.scratch)
	s.firing = kernel.Above(s.firing, s.output, negligible)
	for _, j := range s.firing {
		growth := rate * s.output[j]
		s.scratch[j] = growth / s.scale[j]
		s.scale[j] /= 1 + growth*total
		stale = stale || s.scale[j] < minScale
	}
	s.weights.Add(s.scratch, s.active, s.input, 0, math.MaxFloat32)
	if stale {
		s.normalise()
	}
}

// normalise makes the stored weights the true ones.
func (s *Sheet) normalise() {
	totals := s.scratch[:len(s.scale)]
	clear(totals)
	for k := range s.input {
		for j, w := range s.weights.Row(k)[:len(totals)] {
			totals[j] += w
		}
	}
	for k := range s.input {
		row := s.weights.Row(k)
		for j, total := range totals {
			if row[j] /= total; row[j] < withered {
				row[j] = 0
			}
		}
	}
	for j := range s.scale {
		s.scale[j] = 1
	}
	s.lessons = 0
}

// Clone returns an independent copy.
func (s *Sheet) Clone() *Sheet {
	clone := *s
	clone.weights = s.weights.Clone()
	clone.scale = slices.Clone(s.scale)
	clone.input = slices.Clone(s.input)
	clone.active = append(make([]int32, 0, len(s.input)), s.active...)
	clone.output = slices.Clone(s.output)
	clone.scratch = make([]float32, len(s.scratch))
	clone.firing = make([]int32, 0, len(s.output))
	return &clone
}
