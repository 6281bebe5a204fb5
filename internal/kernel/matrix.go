package kernel

import "unsafe"

// Lanes is the number of float32 values in a cache line and in the widest
// vector. Widths that are a multiple of it run fastest.
const Lanes = 16

// Matrix holds a layer's weights, one row for each sending unit, so that
// silent senders cost nothing. Copies of a Matrix share their weights.
type Matrix struct {
	rows, columns int
	stride        int // every row starts on a cache line
	data          []float32
}

// Padded rounds n up to a multiple of [Lanes].
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) Matrix {
	stride := Padded(columns)
	data := make([]float32, rows*stride+Lanes)
	past := int(uintptr(unsafe.Pointer(&data[0])) / unsafe.Sizeof(data[0]) % Lanes)
	return Matrix{rows, columns, stride, data[(Lanes-past)%Lanes:][:rows*stride]}
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, columns int) { return m.rows, m.columns }

// Row returns a writable view of one row.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.columns:m.columns] }

// Clone returns a copy that has its own weights.
func (m *Matrix) Clone() Matrix {
	clone := NewMatrix(m.rows, m.columns)
	copy(clone.data, m.data)
	return clone
}

// Sum sets dst to the sum of levels[i] * Row(i) over the rows i in active.
// levels has an entry for every row, or is nil for binary senders.
func (m *Matrix) Sum(dst []float32, active []int32, levels []float32) {
	best.sum(m, dst, active, levels)
}

// Add adds levels[i] * delta to each row i in active and clips those rows to
// [low, high], which may be infinite. levels is as in [Matrix.Sum].
func (m *Matrix) Add(delta []float32, active []int32, levels []float32, low, high float32) {
	best.add(m, delta, active, levels, low, high)
}

// check guards the assembly, which tests no bounds.
func (m *Matrix) check(vector []float32, active []int32, levels []float32) {
	if len(vector) != m.columns || levels != nil && len(levels) != m.rows {
		panic(badLength)
	}
	rows := uint(m.rows)
	for _, i := range active {
		if uint(i) >= rows {
			panic(badRow)
		}
	}
}
