package appraisal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/sketch"
)

const (
	// A new route practises each view this often, and at least fewestCycles times in all.
	newRepeats, fewestCycles = 8, 30_000
	// A refined route practises less and more gently, and dreams between examples.
	refiningRepeats, refiningPace, dreams = 4, 0.1, 2
	// progressPeriod is the number of cycles between two reports.
	progressPeriod = 1000

	// priorShare is how much of the categories' frequencies the ACC takes into account, as an
	// exponent. At 1 it would be right most often, at 0 equally often in each category.
	priorShare = 0.4
	// deviations from its mean is the most that a value of the embedding is followed.
	deviations = 2.5
)

// practise trains a route on samples, each category equally often, at a falling
// pace. A route that is not new also rehearses its own dreams with the responses
// that they used to evoke, which keeps what it knew without the faces it learned from.
func (t *trainer) practise(ctx context.Context, stage string, network *association.Network, isNew bool,
	samples []sample, input func(dst []float32, s *sample) []float32,
) error {
	cycles, firstPace, dreamCount := max(newRepeats*len(samples), fewestCycles), float32(1), 0
	if !isNew {
		cycles, firstPace, dreamCount = refiningRepeats*len(samples), refiningPace, dreams
	}
	groups := byCategory(samples)
	present := slices.DeleteFunc(groups[:], func(group []*sample) bool { return len(group) == 0 })
	inputs, _ := network.BLA.Dims()
	before, buffer := network.Clone(), make([]float32, inputs)
	for cycle := range cycles {
		if (cycles-1-cycle)%progressPeriod == 0 {
			if err := t.report(ctx, stage, cycle, cycles); err != nil {
				return err
			}
		}
		pace := firstPace * (1 - float32(cycle)/float32(cycles))
		group := present[t.random.IntN(len(present))]
		s := group[t.random.IntN(len(group))]
		network.Learn(input(buffer, s), s.example.Votes, pace)
		for range dreamCount {
			network.Learn(buffer, before.Recall(before.Dream(buffer)), pace)
		}
	}
	return nil
}

func byCategory(samples []sample) (groups [emotion.Count][]*sample) {
	for i := range samples {
		category := samples[i].example.Votes.Best()
		groups[category] = append(groups[category], &samples[i])
	}
	return groups
}

// calibrate sets the fusion from samples that the routes have not practised.
func (m *model) calibrate(samples []sample) (err error) {
	var trials []acc.Trial
	for category, group := range byCategory(samples) {
		weight := math.Pow(float64(emotion.Count*len(group))/float64(len(samples)), priorShare-1)
		for _, s := range group {
			readings := acc.Readings{m.Fast.Recall(s.edges[:]), m.Slow.Recall(m.features(nil, s.Percept)), s.Belief}
			trials = append(trials, acc.Trial{Readings: readings, Truth: emotion.Category(category), Weight: weight})
		}
	}
	m.Fusion, err = acc.Calibrate(trials)
	return err
}

func typical(samples []sample) (mean sketch.Edges) {
	for i := range samples {
		accumulate(mean[:], samples[i].edges[:], 1/float32(len(samples)))
	}
	return mean
}

// ranges finds the span of each value of the embedding, outliers aside.
func ranges(samples []sample) []span {
	spans, values := make([]span, len(samples[0].Embedding)), make([]float64, len(samples))
	for i := range spans {
		for j := range samples {
			values[j] = float64(samples[j].Embedding[i])
		}
		mean, deviation := stat.MeanStdDev(values, nil)
		spans[i] = span{
			Low:  float32(max(floats.Min(values), mean-deviations*deviation)),
			High: float32(min(floats.Max(values), mean+deviations*deviation)),
		}
	}
	return spans
}
