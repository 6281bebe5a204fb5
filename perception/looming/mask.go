package looming

import (
	"iter"
	"math"
	"math/bits"
)

// side is the longer side of the detector's grid, so that a row of a mask is one machine word.
const side = 64

// mask is a set of grid cells: bit x of word y.
type mask [side]uint64

func (m *mask) count() int {
	total := 0
	for _, row := range m {
		total += bits.OnesCount64(row)
	}
	return total
}

// cells yields the x and y of each cell in the set.
func (m *mask) cells() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y, row := range m {
			for ; row != 0; row &= row - 1 {
				if !yield(bits.TrailingZeros64(row), y) {
					return
				}
			}
		}
	}
}

// beside is the cells of row y that touch a cell of the set other than themselves.
func (m *mask) beside(y int) uint64 {
	var rows uint64
	if y > 0 {
		rows = m[y-1]
	}
	if y < side-1 {
		rows |= m[y+1]
	}
	return rows | (rows|m[y])<<1 | (rows|m[y])>>1
}

// despeckle drops the cells that stand alone.
func (m *mask) despeckle() {
	for y := range m {
		m[y] &= m.beside(y)
	}
}

// swollen is the set with every cell that touches it.
func (m *mask) swollen() (out mask) {
	for y := range m {
		out[y] = m[y] | m.beside(y)
	}
	return out
}

// shifted is the set moved right and down.
func (m *mask) shifted(dx, dy int) (out mask) {
	for y := max(0, dy); y < min(side, side+dy); y++ {
		out[y] = m[y-dy] << max(dx, 0) >> max(-dx, 0)
	}
	return out
}

// takePatch removes one connected patch from the set and returns it; ok is false once the set is empty.
func (m *mask) takePatch() (patch mask, ok bool) {
	top := 0
	for m[top] == 0 {
		if top++; top == side {
			return patch, false
		}
	}
	patch[top] = m[top] & -m[top]
	for grew := true; grew; {
		grew = false
		for y := top; y < side && (y == top || patch[y-1] != 0); y++ {
			for fresh := patch.beside(y) & m[y] &^ patch[y]; fresh != 0; fresh = patch.beside(y) & m[y] &^ patch[y] {
				patch[y] |= fresh
				grew = true
			}
		}
	}
	for y := range m {
		m[y] &^= patch[y]
	}
	return patch, true
}

// outline is the octagon around some cells: their lowest and highest x, y, x+y and x-y.
type outline struct{ low, high [4]int }

// outlineIn is the outline of the set's cells inside a patch; ok is false if there are none.
func (m *mask) outlineIn(patch *mask) (o outline, ok bool) {
	for y := range m {
		row := m[y] & patch[y]
		if row == 0 {
			continue
		}
		left, right := bits.TrailingZeros64(row), bits.Len64(row)-1
		low, high := [4]int{left, y, left + y, left - y}, [4]int{right, y, right + y, right - y}
		if !ok {
			o, ok = outline{low, high}, true
		}
		for i := range low {
			o.low[i], o.high[i] = min(o.low[i], low[i]), max(o.high[i], high[i])
		}
	}
	return o, ok
}

// widths are the outline's spans in cells: across, down and along the two diagonals.
func (o outline) widths() (w [4]float64) {
	for i, scale := range [4]float64{1, 1, 1 / math.Sqrt2, 1 / math.Sqrt2} {
		w[i] = float64(o.high[i]-o.low[i])*scale + 1
	}
	return w
}

func (o outline) centre() point {
	return point{float32(o.low[0]+o.high[0]) / 2, float32(o.low[1]+o.high[1]) / 2}
}
