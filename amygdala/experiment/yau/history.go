package yau

import (
	"slices"

	"github.com/limbic/limbic/amygdala/helmholtz"
)

// checkpoints is how often a run is measured. It puts one at each stage of Tables III to V.
const checkpoints = 60

// atCheckpoint expects a number of cycles that checkpoints divides.
func atCheckpoint(cycle, cycles int) bool { return cycle%(cycles/checkpoints) == 0 }

// span is the least and greatest of some parameters.
type span struct{ low, high float32 }

// reach is the greatest magnitude.
func (s span) reach() float32 { return max(-s.low, s.high) }

// parameterNames follows the order of the paper's Tables III to V.
func parameterNames() []string {
	return []string{"BLA.Rab", "BLA.br", "BLA.Gba", "BLA.bg", "CeA.Rab", "CeA.br", "CeA.Gba", "CeA.bg"}
}

// checkpoint is a model's state after some cycles.
type checkpoint struct {
	cycle              int
	blaError, ceaError float64 // mean absolute reconstruction errors
	recalled           float64
	largestWeight      float64
	spans              []span // in the order of parameterNames
}

// history is one run of one of the paper's experiments.
type history struct {
	*paperModel
	points []checkpoint
}

func trainPaperModel(s setup, faces []face, cycles int, seed uint64) *history {
	h := &history{paperModel: newPaperModel(s, seed)}
	for cycle, f := range lessons(faces, cycles, h.rng) {
		h.cycle(f)
		if atCheckpoint(cycle, cycles) {
			h.points = append(h.points, h.measure(cycle, faces))
		}
	}
	return h
}

func (m *paperModel) measure(cycle int, faces []face) checkpoint {
	c := checkpoint{cycle: cycle, recalled: recalled(m, faces)}
	for _, f := range faces {
		c.blaError += float64(m.BLA.ReconstructionError(f.edges)) / float64(len(faces))
		c.ceaError += float64(m.CeA.ReconstructionError(m.ceaInput(f))) / float64(len(faces))
	}
	for _, links := range []*helmholtz.Connections{&m.BLA.Recognition, &m.BLA.Generation, &m.CeA.Recognition, &m.CeA.Generation} {
		weights := spanOf(links.Weights.Row(0))
		senders, _ := links.Weights.Dims()
		for i := range senders {
			row := spanOf(links.Weights.Row(i))
			weights = span{min(weights.low, row.low), max(weights.high, row.high)}
		}
		c.spans = append(c.spans, weights, spanOf(links.Bias))
		c.largestWeight = max(c.largestWeight, float64(weights.reach()))
	}
	return c
}

func spanOf(values []float32) span { return span{slices.Min(values), slices.Max(values)} }

// at returns the checkpoint at a fraction of the run.
func (h *history) at(part, whole int) checkpoint { return h.points[checkpoints*part/whole-1] }

func (h *history) last() checkpoint { return h.at(1, 1) }

// relapse is how far BLA's error ever rose above its least so far, as a ratio,
// in the second half of the run. The paper calls such a rise overtraining.
func (h *history) relapse() (ratio float64) {
	least := h.points[0].blaError
	for i, c := range h.points {
		least = min(least, c.blaError)
		if i >= checkpoints/2 {
			ratio = max(ratio, c.blaError/least)
		}
	}
	return ratio
}
