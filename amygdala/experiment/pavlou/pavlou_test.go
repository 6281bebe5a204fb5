package pavlou

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/maps"
)

func TestTheClaimsHoldOnOneSeed(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for the paper's 1230 epochs")
	}
	for name, run := range map[string]func(experiment.Options) (experiment.Report, error){"maps": Maps, "masking": Masking} {
		t.Run(name, func(t *testing.T) {
			report, err := run(experiment.Options{Length: experiment.Short, Seed: 100})
			require.NoError(t, err)
			assert.NotEmpty(t, report.Claims)
			assert.NoError(t, report.Err())
			assert.NoError(t, report.SaveFigures(t.TempDir()))
		})
	}
}

// untrained has the neighbourhood of a trained network and nothing else.
func untrained() *subject {
	return &subject{Network: maps.New(maps.DefaultConfig(maps.Places, maps.Places), 1), blobs: maps.Blobs(), epoch: organisationEpochs}
}

func TestAnUntrainedNetworkFailsTheClaims(t *testing.T) {
	s := untrained()
	claims, _ := judgeMaps([]*conditioning{{cs: place(6, 7), before: s.survey(), after: s.survey()}})
	assert.Subset(t, experiment.Report{Claims: claims}.Failed(), []string{
		"topography_lgn", "topography_lp", "topography_vc", "topography_am",
		"alignment_lgn", "alignment_lp", "conditioning", "generalisation",
	})
}

func TestAnIdenticalPairIsAnOrdinaryPresentation(t *testing.T) {
	s, p := untrained(), place(6, 7)
	want := s.Present(s.blobs[p], s.radius())
	assert.InDelta(t, want, s.trial(p, p, masked), 1e-6)
	assert.InDelta(t, want, s.trial(p, place(1, 1), unmasked), 1e-6)
}

func TestTopography(t *testing.T) {
	var perfect, turned, scrambled tuning
	perfect.side, turned.side, scrambled.side = maps.Azimuths, maps.Azimuths, maps.Azimuths
	for p, random := range rand.New(rand.NewPCG(1, 0)).Perm(maps.Places) {
		x, y := cell(p)
		perfect.winners[p], turned.winners[p], scrambled.winners[p] = y*maps.Azimuths+x, x*maps.Azimuths+y, random
	}
	assert.InDelta(t, 1, perfect.topography(), 1e-4)
	assert.InDelta(t, 1, perfect.alignment(&turned), 1e-4)
	assert.InDelta(t, 0, scrambled.topography(), 0.1)
}

func TestEqualValuesShareTheirRank(t *testing.T) {
	assert.Equal(t, []float64{4, 1, 2.5, 2.5}, ranks([]float64{9, 0, 5, 5}))
}
