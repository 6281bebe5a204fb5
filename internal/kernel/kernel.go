// Package kernel holds the float32 loops in which the Helmholtz machines and
// the topographic maps spend their time.
//
// Each loop has a portable form and, on amd64, AVX2 and AVX-512 forms chosen
// at start-up. They round the same operations in the same order, so a seeded
// model has the same bits on every amd64 processor. The purego build tag
// leaves only the portable form.
//
// Nothing here allocates. Lengths that do not match are a programming error
// and panic.
package kernel

const (
	badLength = "kernel: lengths do not match"
	badRow    = "kernel: row out of range"
)

// Logistic turns summed inputs into firing probabilities, in place:
// x[i] = 1 / (1 + exp(bias[i] - x[i])). It saturates at about 1e-13 and at 1,
// so no result is denormal.
func Logistic(x, bias []float32) { best.logistic(x, bias) }

// Correct applies the delta rule to a layer's thresholds. It replaces each
// prediction p[i] by rate * (target[i] - p[i]), ready for [Matrix.Add], and
// subtracts that from bias[i].
func Correct(p, bias, target []float32, rate float32) { best.correct(p, bias, target, rate) }

// Sample draws each unit i with probability p[i] and returns the indices of
// those that fired, in rising order. The draw depends only on key, which
// should be a fresh random number. The result overwrites dst, whose capacity
// must be at least len(p).
func Sample(dst []int32, p []float32, key uint32) []int32 { return best.sample(dst, p, key) }

// Above returns the indices at which x exceeds threshold, in rising order. The
// result overwrites dst, whose capacity must be at least len(x).
func Above(dst []int32, x []float32, threshold float32) []int32 { return best.above(dst, x, threshold) }
