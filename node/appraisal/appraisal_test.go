package appraisal

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/helmholtz"
	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/node/params"
)

func newAppraiser(t testing.TB) *Appraiser {
	t.Helper()
	a, err := New(params.Default())
	require.NoError(t, err)
	t.Cleanup(a.Close)
	return a
}

// valFace is a face of the val split, as the built-in cortex sees it.
type valFace struct {
	Example
	observation
}

// The cortex takes seconds over val, so the tests share its work.
var val struct {
	sync.Once
	faces []valFace
}

func valFaces(t testing.TB) []valFace {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: reads the whole val split")
	}
	folder := testenv.Shared(t, "data/faces")
	val.Do(func() {
		faces, err := dataset.FERPlus(folder, "val")
		require.NoError(t, err)
		senses := newAppraiser(t).senses
		for _, face := range faces {
			v := valFace{Example: Example{face.Pixels, face.Votes}}
			require.NoError(t, v.open(func(crop, _ gocv.Mat) (err error) {
				v.observation, err = senses.observe(crop)
				return err
			}))
			val.faces = append(val.faces, v)
		}
	})
	return val.faces
}

func fast(r Reading) emotion.Belief  { return r.Fast }
func slow(r Reading) emotion.Belief  { return r.Slow }
func fused(r Reading) emotion.Belief { return r.Fused }

// score gives a route's plain and balanced accuracy, in per cent.
func score(a *Appraiser, faces []valFace, route func(Reading) emotion.Belief) (accuracy, balanced float64) {
	var right, all [emotion.Count]float64
	for i := range faces {
		truth := faces[i].Votes.Best()
		all[truth]++
		if route(a.read(&faces[i].observation)).Best() == truth {
			right[truth]++
		}
	}
	for c := range all {
		accuracy += 100 * right[c] / float64(len(faces))
		balanced += 100 * right[c] / all[c] / emotion.Count
	}
	return accuracy, balanced
}

// keepsAccuracy checks that a change costs each route at most one point on val.
func keepsAccuracy(t *testing.T, changed *Appraiser, faces []valFace) {
	t.Helper()
	innate := newAppraiser(t)
	for name, route := range map[string]func(Reading) emotion.Belief{"fast": fast, "slow": slow, "fused": fused} {
		before, _ := score(innate, faces, route)
		after, _ := score(changed, faces, route)
		t.Logf("%s: %.2f%% before, %.2f%% after", name, before, after)
		assert.GreaterOrEqual(t, after, before-1, name)
	}
}

func TestBuiltInModelWasTrainedOnTheBuiltInCortex(t *testing.T) {
	assert.NotEmpty(t, newAppraiser(t).model.Ranges, "run 'make model'")
}

func TestAccuracyOnVal(t *testing.T) {
	a, faces := newAppraiser(t), valFaces(t)
	fastAccuracy, fastBalanced := score(a, faces, fast)
	slowAccuracy, _ := score(a, faces, slow)
	accuracy, balanced := score(a, faces, fused)
	assert.GreaterOrEqual(t, fastAccuracy, 45.0)
	assert.GreaterOrEqual(t, fastBalanced, 35.0)
	assert.GreaterOrEqual(t, accuracy, max(slowAccuracy, 85))
	assert.GreaterOrEqual(t, balanced, 80.0)

	var confidence float64
	for i := range faces {
		belief := a.read(&faces[i].observation).Fused
		confidence += 100 * float64(belief[belief.Best()]) / float64(len(faces))
	}
	t.Logf("mean confidence %.1f%%, accuracy %.1f%%", confidence, accuracy)
	assert.InDelta(t, accuracy, confidence, 2)
}

func TestScramblingAMachineDropsItsRouteToChance(t *testing.T) {
	faces, random := valFaces(t), rand.New(rand.NewPCG(1, 1))
	for name, part := range map[string]func(*association.Network) *helmholtz.Machine{
		"BLA": func(n *association.Network) *helmholtz.Machine { return n.BLA },
		"CeA": func(n *association.Network) *helmholtz.Machine { return n.CeA },
	} {
		const scrambles = 8 // one alone may agree with a category by luck
		a := newAppraiser(t)
		var fastMean, slowMean float64
		for range scrambles {
			part(a.fast.Network).Recognition.Randomise(1, random)
			part(a.slow.Network).Recognition.Randomise(1, random)
			_, fastBalanced := score(a, faces[:1000], fast)
			_, slowBalanced := score(a, faces[:1000], slow)
			fastMean, slowMean = fastMean+fastBalanced/scrambles, slowMean+slowBalanced/scrambles
		}
		t.Logf("%s scrambled: fast %.1f%%, slow %.1f%%", name, fastMean, slowMean)
		assert.InDeltaSlice(t, []float64{25, 25}, []float64{fastMean, slowMean}, 7, name)
	}
}

func TestLifelongLearning(t *testing.T) {
	faces := valFaces(t)
	for name, company := range map[string][]valFace{"one face": faces[:1], "a household": faces[10:15], "a crowd": faces} {
		t.Run(name, func(t *testing.T) {
			a := newAppraiser(t)
			reconstruction := func() (fast, slow float32) {
				for i := range company {
					a.read(&company[i].observation)
					fast += a.fast.BLA.ReconstructionError(a.edges[:]) / float32(len(company))
					slow += a.slow.BLA.ReconstructionError(a.features) / float32(len(company))
				}
				return fast, slow
			}
			fastBefore, slowBefore := reconstruction()
			for frame := range 100_000 {
				a.read(&company[frame/30%len(company)].observation)
				a.Rehearse()
			}
			fastAfter, slowAfter := reconstruction()
			t.Logf("reconstruction error: fast %.3f to %.3f, slow %.3f to %.3f", fastBefore, fastAfter, slowBefore, slowAfter)
			if len(company) < len(faces) {
				assert.Less(t, fastAfter, 0.7*fastBefore)
				assert.Less(t, slowAfter, 0.7*slowBefore)
			}
			keepsAccuracy(t, a, faces)
		})
	}
}

// BenchmarkReadAndRehearse leaves out the cortex and the sketch.
func BenchmarkReadAndRehearse(b *testing.B) {
	a, faces := newAppraiser(b), valFaces(b)
	for i := 0; b.Loop(); i++ {
		a.read(&faces[i%len(faces)].observation)
		a.Rehearse()
	}
}

func TestAnUnknownCortexIsRelayed(t *testing.T) {
	a, faces := newAppraiser(t), valFaces(t)
	own, _ := score(a, faces, func(r Reading) emotion.Belief { return r.Cortex })
	a.model.adapt()
	a.slow = association.NewLifelong(a.model.Slow)
	for _, route := range []func(Reading) emotion.Belief{slow, fused} {
		accuracy, _ := score(a, faces, route)
		assert.Greater(t, accuracy, own-1)
	}
}
