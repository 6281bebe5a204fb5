package kernel

// A path is one instruction set's loops. They take the first n elements, a
// whole number of vectors, and the portable loops finish the rest. The path
// with no lanes leaves everything to those.
type path struct {
	name  string
	lanes int

	sumLoop      func(dst *float32, n int, data *float32, stride int, active []int32, levels []float32)
	addLoop      func(delta *float32, n int, data *float32, stride int, active []int32, levels []float32, low, high float32)
	logisticLoop func(x, bias *float32, n int)
	correctLoop  func(p, bias, target *float32, n int, rate float32)
	sampleLoop   func(dst *int32, p *float32, n int, key uint32) int
	aboveLoop    func(dst *int32, x *float32, n int, threshold float32) int
}

var (
	portable = &path{name: "portable"}
	best     = append(vectorPaths(), portable)[0]
)

// Name tells which loops this processor runs: "avx512", "avx2" or "portable".
func Name() string { return best.name }

// whole returns how many of n elements fill whole vectors.
func (v *path) whole(n int) int { return n & -v.lanes }

func (v *path) sum(m *Matrix, dst []float32, active []int32, levels []float32) {
	m.check(dst, active, levels)
	if len(active) == 0 {
		clear(dst)
		return
	}
	n := v.whole(len(dst))
	if n > 0 {
		v.sumLoop(&dst[0], n, &m.data[0], m.stride, active, levels)
	}
	if n < len(dst) {
		sumPortable(m, n, dst, active, levels)
	}
}

func (v *path) add(m *Matrix, delta []float32, active []int32, levels []float32, low, high float32) {
	m.check(delta, active, levels)
	n := v.whole(len(delta))
	if n > 0 && len(active) > 0 {
		v.addLoop(&delta[0], n, &m.data[0], m.stride, active, levels, low, high)
	}
	if n < len(delta) {
		addPortable(m, n, delta, active, levels, low, high)
	}
}

func (v *path) logistic(x, bias []float32) {
	if len(bias) != len(x) {
		panic(badLength)
	}
	n := v.whole(len(x))
	if n > 0 {
		v.logisticLoop(&x[0], &bias[0], n)
	}
	logisticPortable(n, x, bias)
}

func (v *path) correct(p, bias, target []float32, rate float32) {
	if len(bias) != len(p) || len(target) != len(p) {
		panic(badLength)
	}
	n := v.whole(len(p))
	if n > 0 {
		v.correctLoop(&p[0], &bias[0], &target[0], n, rate)
	}
	correctPortable(n, p, bias, target, rate)
}

func (v *path) sample(dst []int32, p []float32, key uint32) []int32 {
	dst = dst[:len(p)]
	n, found := v.whole(len(p)), 0
	if n > 0 {
		found = v.sampleLoop(&dst[0], &p[0], n, key)
	}
	return samplePortable(n, dst[:found], p, key)
}

func (v *path) above(dst []int32, x []float32, threshold float32) []int32 {
	dst = dst[:len(x)]
	n, found := v.whole(len(x)), 0
	if n > 0 {
		found = v.aboveLoop(&dst[0], &x[0], n, threshold)
	}
	return abovePortable(n, dst[:found], x, threshold)
}
