package attention

import (
	"image"
	"iter"
	"math/bits"
)

// gridSide is the most cells along either side of a view: one row fits a machine word.
const gridSide = 64

// mask is a set of cells. Bit x of word y is the cell at (x, y).
type mask [gridSide]uint64

// span is the bits from first up to, but without, end.
func span(first, end int) uint64 { return (1<<(end-first) - 1) << first }

// ends gives a row's first cell and the one past its last. The row must not be empty.
func ends(row uint64) (first, end int) { return bits.TrailingZeros64(row), bits.Len64(row) }

func rectangle(r image.Rectangle) (m mask) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		m[y] = span(r.Min.X, r.Max.X)
	}
	return m
}

// oval is the rectangle without its corners.
func oval(r image.Rectangle) (m mask) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		height := float32(2*y+1-r.Min.Y-r.Max.Y) / float32(r.Dy())
		cut := int(float32(r.Dx()) * (1 - sqrt(1-height*height)) / 2)
		m[y] = span(r.Min.X+cut, r.Max.X-cut)
	}
	return m
}

func (m mask) or(other mask) mask {
	for y := range m {
		m[y] |= other[y]
	}
	return m
}

func (m mask) and(other mask) mask {
	for y := range m {
		m[y] &= other[y]
	}
	return m
}

func (m mask) without(other mask) mask {
	for y := range m {
		m[y] &^= other[y]
	}
	return m
}

func (m *mask) has(x, y int) bool { return m[y]>>x&1 != 0 }

func (m mask) area() (cells int) {
	for _, row := range &m {
		cells += bits.OnesCount64(row)
	}
	return cells
}

func (m *mask) bounds() image.Rectangle {
	var columns uint64
	top, bottom := gridSide, 0
	for y, row := range m {
		if row != 0 {
			columns, top, bottom = columns|row, min(top, y), y+1
		}
	}
	if columns == 0 {
		return image.Rectangle{}
	}
	left, right := ends(columns)
	return image.Rect(left, top, right, bottom)
}

// cells yields x and y of each cell, row by row.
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

// samples is enough cells to stand for a thing.
type samples [48]image.Point

// sample gives evenly spread cells of the mask, or all of them if they are few.
func (m *mask) sample(buffer *samples) []image.Point {
	points, area, due := buffer[:0], m.area(), 0
	for x, y := range m.cells() {
		if due += len(buffer); due >= area {
			points, due = append(points, image.Pt(x, y)), due%area
		}
	}
	return points
}

// grown adds the eight neighbours of each cell.
func (m mask) grown() mask {
	var above uint64
	for y, here := range &m {
		row := above | here
		if y+1 < gridSide {
			row |= m[y+1]
		}
		m[y], above = row|row<<1|row>>1, here
	}
	return m
}

// shrunk keeps the cells whose eight neighbours are all in the mask.
func (m mask) shrunk() mask {
	var above uint64
	for y, here := range &m {
		var row uint64
		if y+1 < gridSide {
			row = above & here & m[y+1]
		}
		m[y], above = row&(row<<1)&(row>>1), here
	}
	return m
}

// closed bridges gaps of up to twice the radius.
func (m mask) closed(radius int) mask {
	bridged := m
	for range radius {
		bridged = bridged.grown()
	}
	for range radius {
		bridged = bridged.shrunk()
	}
	return m.or(bridged)
}

// opened drops specks and threads, and keeps the corners of what is left.
func (m mask) opened() mask { return m.and(m.shrunk().grown().grown()) }

// filled adds the cells that lie between others both in their row and in their column.
func (m mask) filled() mask {
	var above mask
	var seen uint64
	for y, row := range &m {
		seen |= row
		above[y] = seen
	}
	seen = 0
	for y := gridSide - 1; y >= 0; y-- {
		if seen |= m[y]; m[y] != 0 {
			m[y] = span(ends(m[y])) & above[y] & seen
		}
	}
	return m
}

// takePiece moves the topmost connected piece out of the mask. It reports false if none is left.
func (m *mask) takePiece(piece *mask) bool {
	top := 0
	for ; m[top] == 0; top++ {
		if top == gridSide-1 {
			return false
		}
	}
	*piece = mask{}
	piece[top] = runs(m[top], m[top]&-m[top])
	m[top] &^= piece[top]
	bottom := top
	flow := func(from, to int) bool {
		reached := runs(m[to], piece[from])
		piece[to], m[to] = piece[to]|reached, m[to]&^reached
		return reached != 0
	}
	for flowing := true; flowing; {
		for y := top; y <= bottom && y+1 < gridSide; y++ {
			if flow(y, y+1) {
				bottom = max(bottom, y+1)
			}
		}
		flowing = false
		for y := bottom; y > top; y-- {
			flowing = flow(y, y-1) || flowing
		}
	}
	return true
}

// runs gives the unbroken runs of a row that hold a seed.
func runs(row, seeds uint64) uint64 {
	left, right := seeds&row, seeds&row
	if left == 0 {
		return 0
	}
	for step, up, down := 1, row, row; step < gridSide; step *= 2 {
		left, up = left|left<<step&up, up&(up<<step)
		right, down = right|right>>step&down, down&(down>>step)
	}
	return left | right
}

// rim gives the cells that have no neighbour one step in a direction.
func (m *mask) rim(step image.Point) (rim mask) {
	for y, row := range m {
		var beyond uint64
		switch {
		case step.X < 0:
			beyond = row << 1
		case step.X > 0:
			beyond = row >> 1
		case uint(y+step.Y) < gridSide:
			beyond = m[y+step.Y]
		}
		rim[y] = row &^ beyond
	}
	return rim
}
