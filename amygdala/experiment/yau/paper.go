package yau

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/experiment/robot"
	"github.com/limbic/limbic/amygdala/helmholtz"
)

// hidden is the width of BLA's code.
const hidden = 64

// setup is a row of the paper's Table II.
type setup struct {
	fromTop  bool // the response is CeA's hidden layer, not part of its input
	bla, cea rates
	limit    helmholtz.Limit
	// The cycles after which Tables III to V give the parameters' ranges. They
	// count in units that the paper's last figure shows to be 10,000 cycles.
	early, late int
}

type rates struct{ wake, sleep float32 }

func tableII() []setup {
	unbounded, bounded := helmholtz.Limit{High: float32(math.Inf(1))}, helmholtz.Limit{Low: -1, High: 1}
	return []setup{
		{true, rates{0.1, 0.001}, rates{0.1, 0.1}, unbounded, 10e6, 20e6},
		{false, rates{0.1, 0.0001}, rates{0.1, 0.01}, unbounded, 40e6, 50e6},
		{false, rates{0.001, 0.01}, rates{0.01, 0.1}, bounded, 1e6, 30e6},
	}
}

// paperModel is BLA and CeA as the paper trains them.
type paperModel struct {
	setup
	BLA, CeA *helmholtz.Machine

	rng             *rand.Rand
	paired, fantasy []float32
}

func newPaperModel(s setup, seed uint64) *paperModel {
	inputs, outputs := hidden+emotion.Count, hidden
	if s.fromTop {
		inputs, outputs = hidden, emotion.Count
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	return &paperModel{
		setup:   s,
		BLA:     helmholtz.New(robot.Pixels, hidden, s.limit, rng.Uint64()),
		CeA:     helmholtz.New(inputs, outputs, s.limit, rng.Uint64()),
		rng:     rng,
		paired:  make([]float32, inputs),
		fantasy: make([]float32, hidden),
	}
}

// cycle runs wake and sleep in both machines. Each fantasy has one unit on.
func (m *paperModel) cycle(f face) {
	response := emotion.Certain(f.label)
	input := m.pair(m.BLA.Wake(f.edges, m.bla.wake), response)
	output := m.CeA.Wake(input, m.cea.wake)
	if m.fromTop {
		m.BLA.Sleep(m.only(m.choose(m.CeA.Generation.Fire(output))), m.bla.sleep)
		m.CeA.Sleep(response[:], m.cea.sleep)
		return
	}
	m.BLA.Sleep(m.only(m.rng.IntN(hidden)), m.bla.sleep)
	m.CeA.Sleep(m.only(m.rng.IntN(hidden)), m.cea.sleep)
}

// pair returns CeA's input: the code, then the response if it enters from the side.
func (m *paperModel) pair(code []float32, response emotion.Belief) []float32 {
	copy(m.paired, code)
	copy(m.paired[hidden:], response[:])
	return m.paired
}

// choose picks one of BLA's units in proportion to CeA's feedback.
func (m *paperModel) choose(feedback []float32) int {
	var running [hidden]float64
	for i, p := range feedback {
		running[i] = float64(p)
	}
	floats.CumSum(running[:], running[:])
	return floats.Within(running[:], m.rng.Float64()*running[hidden-1]) + 1
}

func (m *paperModel) only(unit int) []float32 {
	clear(m.fantasy)
	m.fantasy[unit] = 1
	return m.fantasy
}

// Recall reads the response off CeA's top, or off its reconstruction of an
// input whose response is blank.
func (m *paperModel) Recall(edges []float32) emotion.Belief {
	input := m.pair(m.BLA.Recognition.Fire(edges), emotion.Belief{})
	if m.fromTop {
		return emotion.Belief(m.CeA.Recognition.Fire(input))
	}
	return emotion.Belief(m.CeA.Reconstruct(input)[hidden:])
}

// ceaInput is what CeA is shown of a face and its response, without the drawing of states.
func (m *paperModel) ceaInput(f face) []float32 {
	return m.pair(m.BLA.Recognition.Fire(f.edges), emotion.Certain(f.label))
}
