package yau

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/experiment"
)

// gradient marks steep changes of grey. It stands in for Canny, which needs cgo.
func gradient(picture *image.Gray) ([]byte, error) {
	edges := make([]byte, len(picture.Pix))
	for i := range len(edges) - picture.Stride {
		across, down := int(picture.Pix[i])-int(picture.Pix[i+1]), int(picture.Pix[i])-int(picture.Pix[i+picture.Stride])
		if across*across+down*down > 100*100 {
			edges[i] = 255
		}
	}
	return edges, nil
}

func TestAShortRun(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for 70,000 cycles")
	}
	report, err := Run(experiment.Options{Length: experiment.Short}, gradient)
	require.NoError(t, err)
	// Experiment 1 finds its first feature only after some 100,000 cycles.
	assert.Contains(t, report.Failed(), "unbounded_runs_away")
	for _, name := range []string{"bounded_stays_stable", "paper_recall", "recall", "held_out", "noise_10"} {
		i := slices.IndexFunc(report.Claims, func(c experiment.Claim) bool { return c.Name == name })
		assert.True(t, report.Claims[i].Holds, report.Claims[i])
	}
	assert.NoError(t, report.SaveFigures(t.TempDir()))
}

func TestUnboundedWeightsRunAway(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for 240,000 cycles")
	}
	faces, err := Retina(gradient).look(centred)
	require.NoError(t, err)
	h := trainPaperModel(tableII()[0], faces, 240_000, 0)
	assert.Greater(t, h.last().largestWeight, 4*h.points[0].largestWeight)
	assert.Less(t, h.last().blaError, h.points[0].blaError)
}

func TestRecallDoesNotSeeTheLastResponse(t *testing.T) {
	faces, err := Retina(gradient).look(centred)
	require.NoError(t, err)
	for _, s := range tableII() {
		m := newPaperModel(s, 1)
		m.cycle(faces[0])
		want := m.Recall(faces[0].edges)
		m.ceaInput(face{faces[0].edges, emotion.Stress})
		assert.Equal(t, want, m.Recall(faces[0].edges))
	}
}

func TestFeedbackChoosesUnitsInProportion(t *testing.T) {
	m, feedback, counts := newPaperModel(tableII()[0], 1), make([]float32, hidden), map[int]float64{}
	feedback[0], feedback[7], feedback[hidden-1] = 0.2, 0.6, 0.2
	for range 5000 {
		counts[m.choose(feedback)] += 1.0 / 5000
	}
	assert.InDeltaMapValues(t, map[int]float64{0: 0.2, 7: 0.6, hidden - 1: 0.2}, counts, 0.03)
}

func TestEachPoseIsHeldOutOnce(t *testing.T) {
	faces := []face{{label: 0}, {label: 1}, {label: 2}, {label: 3}}
	var all []face
	for fold := range 2 {
		seen, unseen := split(faces, []int{2, 0, 3, 1}, fold, 2)
		assert.ElementsMatch(t, faces, slices.Concat(seen, unseen))
		all = append(all, unseen...)
	}
	assert.ElementsMatch(t, faces, all)
}

func TestEveryDistortionChangesEveryFace(t *testing.T) {
	trials, err := distortions(func(picture *image.Gray) ([]byte, error) {
		for i := range picture.Pix {
			picture.Pix[i] /= 200 // a threshold near the shell's grey shows faint noise too
		}
		return picture.Pix, nil
	}, rand.New(rand.NewPCG(1, 0)))
	require.NoError(t, err)
	for pose := range trials[0].faces {
		clean := centred(pose).Pix
		for _, trial := range trials {
			same := slices.EqualFunc(clean, trial.faces[pose].edges, func(grey byte, x float32) bool { return float32(grey/200) == x })
			require.False(t, same, "%s, pose %d", trial.name, pose)
		}
	}
}

func TestARetinasErrorStopsTheRun(t *testing.T) {
	_, err := Run(experiment.Options{}, func(*image.Gray) ([]byte, error) { return nil, errors.New("blind") })
	assert.EqualError(t, err, "finding the edges of face 1: blind")
}

func TestRelapse(t *testing.T) {
	h := &history{points: slices.Repeat([]checkpoint{{blaError: 2}}, checkpoints)}
	h.points[0].blaError, h.points[20].blaError, h.points[50].blaError = 9, 1, 3
	assert.InDelta(t, 3, h.relapse(), 1e-9)
}
