package maps

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func small(seed uint64) *Network {
	return New(Config{Detail: 9, Coarse: 4, LGN: 4, LP: 3, VC: 3, AM: 2, USWeight: 0.4}, seed)
}

func stimulus(seed uint64) Stimulus {
	rng := seeded(seed)
	return Stimulus{Detail: sparse(rng, 9), Coarse: sparse(rng, 4)}
}

func practise(n *Network) *Network {
	for seed := range uint64(50) {
		n.Present(stimulus(seed), 1.5)
		n.Learn(0.1)
	}
	return n
}

func encode(t testing.TB, n *Network) []byte {
	data, err := n.MarshalBinary()
	require.NoError(t, err)
	return data
}

func TestWiring(t *testing.T) {
	n, s := small(1), stimulus(1)
	s.US = 0.5
	twin := n.Clone()
	lgn, lp := twin.LGN.Respond(s.Detail, 0, 2), twin.LP.Respond(s.Coarse, 0.2, 2)
	vc := twin.VC.Respond(slices.Concat(lgn, lp), 0, 2)
	am := twin.AM.Respond(slices.Concat(vc, lp), 0.2, 2)

	assert.Equal(t, slices.Max(am), n.Present(s, 2))
	for i, sheet := range n.Sheets() {
		assert.Equal(t, twin.Sheets()[i].Output(), sheet.Output())
	}
}

func TestCuttingTheLinkLeavesOnlyTheCortex(t *testing.T) {
	n := small(1)
	both := n.Present(stimulus(1), 2)
	cortical := n.Amygdala(n.VC.Output(), nil, 0, 2)
	assert.Less(t, cortical, both)
	assert.Positive(t, n.Amygdala(nil, n.LP.Output(), 0, 2))

	n.Direct = false
	assert.Equal(t, cortical, n.Present(stimulus(1), 2))
	assert.Zero(t, n.Amygdala(nil, n.LP.Output(), 0, 2))
}

func TestTheUSRaisesAMAndLeavesLGN(t *testing.T) {
	paired, unpaired, blobs := New(DefaultConfig(Places, Places), 1), New(DefaultConfig(Places, Places), 1), Blobs()
	const cs = 100
	for range 30 {
		for place, blob := range blobs {
			unpaired.Present(blob, 1.5)
			unpaired.Learn(0.05)
			if place == cs {
				blob.US = 1
			}
			paired.Present(blob, 1.5)
			paired.Learn(0.05)
		}
	}
	assert.Greater(t, paired.Present(blobs[cs], 1.5), 2*unpaired.Present(blobs[cs], 1.5))
	assert.Equal(t, unitWeights(unpaired.LGN), unitWeights(paired.LGN))
}

func TestSeedsRepeatAndClonesAreIndependent(t *testing.T) {
	n := small(1)
	untrained, clone := encode(t, n), n.Clone()
	assert.Equal(t, encode(t, practise(small(1))), encode(t, practise(clone)))
	assert.Equal(t, untrained, encode(t, n))
	assert.NotEqual(t, untrained, encode(t, small(2)))
}

func TestSavedWeightsComeBack(t *testing.T) {
	trained, loaded := practise(small(1)), practise(small(2))
	require.NoError(t, loaded.UnmarshalBinary(encode(t, trained)))
	assert.Equal(t, encode(t, trained), encode(t, loaded))
	assert.InDelta(t, trained.Present(stimulus(99), 2), loaded.Present(stimulus(99), 2), tolerance)

	data, err := trained.LP.MarshalBinary()
	require.NoError(t, err)
	sheet := small(3).LP
	require.NoError(t, sheet.UnmarshalBinary(data))
	assert.Equal(t, unitWeights(trained.LP), unitWeights(sheet))
	assert.ErrorContains(t, NewSheet(9, 2, seeded(0)).UnmarshalBinary(data), "4 inputs and 9 units, want 9 and 4")
}

func TestDamagedWeightsAreRefusedWhole(t *testing.T) {
	good := encode(t, practise(small(1)))
	ending := func(weight float64) []byte {
		return binary.LittleEndian.AppendUint32(slices.Clone(good[:len(good)-4]), math.Float32bits(float32(weight)))
	}
	for cause, data := range map[string][]byte{
		"maps have 0 bytes": nil,
		"weight NaN":        ending(math.NaN()),
		"weight -1":         ending(-1),
		"sum to +Inf":       ending(math.Inf(1)),
	} {
		n := small(2)
		assert.ErrorContains(t, n.UnmarshalBinary(data), cause)
		assert.Equal(t, encode(t, small(2)), encode(t, n))
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	f.Add(encode(f, small(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		n := small(2)
		_ = n.UnmarshalBinary(data)
		peak := practise(n).Present(stimulus(1), 2)
		require.True(t, peak >= 0 && peak <= 1, "peak %g", peak)
	})
}

func TestBlobsAreThePapersGaussians(t *testing.T) {
	x := Blobs()[3*Elevations+5].Detail
	assert.InDeltaSlice(t, []float64{1, 1 / math.E, 1 / math.E, math.Exp(-2)},
		[]float32{x[3*Elevations+5], x[3*Elevations+6], x[2*Elevations+5], x[4*Elevations+4]}, tolerance)
}

func TestAStepAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, Workload()))
}

func BenchmarkStep(b *testing.B) {
	step := Workload()
	for b.Loop() {
		step()
	}
}
