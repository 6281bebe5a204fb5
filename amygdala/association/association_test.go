package association

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
)

const inputs = 80

// pairings are sparse random patterns with arbitrary responses.
func pairings(count int) []Imprint {
	random, imprints := rand.New(rand.NewPCG(1, 1)), make([]Imprint, count)
	for i := range imprints {
		imprints[i] = Imprint{make([]float32, inputs), emotion.Category(i % emotion.Count), 0.75}
		for _, unit := range random.Perm(inputs)[:16] {
			imprints[i].Cue[unit] = 0.25 // a unit vector
		}
	}
	return imprints
}

func trained(imprints []Imprint) *Network {
	n := New(inputs, 1)
	for cycle := range 8000 {
		imprint := imprints[cycle%len(imprints)]
		n.Learn(imprint.Cue, emotion.Certain(imprint.Response), 1)
	}
	return n
}

func recalled(n *Network, imprints []Imprint) (count int) {
	for _, imprint := range imprints {
		if n.Recall(imprint.Cue).Best() == imprint.Response {
			count++
		}
	}
	return count
}

func TestArbitraryResponsesAreRecalled(t *testing.T) {
	imprints := pairings(40)
	assert.Less(t, recalled(New(inputs, 1), imprints), 20)
	assert.Equal(t, 40, recalled(trained(imprints), imprints))
}

func TestRecallIgnoresTheLastResponse(t *testing.T) {
	imprints := pairings(8)
	n := trained(imprints)
	before := n.Recall(imprints[0].Cue)
	n.Learn(imprints[1].Cue, emotion.Certain(emotion.Stress), 0)
	assert.Equal(t, before, n.Recall(imprints[0].Cue))
}

func TestStaringImprovesReconstructionAndSparesRecall(t *testing.T) {
	imprints := pairings(41)
	stranger, imprints := imprints[40].Cue, imprints[:40]
	innate := trained(imprints)
	l := NewLifelong(innate)
	for range 20_000 {
		l.Rehearse(stranger)
	}
	assert.Less(t, l.BLA.ReconstructionError(stranger), innate.BLA.ReconstructionError(stranger)/2)
	assert.NotEqual(t, innate.BLA.Recognition.Bias, l.BLA.Recognition.Bias, "sleep goes on")
	assert.Equal(t, 40, recalled(l.Network, imprints))
}

func TestRecruitsRecallInOneShotAndOnlyWhatTheyKnow(t *testing.T) {
	imprints := pairings(120)
	known, strange := imprints[:100], imprints[100:]
	recruits := Recruit(known).Clone()
	for _, imprint := range known {
		response, strength := recruits.Recall(imprint.Cue)
		assert.Greater(t, response[imprint.Response], float32(0.9))
		assert.Greater(t, strength, float32(0.99))
	}
	for _, imprint := range strange {
		_, strength := recruits.Recall(imprint.Cue)
		assert.Less(t, strength, float32(0.01))
	}
	_, strength := Recruit(nil).Clone().Recall(known[0].Cue)
	assert.Zero(t, strength)
}

func TestNothingAllocates(t *testing.T) {
	imprints := pairings(4)
	l, recruits, cue := NewLifelong(New(inputs, 1)), Recruit(imprints), imprints[0].Cue
	assert.Zero(t, testing.AllocsPerRun(consolidationPeriod, func() {
		l.Learn(cue, emotion.Certain(emotion.Calm), 1)
		l.Rehearse(cue)
		recruits.Recall(cue)
	}))
}

func TestAStoredNetworkAnswersAlike(t *testing.T) {
	imprints := pairings(8)
	n := trained(imprints)
	data, err := n.MarshalBinary()
	require.NoError(t, err)
	var stored Network
	require.NoError(t, stored.UnmarshalBinary(data))
	for _, imprint := range imprints {
		want, got := n.Recall(imprint.Cue), stored.Recall(imprint.Cue)
		assert.InDeltaSlice(t, want[:], got[:], 0.005)
		assert.InDelta(t, n.BLA.ReconstructionError(imprint.Cue), stored.BLA.ReconstructionError(imprint.Cue), 0.001)
	}
	for _, damaged := range [][]byte{nil, data[:len(data)-1], {255, 255, 255, 255}} {
		assert.Error(t, stored.UnmarshalBinary(damaged))
	}
}
