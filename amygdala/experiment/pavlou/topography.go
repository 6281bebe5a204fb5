package pavlou

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/limbic/limbic/amygdala/maps"
)

// topography is the rank correlation, over all pairs of stimuli, of their
// distance in the visual field with the distance of their winners.
func (t *tuning) topography() float64 {
	return spearman(pairwise(func(a, b int) float64 { return maps.Distance(a, b, maps.Elevations) }), t.distances())
}

// alignment is the rank correlation of two sheets' winner distances. It does
// not mind if one sheet is turned or mirrored, which the model leaves to chance.
func (t *tuning) alignment(other *tuning) float64 { return spearman(t.distances(), other.distances()) }

func (t *tuning) distances() []float64 {
	return pairwise(func(a, b int) float64 { return maps.Distance(t.winners[a], t.winners[b], t.side) })
}

func pairwise(distance func(a, b int) float64) (all []float64) {
	for a := range maps.Places {
		for b := range a {
			all = append(all, distance(a, b))
		}
	}
	return all
}

func spearman(x, y []float64) float64 { return stat.Correlation(ranks(x), ranks(y), nil) }

// ranks counts from 1 and gives equal values their mean rank.
func ranks(values []float64) []float64 {
	mean := map[float64]float64{}
	sorted := slices.Sorted(slices.Values(values))
	for first, i := 0, 0; i < len(sorted); i++ {
		if i+1 == len(sorted) || sorted[i+1] != sorted[i] {
			mean[sorted[i]], first = float64(first+i)/2+1, i+1
		}
	}
	result := make([]float64, len(values))
	for i, v := range values {
		result[i] = mean[v]
	}
	return result
}
