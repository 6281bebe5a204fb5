package appraisal

import (
	"context"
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
	// One that is refined practises less and more gently, so that it keeps what it knew.
	refiningRepeats, refiningPace = 2, 0.03
	// progressPeriod is the number of cycles between two reports.
	progressPeriod = 1000

	// familiarTrust discounts the cortex and the slow route when they are measured on faces that the
	// cortex was trained on. With it the ACC's mean confidence on FER+'s val split equals its accuracy.
	familiarTrust = 0.75
	// deviations from its mean is the most that a value of the embedding is followed.
	deviations = 2.5
)

// fit trains the routes that the model lacks, and refines those that it has.
func (t *trainer) fit(ctx context.Context, samples []sample) (err error) {
	m := t.model
	if m.Fast == nil {
		m.TypicalFace = typical(samples)
	}
	if m.Slow == nil {
		m.Ranges = ranges(samples)
	}
	m.Fast, err = t.practise(ctx, "fast route", m.Fast, samples, func(s *sample) []float32 { return s.canny[:] })
	if err != nil {
		return err
	}
	var features []float32
	m.Slow, err = t.practise(ctx, "slow route", m.Slow, samples, func(s *sample) []float32 {
		features = m.features(features, s.Percept)
		return features
	})
	return err
}

// practise trains a route, or a new one if it is nil, on each category equally often and at a falling pace.
func (t *trainer) practise(ctx context.Context, stage string, route *association.Network,
	samples []sample, input func(*sample) []float32,
) (*association.Network, error) {
	cycles, firstPace := refiningRepeats*len(samples), float32(refiningPace)
	if route == nil {
		cycles, firstPace = max(newRepeats*len(samples), fewestCycles), 1
		route = association.New(len(input(&samples[0])), t.random.Uint64())
	}
	all := byCategory(samples)
	groups := slices.DeleteFunc(all[:], func(group []*sample) bool { return len(group) == 0 })
	for cycle := range cycles {
		if (cycles-1-cycle)%progressPeriod == 0 {
			if err := t.report(ctx, stage, cycle, cycles); err != nil {
				return nil, err
			}
		}
		group := groups[t.random.IntN(len(groups))]
		s := group[t.random.IntN(len(group))]
		route.Learn(input(s), s.votes, firstPace*(1-float32(cycle)/float32(cycles)))
	}
	return route, nil
}

func byCategory(samples []sample) (groups [emotion.Count][]*sample) {
	for i := range samples {
		category := samples[i].votes.Best()
		groups[category] = append(groups[category], &samples[i])
	}
	return groups
}

// calibrate sets the fusion from samples that the routes have not practised.
func (t *trainer) calibrate(samples []sample) (err error) {
	m, trials := t.model, make([]acc.Trial, len(samples))
	for i := range samples {
		s := &samples[i]
		readings := acc.Readings{m.Fast.Recall(s.canny[:]), m.Slow.Recall(m.features(nil, s.Percept)), s.Belief}
		trials[i] = acc.Trial{Readings: readings, Truth: s.votes.Best()}
	}
	m.Fusion, err = acc.Calibrate(trials)
	if t.Familiar {
		floats.Scale(familiarTrust, m.Fusion.Reliability[1:])
	}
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
