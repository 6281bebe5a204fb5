package sketch

import "math"

const (
	// Cells is the number of pooling cells across a sketch, and down it.
	Cells = 6
	// Directions is the number of ways, 45 degrees apart, in which brightness can rise.
	Directions = 8
	// EdgeCount is the number of values in [Edges].
	EdgeCount = Cells * Cells * Directions

	side = 32 // of the patch whose edges are pooled

	// noiseFloor is the gradient, in grey levels, that counts as no edge at all.
	noiseFloor = 2
	// background is the strength that is taken off every value, so that weak edges are silent.
	background = 0.15
	// contrast then stretches the strongest edges to about 1.
	contrast = 1.8
)

// Edges holds the strength of the edges, from 0 to 1, for each row of cells, column and direction.
type Edges [EdgeCount]float32

// A grid has a margin of one cell, which takes what spills over the border.
type (
	line [Cells + 2][Directions]float32
	grid [Cells + 2]line
)

// pool shares each pixel's gradient between its two nearest directions and its
// four nearest cells, so that the result changes smoothly as the view shifts or turns.
// It pools those on a Canny edge, which are marked at twice the resolution, and all.
func pool(patch *[side * side]byte, canny *[4 * side * side]byte) (onEdges, all Edges) {
	var edgeCells, allCells grid
	for y := 1; y < side-1; y++ {
		var edgeLine, allLine line
		for x := 1; x < side-1; x++ {
			at, mark := y*side+x, 4*y*side+2*x
			dx, dy := int(patch[at+1])-int(patch[at-1]), int(patch[at+side])-int(patch[at-side])
			axis, diagonal, alongAxis, alongDiagonal := split(dx, dy)
			marked := float32((canny[mark] | canny[mark+1] | canny[mark+2*side] | canny[mark+2*side+1]) & 1)
			cell, share := place(x)
			allLine.add(cell, share, axis, alongAxis)
			allLine.add(cell, share, diagonal, alongDiagonal)
			edgeLine.add(cell, share, axis, marked*alongAxis)
			edgeLine.add(cell, share, diagonal, marked*alongDiagonal)
		}
		edgeCells.add(y, &edgeLine)
		allCells.add(y, &allLine)
	}
	return edgeCells.normalised(), allCells.normalised()
}

func (l *line) add(cell int, share float32, direction int, strength float32) {
	l[cell][direction] += (1 - share) * strength
	l[cell+1][direction] += share * strength
}

func (g *grid) add(y int, l *line) {
	cell, share := place(y)
	for column := 1; column <= Cells; column++ {
		for direction, strength := range &l[column] {
			g[cell][column][direction] += (1 - share) * strength
			g[cell+1][column][direction] += share * strength
		}
	}
}

// split writes a gradient as the sum of one along an axis (directions 0 to 3) and one along a diagonal (4 to 7).
func split(dx, dy int) (axis, diagonal int, alongAxis, alongDiagonal float32) {
	across, down := max(dx, -dx), max(dy, -dy)
	left, up := negative(dx), negative(dy)
	steep := negative(across - down)
	axis = 2*steep + steep*up + (1-steep)*left
	return axis, 4 + 2*up + left, float32(max(across-down, down-across)), math.Sqrt2 * float32(min(across, down))
}

// negative is 1 below zero and otherwise 0. A branch here would be mispredicted half of the time.
func negative(n int) int { return int(uint32(n) >> 31) }

// place returns the cell of a grid just before a pixel, and how far the pixel is towards the next.
func place(pixel int) (cell int, share float32) {
	position := (float32(pixel)-0.5)*Cells/(side-2) + 0.5
	return int(position), position - float32(int(position))
}

// normalised weighs each edge against its own cell and the average cell, which takes out the lighting.
func (g *grid) normalised() (edges Edges) {
	var totals [Cells * Cells]float32
	var average float32
	for i := range totals {
		for _, strength := range &g[1+i/Cells][1+i%Cells] {
			totals[i] += strength
		}
		average += totals[i] / Cells / Cells
	}
	const floor = noiseFloor * side * side / (Cells * Cells)
	for i, total := range totals {
		scale := 1 / (total + average + floor)
		for direction, strength := range &g[1+i/Cells][1+i%Cells] {
			level := contrast * (float32(math.Sqrt(float64(strength*scale))) - background)
			edges[i*Directions+direction] = min(max(level, 0), 1)
		}
	}
	return edges
}
