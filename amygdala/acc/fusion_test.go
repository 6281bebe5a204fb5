package acc

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
)

func TestFuseMultipliesReadingsByReliability(t *testing.T) {
	fused := Fusion{Reliability: [sources]float64{0, 1, 2}}.Fuse(Readings{
		emotion.Certain(emotion.Stress), {0.4, 0.2, 0.2, 0.2}, {0.2, 0.4, 0.2, 0.2},
	})
	// The products are 0.016, 0.032, 0.008 and 0.008.
	assert.InDeltaSlice(t, []float32{0.25, 0.5, 0.125, 0.125}, fused[:], 0.002)
}

func TestCalibrateMeasuresReliability(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// witness is 85% sure of what it says, which is the truth at this rate and otherwise a guess.
	witness := func(truth emotion.Category, rate float64) emotion.Belief {
		if random.Float64() > rate {
			truth = emotion.Category(random.IntN(emotion.Count))
		}
		return emotion.Belief{}.Normalised().Towards(emotion.Certain(truth), 0.8)
	}
	trials := make([]Trial, 5000)
	for i := range trials {
		truth := emotion.Category(i % emotion.Count)
		trials[i] = Trial{Readings{witness(truth, 0.8), witness(truth, 0.4), witness(truth, 0)}, truth}
	}
	fusion, err := Calibrate(trials)
	require.NoError(t, err)
	// Their true odds are 17, 3.67 and 1 against the 17 that they claim.
	assert.InDeltaSlice(t, []float64{1, 0.46, 0}, fusion.Reliability[:], 0.1)

	var confidence, right float64
	for _, trial := range trials {
		fused := fusion.Fuse(trial.Readings)
		confidence += float64(fused[fused.Best()])
		if fused.Best() == trial.Truth {
			right++
		}
	}
	assert.InEpsilon(t, right, confidence, 0.03)

	few, err := Calibrate(trials[:2])
	require.NoError(t, err)
	origin := Uncalibrated()
	assert.InDeltaSlice(t, origin.Reliability[:], few.Reliability[:], 0.05)
}
