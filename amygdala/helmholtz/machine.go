// Package helmholtz is the two-layer stochastic Helmholtz machine of Yau, Burn
// and Wermter, "Configuring the Stochastic Helmholtz Machine for Subcortical
// Emotional Learning", trained by wake-sleep. Equation numbers are the paper's.
//
// A machine is seeded, allocates nothing after [New] and belongs to one
// goroutine. Inputs are states or probabilities, from 0 to 1.
package helmholtz

import (
	"math/rand/v2"

	"github.com/limbic/limbic/internal/kernel"
)

// Machine links an input layer (the paper's A) with a hidden layer (B).
type Machine struct {
	// Recognition leads from the input to the hidden layer: R in the paper.
	Recognition Connections
	// Generation leads back from the hidden layer to the input: G in the paper.
	Generation Connections

	random  rand.PCG
	code    []float32
	fantasy []float32
	drawn   []int32
}

// New returns a machine with small random weights and no biases.
func New(inputs, hidden int, limit Limit, seed uint64) *Machine {
	m := Blank(inputs, hidden, limit)
	m.random.Seed(seed, 0)
	random := rand.New(&m.random)
	m.Recognition.Randomise(initialSpread, random)
	m.Generation.Randomise(initialSpread, random)
	return m
}

// Blank returns a machine whose weights and biases are all zero.
func Blank(inputs, hidden int, limit Limit) *Machine {
	return assemble(newConnections(inputs, hidden, limit), newConnections(hidden, inputs, limit), rand.PCG{})
}

// Clone returns an independent machine in the same state.
func (m *Machine) Clone() *Machine {
	return assemble(m.Recognition.clone(), m.Generation.clone(), m.random)
}

func assemble(recognition, generation Connections, random rand.PCG) *Machine {
	inputs, hidden := recognition.Weights.Dims()
	return &Machine{
		Recognition: recognition,
		Generation:  generation,
		random:      random,
		code:        make([]float32, hidden),
		fantasy:     make([]float32, hidden),
		drawn:       make([]int32, 0, max(inputs, hidden)),
	}
}

// Dims returns the sizes of the two layers.
func (m *Machine) Dims() (inputs, hidden int) { return m.Recognition.Weights.Dims() }

// Wake draws a binary code for the input, and teaches the generative weights to
// rebuild the input from it (equations 1 to 4). The code is valid until the next Wake.
func (m *Machine) Wake(input []float32, rate float32) (code []float32) {
	m.Generation.fireDrawn(m.Recognition.Fire(input), m.key())
	m.Generation.Correct(input, rate)
	return states(m.code, m.Generation.active)
}

// Sleep dreams a binary input from a fantasy in the hidden layer, and teaches the
// recognition weights to find the fantasy in it (equations 2, 1, 5 and 6).
func (m *Machine) Sleep(fantasy []float32, rate float32) {
	m.Recognition.fireDrawn(m.Generation.Fire(fantasy), m.key())
	m.Recognition.Correct(fantasy, rate)
}

// Fantasy returns a hidden pattern in which each unit is on with the given
// probability. It is valid until the next Fantasy.
func (m *Machine) Fantasy(probability float32) []float32 {
	for i := range m.fantasy {
		m.fantasy[i] = probability
	}
	return m.Draw(m.fantasy, m.fantasy)
}

// Draw fills dst with binary states drawn from probabilities, which may be the
// same slice and no longer than the wider layer, and returns it.
func (m *Machine) Draw(dst, probabilities []float32) []float32 {
	return states(dst, kernel.Sample(m.drawn, probabilities, m.key()))
}

// Reconstruct returns the input as the machine rebuilds it from its hidden
// probabilities. It neither draws nor learns. The result is valid until the next call on m.
func (m *Machine) Reconstruct(input []float32) []float32 {
	return m.Generation.Fire(m.Recognition.Fire(input))
}

// ReconstructionError is the mean absolute difference between the input and its reconstruction.
func (m *Machine) ReconstructionError(input []float32) float32 {
	var total float32
	for i, p := range m.Reconstruct(input) {
		total += max(input[i]-p, p-input[i])
	}
	return total / float32(len(input))
}

func (m *Machine) key() uint32 { return uint32(m.random.Uint64()) }

// states spells out a list of active units as ones among zeros.
func states(dst []float32, active []int32) []float32 {
	clear(dst)
	for _, i := range active {
		dst[i] = 1
	}
	return dst
}
