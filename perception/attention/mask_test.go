package attention

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// flood is the plain way to move a connected piece from one mask to another.
func flood(from, to *mask, x, y int) {
	if uint(x) < gridSide && uint(y) < gridSide && from.has(x, y) {
		from[y], to[y] = from[y]&^(1<<x), to[y]|1<<x
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			flood(from, to, x+step[0], y+step[1])
		}
	}
}

func TestPiecesAreThoseOfAFloodFill(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		var m, piece mask
		for y := range m {
			m[y] = rng.Uint64() | rng.Uint64()&rng.Uint64()&rng.Uint64() // near percolation, where pieces wind
		}
		for rest := m; m.takePiece(&piece); {
			var want mask
			for x, y := range piece.cells() {
				flood(&rest, &want, x, y)
				break
			}
			require.Equal(t, want, piece)
		}
		assert.Zero(t, m.area())
	}
}

func TestMorphology(t *testing.T) {
	box := func(x0, y0, x1, y1 int) mask { return rectangle(image.Rect(x0, y0, x1, y1)) }
	square := box(10, 10, 30, 30)
	assert.Equal(t, box(9, 9, 31, 31), square.grown())
	assert.Equal(t, box(11, 11, 29, 29), square.shrunk())
	assert.Equal(t, square, square.without(box(15, 15, 25, 25)).filled())
	assert.Equal(t, square, square.without(box(19, 0, 21, 64)).closed(1))
	assert.Equal(t, square, square.or(box(40, 0, 42, 64)).opened())
	assert.Equal(t, gridSide*gridSide, box(0, 0, gridSide, gridSide).area())
}
