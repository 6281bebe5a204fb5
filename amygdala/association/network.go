// Package association binds what is seen to an emotional response, in
// Helmholtz machines wired as Yau's amygdala: the basolateral complex (BLA)
// encodes the input, and the central nucleus (CeA) stores that code together
// with a response that enters from the side.
//
// In the paper CeA only ever meets a code with its response attached, and
// recalls about five in six. Here it also practises recall with the response
// blanked, and what it gets wrong is fed back to both machines' recognition
// weights as the target of their delta rule: one step of gradient descent.
package association

import (
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/helmholtz"
)

// Hidden is the width of both machines' hidden layers, as in the paper.
const Hidden = 64

const (
	// fantasyShare of the hidden units are on in sleep. With one unit on, as in
	// the paper, BLA gives different faces the same code.
	fantasyShare = 0.15
	// ceaSpread starts CeA's recognition weights at full range, or its hidden
	// units would all answer alike and pass no feedback on.
	ceaSpread = 1

	// The learning rates. Those of BLA's recognition weights are divided by the input's activity.
	wakeRate     = 0.003
	blaSleepRate = 0.1
	ceaSleepRate = 0.001
	responseRate = 0.03
	ceaBindRate  = 0.1
	blaBindRate  = 10
)

// Network is one route's BLA and CeA. It is seeded, allocates nothing after
// [New] and belongs to one goroutine.
type Network struct {
	BLA, CeA *helmholtz.Machine

	// CeA's input layer is BLA's code followed by the response.
	paired, errors, target [Hidden + emotion.Count]float32
	feedback               [Hidden]float32
	hidden, rebuilt        []float32 // CeA's layers in the last Recall
}

// New returns a network that has learned nothing.
func New(inputs int, seed uint64) *Network {
	random := rand.New(rand.NewPCG(seed, 0))
	limit := helmholtz.Limit{Low: -1, High: 1}
	n := &Network{
		BLA: helmholtz.New(inputs, Hidden, limit, random.Uint64()),
		CeA: helmholtz.New(Hidden+emotion.Count, Hidden, limit, random.Uint64()),
	}
	n.CeA.Recognition.Randomise(ceaSpread, random)
	return n
}

// Clone returns an independent network in the same state.
func (n *Network) Clone() *Network { return &Network{BLA: n.BLA.Clone(), CeA: n.CeA.Clone()} }

// Recall shows CeA the input's code with the response blanked, and returns the
// response that CeA fills in. It neither draws nor learns.
func (n *Network) Recall(input []float32) emotion.Belief {
	copy(n.paired[:], n.BLA.Recognition.Fire(input))
	clear(n.paired[Hidden:])
	n.hidden = n.CeA.Recognition.Fire(n.paired[:])
	n.rebuilt = n.CeA.Generation.Fire(n.hidden)
	return emotion.Belief(n.rebuilt[Hidden:]).Normalised()
}

// Learn runs one online cycle on an input and its response: a trial of recall,
// then wake and sleep in both machines. pace scales every rate; 1 is full speed.
func (n *Network) Learn(input []float32, response emotion.Belief, pace float32) {
	blaPace := pace / activity(input)
	n.bind(input, response, blaPace, pace)
	n.wakeAndSleep(n.BLA.Wake(input, pace*wakeRate), response, blaPace, pace)
}

// wakeAndSleep follows BLA's wake phase with the other three.
func (n *Network) wakeAndSleep(code []float32, response emotion.Belief, blaPace, ceaPace float32) {
	copy(n.paired[:], code)
	copy(n.paired[Hidden:], response[:])
	n.BLA.Sleep(n.BLA.Fantasy(fantasyShare), blaPace*blaSleepRate)
	n.CeA.Wake(n.paired[:], ceaPace*wakeRate)
	n.CeA.Sleep(n.CeA.Fantasy(fantasyShare), ceaPace*ceaSleepRate)
}

// bind recalls the response and passes the error down, from CeA's response
// units to its hidden layer and on to BLA's code.
func (n *Network) bind(input []float32, response emotion.Belief, blaPace, ceaPace float32) {
	n.Recall(input)

	copy(n.target[:], n.rebuilt)
	clear(n.errors[:])
	for c, wanted := range response {
		n.target[Hidden+c], n.errors[Hidden+c] = wanted, wanted-n.rebuilt[Hidden+c]
	}
	n.CeA.Generation.Feedback(n.feedback[:], n.errors[:])
	n.CeA.Generation.Correct(n.target[:], ceaPace*responseRate)

	n.aim(n.hidden)
	n.CeA.Recognition.Feedback(n.feedback[:], n.errors[:Hidden])
	n.CeA.Recognition.Correct(n.target[:Hidden], ceaPace*ceaBindRate)

	n.aim(n.paired[:Hidden])
	n.BLA.Recognition.Correct(n.target[:Hidden], blaPace*blaBindRate)
}

// aim turns the feedback to a hidden layer into its errors and its target. Each
// unit yields in proportion to the slope of its sigmoid.
func (n *Network) aim(layer []float32) {
	for i, p := range layer {
		n.errors[i] = n.feedback[i] * p * (1 - p)
		n.target[i] = p + n.errors[i]
	}
}

// activity is the total input, with 1 for the bias. A step that is divided by it
// moves a unit equally far whether hundreds of inputs are active or a few.
func activity(input []float32) float32 {
	total := float32(1)
	for _, x := range input {
		total += x
	}
	return total
}
