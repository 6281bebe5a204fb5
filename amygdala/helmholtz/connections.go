package helmholtz

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/limbic/limbic/internal/kernel"
)

// initialSpread is the largest starting weight. The paper gives none; small
// values break the symmetry and leave every unit on the slope of its sigmoid.
const initialSpread = 0.05

// Limit is the range that weights are clipped to. High may be infinite.
// Biases are never clipped, as in the paper's Table V.
type Limit struct{ Low, High float32 }

// Connections run one way between a machine's two layers. Recognition and
// generation obey the same equations with the layers swapped.
type Connections struct {
	// Weights has a row for each sending unit.
	Weights kernel.Matrix
	// Bias is each receiving unit's threshold: it is subtracted.
	Bias []float32

	limit  Limit
	active []int32   // the senders that last fired
	levels []float32 // every sender's level, or nil if they were binary
	output []float32
}

func newConnections(senders, receivers int, limit Limit) Connections {
	return Connections{
		Weights: kernel.NewMatrix(senders, receivers),
		Bias:    make([]float32, receivers),
		limit:   limit,
		active:  make([]int32, 0, senders),
		output:  make([]float32, receivers),
	}
}

// Randomise replaces the weights by uniform noise of at most spread, within the limit.
func (c *Connections) Randomise(spread float32, random *rand.Rand) {
	low, high := max(-spread, c.limit.Low), min(spread, c.limit.High)
	senders, _ := c.Weights.Dims()
	for i := range senders {
		row := c.Weights.Row(i)
		for j := range row {
			row[j] = low + float32((high-low)*random.Float32())
		}
	}
}

// Fire returns each receiver's probability of firing, given the senders'
// states or probabilities s (equations 1 and 2):
//
//	P[j] = 1 / (1 + exp(Bias[j] - sum(s[i] * Weights[i][j])))
//
// Silent senders cost nothing. The result is valid until the next call on c.
func (c *Connections) Fire(senders []float32) []float32 {
	c.active, c.levels = kernel.Above(c.active, senders, 0), senders
	return c.propagate()
}

// fireDrawn is Fire for binary senders drawn from their probabilities.
func (c *Connections) fireDrawn(probabilities []float32, key uint32) {
	c.active, c.levels = kernel.Sample(c.active, probabilities, key), nil
	c.propagate()
}

func (c *Connections) propagate() []float32 {
	c.Weights.Sum(c.output, c.active, c.levels)
	kernel.Logistic(c.output, c.Bias)
	return c.output
}

// Correct moves the outcome P of the last Fire, whose senders s must not have
// changed, towards target by the delta rule (equations 3 to 6):
//
//	Weights[i][j] += rate * (target[j] - P[j]) * s[i]
//	Bias[j]       -= rate * (target[j] - P[j])
func (c *Connections) Correct(target []float32, rate float32) {
	kernel.Correct(c.output, c.Bias, target, rate)
	c.Weights.Add(c.output, c.active, c.levels, c.limit.Low, c.limit.High)
}

// Feedback passes the receivers' errors back through the weights: dst[i]
// says how much more the sender i should have fired. Senders beyond the end of
// dst are left out.
func (c *Connections) Feedback(dst, errors []float32) {
	for i := range dst {
		dst[i] = gonum.Implementation{}.Sdot(len(errors), c.Weights.Row(i), 1, errors, 1)
	}
}

// Relax moves every weight and bias a fraction of the way to those of rest.
func (c *Connections) Relax(rest *Connections, fraction float32) {
	blend := func(values, towards []float32) {
		for j, v := range towards {
			values[j] += float32(fraction * (v - values[j]))
		}
	}
	senders, _ := c.Weights.Dims()
	for i := range senders {
		blend(c.Weights.Row(i), rest.Weights.Row(i))
	}
	blend(c.Bias, rest.Bias)
}

func (c *Connections) clone() Connections {
	return Connections{
		Weights: c.Weights.Clone(),
		Bias:    slices.Clone(c.Bias),
		limit:   c.limit,
		active:  make([]int32, 0, cap(c.active)),
		output:  make([]float32, len(c.output)),
	}
}
