package helmholtz

import (
	"math"
	legacy "math/rand"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const tolerance = 1e-5

var unit = Limit{Low: -1, High: 1}

func set(c *Connections, bias []float32, rows ...[]float32) {
	copy(c.Bias, bias)
	for i, row := range rows {
		copy(c.Weights.Row(i), row)
	}
}

func weights(c *Connections) (all []float32) {
	senders, _ := c.Weights.Dims()
	for i := range senders {
		all = append(all, c.Weights.Row(i)...)
	}
	return all
}

func TestFireSubtractsTheBiasFromTheWeightedSum(t *testing.T) {
	m := New(3, 2, unit, 1)
	set(&m.Recognition, []float32{0.25, -0.5}, []float32{0.5, -1}, []float32{1, 1}, []float32{0.5, 0.2})
	// 0.5 + 0.25 - 0.25 = 0.5 and -1 + 0.1 + 0.5 = -0.4.
	assert.InDeltaSlice(t, []float32{0.622459, 0.401312}, m.Recognition.Fire([]float32{1, 0, 0.5}), tolerance)
}

func TestWakeFollowsEquations3And4(t *testing.T) {
	m := New(3, 2, unit, 1)
	set(&m.Recognition, []float32{-99, 99}) // the code is certain
	set(&m.Generation, []float32{0, 0.5, 0}, []float32{0, -0.5, 0.99}, []float32{0.3, 0.3, 0.3})
	recognition := weights(&m.Recognition)

	assert.Equal(t, []float32{1, 0}, m.Wake([]float32{1, 0, 1}, 0.1))

	// The reconstruction is 0.5, 0.268941 and 0.729088; the third weight meets the limit.
	assert.InDeltaSlice(t, []float32{0.05, -0.526894, 1, 0.3, 0.3, 0.3}, weights(&m.Generation), tolerance)
	assert.InDeltaSlice(t, []float32{-0.05, 0.526894, -0.027091}, m.Generation.Bias, tolerance)
	assert.Equal(t, recognition, weights(&m.Recognition))
}

func TestSleepFollowsEquations5And6(t *testing.T) {
	m := New(3, 2, Limit{Low: 0, High: float32(math.Inf(1))}, 1)
	set(&m.Generation, []float32{-99, 99, -99}) // the dream is certain
	set(&m.Recognition, []float32{1, 0}, []float32{2, 0.01}, []float32{0.7, 0.7}, []float32{0, 0.49})
	generation := weights(&m.Generation)

	m.Sleep([]float32{1, 0}, 0.1)

	// The dream is recognised as 0.731059 and 0.622459; the second weight meets the limit.
	assert.InDeltaSlice(t, []float32{2.026894, 0, 0.7, 0.7, 0.026894, 0.427754}, weights(&m.Recognition), tolerance)
	assert.InDeltaSlice(t, []float32{0.973106, 0.062246}, m.Recognition.Bias, tolerance)
	assert.Equal(t, generation, weights(&m.Generation))
}

func TestFeedbackRunsBackThroughTheWeights(t *testing.T) {
	m := New(3, 2, unit, 1)
	set(&m.Recognition, nil, []float32{0.5, -1}, []float32{1, 0.25})
	got := make([]float32, 2)
	m.Recognition.Feedback(got, []float32{0.2, 0.4})
	assert.InDeltaSlice(t, []float32{-0.3, 0.3}, got, tolerance)
}

func TestRelaxMovesTowardsRest(t *testing.T) {
	m, rest := New(1, 2, unit, 1), New(1, 2, unit, 1)
	set(&m.Recognition, []float32{4, 0}, []float32{1, -1})
	set(&rest.Recognition, []float32{0, 0}, []float32{0, 1})
	m.Recognition.Relax(&rest.Recognition, 0.25)
	assert.Equal(t, []float32{0.75, -0.5}, weights(&m.Recognition))
	assert.Equal(t, []float32{3, 0}, m.Recognition.Bias)
}

func TestFantasyHasTheAskedDensity(t *testing.T) {
	m, on := New(1, 100, unit, 1), float32(0)
	for range 1000 {
		for _, state := range m.Fantasy(0.15) {
			on += state
		}
	}
	assert.InDelta(t, 0.15, on/100_000, 0.005)
}

// practise runs wake and sleep on random inputs.
func practise(m *Machine, seed uint64, rate float32) {
	random := rand.New(rand.NewPCG(seed, 1))
	inputs, _ := m.Dims()
	input := make([]float32, inputs)
	for range 20 {
		for i := range input {
			input[i] = max(0, 2*random.Float32()-1)
		}
		m.Wake(input, rate)
		m.Sleep(m.Fantasy(0.3), rate)
	}
}

func check(t *testing.T, property any) {
	t.Helper()
	require.NoError(t, quick.Check(property, &quick.Config{MaxCount: 30, Rand: legacy.New(legacy.NewSource(1))}))
}

func TestWeightsStayInsideAnyLimitAtAnyRate(t *testing.T) {
	check(t, func(seed uint64, inputs, hidden, low, high, rate uint8) bool {
		limit := Limit{Low: -float32(low) / 100, High: float32(high) / 100}
		m := New(1+int(inputs), 1+int(hidden), limit, seed)
		practise(m, seed, float32(rate)/10)
		all := append(weights(&m.Recognition), weights(&m.Generation)...)
		return slices.Min(all) >= limit.Low && slices.Max(all) <= limit.High
	})
}

func TestSeedAndCloneRepeatALife(t *testing.T) {
	check(t, func(seed uint64, inputs, hidden uint8) bool {
		build := func(seed uint64) *Machine { return New(1+int(inputs), 1+int(hidden), unit, seed) }
		m, twin, other := build(seed), build(seed), build(seed+1)
		clone := m.Clone()
		for _, machine := range []*Machine{m, twin, other, clone} {
			practise(machine, seed, 0.1)
		}
		same := func(b *Machine) bool { return slices.Equal(weights(&m.Recognition), weights(&b.Recognition)) }
		return same(twin) && same(clone) && !same(other)
	})
}

func TestWakeSleepLearnsToRebuildPatterns(t *testing.T) {
	m := New(64, 32, unit, 1)
	bars := make([][]float32, 4)
	for i := range bars {
		bars[i] = make([]float32, 64)
		for j := range 16 {
			bars[i][16*i+j] = 1
		}
	}
	for cycle := range 20_000 {
		m.Wake(bars[cycle%len(bars)], 0.01)
		m.Sleep(m.Fantasy(0.15), 0.01)
	}
	for _, bar := range bars {
		// The biases alone would leave an error of 0.375.
		assert.Less(t, m.ReconstructionError(bar), float32(0.1))
	}
}

func TestACycleAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, Workload()))
}

func BenchmarkCycle(b *testing.B) {
	step := Workload()
	for b.Loop() {
		step()
	}
}
