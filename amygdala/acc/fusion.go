package acc

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/limbic/limbic/amygdala/emotion"
)

// sources is the number of readings that are joined: fast, slow and the cortex's own.
const sources = 3

const (
	// doubt is added to every probability, so that no source can veto a category.
	doubt = 1e-3
	// priorTrials is how many trials' worth of trust Calibrate gives its starting point.
	priorTrials = 100
)

// Readings holds one face as the fast route, the slow route and the cortex itself read it.
type Readings [sources]emotion.Belief

// Fusion joins readings by how reliable each has proved:
//
//	P[c] is proportional to product(reading[s][c] ^ Reliability[s])
//
// It has no prior: one would neglect the rare categories for no gain in accuracy.
type Fusion struct {
	Reliability [sources]float64
}

// Uncalibrated is the fusion to use before anything has been measured: it mostly trusts the cortex.
func Uncalibrated() Fusion { return Fusion{Reliability: [sources]float64{0.1, 0.2, 0.8}} }

// Fuse returns the joint belief.
func (f Fusion) Fuse(readings Readings) emotion.Belief { return f.fuse(evidenceOf(readings)) }

// evidence holds the logarithms of Readings.
type evidence [sources][emotion.Count]float64

func evidenceOf(readings Readings) (e evidence) {
	for s, reading := range readings {
		for c, p := range reading {
			e[s][c] = math.Log(float64(p) + doubt)
		}
	}
	return e
}

func (f Fusion) fuse(e evidence) (belief emotion.Belief) {
	var scores [emotion.Count]float64
	for s, reliability := range f.Reliability {
		floats.AddScaled(scores[:], reliability, e[s][:])
	}
	total := floats.LogSumExp(scores[:])
	for c, score := range scores {
		belief[c] = float32(math.Exp(score - total))
	}
	return belief
}

// Trial is a face that the routes were not trained on, with its true category.
type Trial struct {
	Readings Readings
	Truth    emotion.Category
}

// Calibrate finds the fusion under which the trials' true categories are most
// likely, so that its confidence is the chance of being right. With few trials
// it stays near [Uncalibrated].
func Calibrate(trials []Trial) (Fusion, error) {
	origin := Uncalibrated()
	start := origin.Reliability[:]
	evidences := make([]evidence, len(trials))
	for i, trial := range trials {
		evidences[i] = evidenceOf(trial.Readings)
	}
	surprise := func(x []float64) float64 {
		fusion, total := fusionOf(x), priorTrials*math.Pow(floats.Distance(x, start, 2), 2)
		for i, trial := range trials {
			total -= math.Log(float64(fusion.fuse(evidences[i])[trial.Truth]))
		}
		return total / float64(len(trials)+priorTrials)
	}
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-6, Iterations: 50}}
	result, err := optimize.Minimize(optimize.Problem{Func: surprise}, start, settings, &optimize.NelderMead{})
	if err != nil {
		return Fusion{}, err
	}
	return fusionOf(result.X), nil
}

func fusionOf(x []float64) Fusion { return Fusion{[sources]float64(x)} }
