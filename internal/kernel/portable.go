package kernel

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/limbic/limbic/internal/kernel/internal/recipe"
)

// The portable loops work from element `from` on, so that they also finish
// what is left after the last whole vector. The float32 conversions around
// products stop the compiler from fusing them with an addition.

func sumPortable(m *Matrix, from int, dst []float32, active []int32, levels []float32) {
	dst = dst[from:]
	clear(dst)
	for _, i := range active {
		gonum.Implementation{}.Saxpy(len(dst), level(levels, i), m.Row(int(i))[from:], 1, dst, 1)
	}
}

func addPortable(m *Matrix, from int, delta []float32, active []int32, levels []float32, low, high float32) {
	delta = delta[from:]
	for _, i := range active {
		gain, row := level(levels, i), m.Row(int(i))[from:]
		for j, d := range delta {
			row[j] = clip(row[j]+float32(gain*d), low, high)
		}
	}
}

func level(levels []float32, i int32) float32 {
	if levels == nil {
		return 1
	}
	return levels[i]
}

// clip sends NaN to low, as the vector instructions do.
func clip(x, low, high float32) float32 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}

func logisticPortable(from int, x, bias []float32) {
	for i := from; i < len(x); i++ {
		x[i] = 1 / (1 + exp(bias[i]-x[i]))
	}
}

// exp splits e^z into 2^n * 2^f, with n whole and f within a half of zero.
func exp(z float32) float32 {
	t := float32(clip(z, -recipe.Saturation, recipe.Saturation) * math.Log2E)
	shifted := t + recipe.Rounder
	f := t - (shifted - recipe.Rounder)
	p := float32(recipe.Exp5*f) + recipe.Exp4
	p = float32(p*f) + recipe.Exp3
	p = float32(p*f) + recipe.Exp2
	p = float32(p*f) + recipe.Exp1
	p = float32(p*f) + 1
	return math.Float32frombits(math.Float32bits(p) + math.Float32bits(shifted)<<recipe.MantissaBits)
}

func correctPortable(from int, p, bias, target []float32, rate float32) {
	for i := from; i < len(p); i++ {
		delta := float32(rate * (target[i] - p[i]))
		p[i] = delta
		bias[i] -= delta
	}
}

func samplePortable(from int, dst []int32, p []float32, key uint32) []int32 {
	for i := from; i < len(p); i++ {
		if p[i] > uniform(key+uint32(i)) {
			dst = append(dst, int32(i))
		}
	}
	return dst
}

// uniform hashes a counter to [0, 1).
func uniform(h uint32) float32 {
	h = (h ^ h>>recipe.Shift1) * recipe.Multiplier1
	h = (h ^ h>>recipe.Shift2) * recipe.Multiplier2
	return float32(h>>(32-recipe.UniformBits)) / (1 << recipe.UniformBits)
}

func abovePortable(from int, dst []int32, x []float32, threshold float32) []int32 {
	for i := from; i < len(x); i++ {
		if x[i] > threshold {
			dst = append(dst, int32(i))
		}
	}
	return dst
}
