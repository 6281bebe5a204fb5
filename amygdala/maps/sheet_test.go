package maps

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const tolerance = 1e-6

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// workedSheet is 2x2, with two inputs. Units 0 and 3 are a diagonal apart.
func workedSheet() *Sheet {
	s := NewSheet(2, 2, seeded(0))
	copy(s.weights.Row(0), []float32{0.8, 0.5, 0.4, 0.6})
	copy(s.weights.Row(1), []float32{0.2, 0.5, 0.6, 0.4})
	return s
}

func TestRespond(t *testing.T) {
	x := []float32{1, 0.5} // u is 0.9, 0.75, 0.7 and 0.8
	for name, c := range map[string]struct {
		drive, radius float32
		want          []float32
	}{
		"the radius itself is outside": {0, 1, []float32{0.9, 0, 0, 0}},
		"neighbours are spared":        {0, 1.2, []float32{0.9, 0.75, 0.7, 0}},
		"a wide radius spares all":     {0, 1e9, []float32{0.9, 0.75, 0.7, 0.8}},
		"inhibition stops at 1":        {0.28, 1.2, []float32{1, 1, 0.98, 0.08}},
	} {
		s := workedSheet()
		assert.InDeltaSlice(t, c.want, s.Respond(x, c.drive, c.radius), tolerance, name)
		assert.Equal(t, 0, s.Winner(), name)
		assert.InDelta(t, c.want[0], s.Peak(), tolerance, name)
	}
	assert.Panics(t, func() { workedSheet().Respond(x[:1], 0, 1) })
}

func TestLearn(t *testing.T) {
	s := workedSheet()
	s.Respond([]float32{1, 0.5}, 0, 1.2)
	s.Learn(0.1)
	assert.InDelta(t, (0.8+0.09)/1.135, s.Weight(0, 0), tolerance)
	assert.InDelta(t, (0.2+0.045)/1.135, s.Weight(1, 0), tolerance)
	assert.InDelta(t, (0.4+0.07)/1.105, s.Weight(0, 2), tolerance)
	assert.InDelta(t, 0.6, s.Weight(0, 3), tolerance, "an inhibited unit learns nothing")
}

func TestChangingTheOutputGatesLearning(t *testing.T) {
	s := workedSheet()
	s.Respond([]float32{1, 0}, 0, 2)[0] = 0
	s.Learn(0.1)
	assert.InDelta(t, 0.8, s.Weight(0, 0), tolerance)
	assert.InDelta(t, 0.55/1.05, s.Weight(0, 1), tolerance)
}

// unitWeights returns the weights unit by unit.
func unitWeights(s *Sheet) [][]float64 {
	w := make([][]float64, len(s.Output()))
	for j := range w {
		for k := range s.Inputs() {
			w[j] = append(w[j], float64(s.Weight(k, j)))
		}
	}
	return w
}

// densely applies the paper's equations as they are written, and returns y.
func densely(w [][]float64, side int, x []float32, drive, radius, rate float64) []float64 {
	f := func(u float64) float64 { return min(max(u, 0), 1) }
	u, y := make([]float64, len(w)), make([]float64, len(w))
	for j := range w {
		u[j] = drive
		for k := range x {
			u[j] += float64(x[k]) * w[j][k]
		}
	}
	winner := slices.Index(u, slices.Max(u))
	for j := range w {
		if y[j] = f(u[j]); Distance(j, winner, side) >= radius {
			y[j] = f(u[j] - f(u[winner]))
		}
		var total float64
		for k := range x {
			w[j][k] += rate * float64(x[k]) * y[j]
			total += w[j][k]
		}
		for k := range x {
			w[j][k] /= total
		}
	}
	return y
}

func sparse(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for k := range x {
		x[k] = max(2*rng.Float32()-1, 0)
	}
	x[rng.IntN(n)] = 1
	return x
}

func TestLazyNormalisationFollowsTheDenseEquations(t *testing.T) {
	for seed := range uint64(10) {
		rng := seeded(seed)
		inputs, side := 20+rng.IntN(30), 2+rng.IntN(6)
		s := NewSheet(inputs, side, rng)
		w := unitWeights(s)
		for range 200 { // long enough for scales to pass minScale
			x, drive, radius, rate := sparse(rng, inputs), rng.Float32(), 0.5+3*rng.Float32(), 0.05*rng.Float32()
			want := densely(w, side, x, float64(drive), float64(radius), float64(rate))
			require.InDeltaSlice(t, want, s.Respond(x, drive, radius), 1e-4, "seed %d", seed)
			s.Learn(rate)
		}
		for j, got := range unitWeights(s) {
			require.InDeltaSlice(t, w[j], got, 1e-5)
		}
	}
}

func TestWeightsStayNormalisedAndNormalAtAnyRate(t *testing.T) {
	const leastNormal = 0x1p-126
	for _, rate := range []float32{1e-7, 0.05, 1000} {
		rng := seeded(1)
		s := NewSheet(12, 3, rng)
		for range 3 * maxLessons {
			x := sparse(rng, 12)
			x[0], x[1] = 0, 1e-42 // these synapses wither
			s.Respond(x, rng.Float32(), 1.5)
			s.Learn(rate)
		}
		for _, unit := range unitWeights(s) {
			var total float64
			for _, w := range unit {
				require.True(t, w == 0 || w >= leastNormal, "rate %g left the weight %g", rate, w)
				total += w
			}
			assert.InDelta(t, 1, total, 1e-3, "rate %g", rate)
		}
	}
}

func TestSilentAndSpoiledInputsTeachNothing(t *testing.T) {
	s := workedSheet()
	before := unitWeights(s)
	assert.Equal(t, make([]float32, 4), s.Respond([]float32{float32(math.NaN()), -1}, 0, 2))
	s.Respond([]float32{0, 0}, 1, 2)
	s.Learn(1)
	assert.Equal(t, before, unitWeights(s))
}

func TestSchedule(t *testing.T) {
	s := Schedule{RadiusMin: 1, RadiusMax: 5, RadiusSpread: 10, RateMin: 0.1, RateMax: 0.5, RateSpread: 2}
	assert.InDeltaSlice(t, []float32{5, 3.426123, 1}, []float32{s.Radius(0), s.Radius(10), s.Radius(1e3)}, tolerance)
	assert.InDeltaSlice(t, []float32{0.5, 0.247152, 0.1}, []float32{s.Rate(0), s.Rate(8), s.Rate(1e3)}, tolerance)
}
