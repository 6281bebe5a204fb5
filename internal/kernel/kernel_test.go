package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
)

func random(rng *rand.Rand, n int, spread float32) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = spread * (2*rng.Float32() - 1)
	}
	return x
}

func randomMatrix(rng *rand.Rand, rows, columns int) Matrix {
	m := NewMatrix(rows, columns)
	for i := range rows {
		copy(m.Row(i), random(rng, columns, 1))
	}
	return m
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

func TestVectorPathsGiveThePortableBits(t *testing.T) {
	if len(vectorPaths()) == 0 {
		t.Skip("this processor has only the portable path")
	}
	// Every mix of block widths and tails.
	for columns := range 300 {
		want := runEveryLoop(portable, columns)
		for _, v := range vectorPaths() {
			require.Equal(t, want, runEveryLoop(v, columns), "%s, %d columns", v.name, columns)
		}
	}
}

// runEveryLoop returns whole buffers, so that a write past the end shows too.
func runEveryLoop(v *path, columns int) (results []any) {
	const rows = 23
	rng := rand.New(rand.NewPCG(uint64(columns), 0))
	m := randomMatrix(rng, rows, columns)
	active := abovePortable(0, nil, random(rng, rows, 1), 2*rng.Float32()-0.8)
	for _, levels := range [][]float32{nil, random(rng, rows, 1)} {
		x, bias := random(rng, columns+Lanes, 1), random(rng, columns+Lanes, 40)
		indices := slices.Repeat([]int32{-1}, columns+Lanes)
		p := x[:columns]
		v.sum(&m, p, active, levels)
		results = append(results, slices.Clone(x), slices.Clone(v.above(indices, p, 0.1)))
		v.logistic(p, bias[:columns])
		results = append(results, slices.Clone(x), slices.Clone(v.sample(indices, p, rng.Uint32())))
		v.correct(p, bias[:columns], random(rng, columns, 1), 0.3)
		v.add(&m, p, active, levels, -0.9, 0.8)
		results = append(results, x, bias, indices[columns:], slices.Clone(m.data))
	}
	return results
}

func TestSumAndAddAgreeWithDenseAlgebra(t *testing.T) {
	const rows, columns = 40, 83
	rng := rand.New(rand.NewPCG(1, 0))
	m, levels, delta := randomMatrix(rng, rows, columns), random(rng, rows, 1), random(rng, columns, 1)
	dense, x := mat.NewDense(rows, columns, nil), mat.NewVecDense(rows, nil)
	for i := range rows {
		dense.SetRow(i, widen(m.Row(i)))
		x.SetVec(i, max(float64(levels[i]), 0))
	}
	active := Above(make([]int32, rows), levels, 0)

	var product mat.VecDense
	product.MulVec(dense.T(), x)
	sum := make([]float32, columns)
	m.Sum(sum, active, levels)
	assert.InDeltaSlice(t, product.RawVector().Data, widen(sum), 1e-5)

	dense.RankOne(dense, 1, x, mat.NewVecDense(columns, widen(delta)))
	dense.Apply(func(_, _ int, w float64) float64 { return min(max(w, -1), 1) }, dense)
	m.Add(delta, active, levels, -1, 1)
	for i := range rows {
		assert.InDeltaSlice(t, dense.RawRowView(i), widen(m.Row(i)), 1e-6)
	}
}

func TestLogistic(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	x, bias := random(rng, 5003, 20), random(rng, 5003, 9)
	p := slices.Clone(x)
	Logistic(p, bias)
	for i := range p {
		require.InEpsilon(t, 1/(1+math.Exp(float64(bias[i]-x[i]))), p[i], 1e-5)
	}

	inf := float32(math.Inf(1))
	extremes := slices.Repeat([]float32{-inf, -1e9, 1e9, inf}, 5)
	Logistic(extremes, make([]float32, len(extremes)))
	assert.InEpsilonSlice(t, slices.Repeat([]float32{9.36e-14, 9.36e-14, 1, 1}, 5), extremes, 1e-3)
}

func TestCorrect(t *testing.T) {
	p, bias := []float32{0.25, 0.75}, []float32{1, 1}
	Correct(p, bias, []float32{1, 0}, 0.5)
	assert.Equal(t, []float32{0.375, -0.375}, p)
	assert.Equal(t, []float32{0.625, 1.375}, bias)
}

func TestSampleIsFairAndIndependent(t *testing.T) {
	const draws, units = 20000, 35
	rng := rand.New(rand.NewPCG(3, 0))
	p, fired := make([]float32, units), make([]int32, units)
	for i := range p {
		p[i] = float32(i) / (units - 1)
	}
	var together [units][units]float64
	for range draws {
		fired = Sample(fired, p, rng.Uint32())
		for _, i := range fired {
			for _, j := range fired {
				together[i][j]++
			}
		}
	}
	for i := range p {
		for j := range p {
			want := float64(p[i])
			if i != j {
				want *= float64(p[j])
			}
			require.InDelta(t, want, together[i][j]/draws, 4.5*math.Sqrt(want*(1-want)/draws), "units %d and %d", i, j)
		}
	}
}

func TestMisuseIsStoppedBeforeTheAssembly(t *testing.T) {
	m, x := NewMatrix(2, Lanes), make([]float32, Lanes)
	assert.PanicsWithValue(t, badRow, func() { m.Sum(x, []int32{2}, nil) })
	assert.PanicsWithValue(t, badRow, func() { m.Add(x, []int32{-1}, nil, 0, 1) })
	assert.PanicsWithValue(t, badLength, func() { m.Sum(x[1:], nil, nil) })
	assert.PanicsWithValue(t, badLength, func() { m.Sum(x, []int32{1}, x[:1]) })
	assert.PanicsWithValue(t, badLength, func() { Logistic(x, x[1:]) })
	assert.PanicsWithValue(t, badLength, func() { Correct(x, x, x[1:], 1) })
	assert.Panics(t, func() { Above(make([]int32, 1), x, 0) })
	assert.Panics(t, func() { Sample(make([]int32, 1), x, 0) })
}

func TestRowsStartOnCacheLines(t *testing.T) {
	for columns := 1; columns < 40; columns++ {
		m := NewMatrix(3, columns)
		assert.Zero(t, uintptr(unsafe.Pointer(&m.Row(1)[0]))%64)
	}
}

// BenchmarkPhase times one delta-rule phase at the sizes of Yau's BLA.
func BenchmarkPhase(b *testing.B) {
	for _, v := range append(vectorPaths(), portable) {
		for name, size := range map[string][2]int{"wake": {64, 4980}, "sleep": {4980, 64}} {
			b.Run(v.name+"/"+name, func(b *testing.B) {
				rng := rand.New(rand.NewPCG(4, 0))
				m, active := randomMatrix(rng, size[0], size[1]), make([]int32, size[0])
				chance := slices.Repeat([]float32{0.15}, size[0])
				p, bias, target := make([]float32, size[1]), make([]float32, size[1]), make([]float32, size[1])
				for b.Loop() {
					active = v.sample(active, chance, rng.Uint32())
					v.sum(&m, p, active, nil)
					v.logistic(p, bias)
					v.correct(p, bias, target, 0.01)
					v.add(&m, p, active, nil, -1, 1)
				}
			})
		}
	}
}
