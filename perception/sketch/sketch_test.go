package sketch

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"
)

// sketchOf paints a square picture, with x and y from 0 to 1, and sketches it.
func sketchOf(t *testing.T, size int, paint func(x, y float64) [3]byte) Sketch {
	t.Helper()
	var pixels []byte
	for i := range size * size {
		bgr := paint((float64(i%size)+0.5)/float64(size), (float64(i/size)+0.5)/float64(size))
		pixels = append(pixels, bgr[:]...)
	}
	picture, err := gocv.NewMatFromBytes(size, size, gocv.MatTypeCV8UC3, pixels)
	require.NoError(t, err)
	defer picture.Close()
	sketcher := New()
	defer sketcher.Close()
	seen, err := sketcher.Sketch(picture)
	require.NoError(t, err)
	return seen
}

func disc(brightness byte) func(x, y float64) [3]byte {
	return func(x, y float64) (bgr [3]byte) {
		if (x-0.5)*(x-0.5)+(y-0.5)*(y-0.5) < 0.1 {
			return [3]byte{brightness, brightness, brightness}
		}
		return bgr
	}
}

func TestEachDirectionHasItsOwnChannel(t *testing.T) {
	rises := [Directions][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	for direction, rise := range rises {
		edges := sketchOf(t, side, func(x, y float64) [3]byte {
			level := byte(128 + 3*side*(rise[0]*(x-0.5)+rise[1]*(y-0.5)))
			return [3]byte{level, level, level}
		}).Edges
		for i, strength := range edges {
			require.Equal(t, i%Directions == direction, strength > 0.5, "direction %d, value %d", direction, i)
		}
	}
}

func TestSizeAndLightHardlyMatter(t *testing.T) {
	bright, dim, large := sketchOf(t, 48, disc(240)), sketchOf(t, 48, disc(90)), sketchOf(t, 200, disc(240))
	assert.Greater(t, slices.Max(bright.Edges[:]), float32(0.5))
	assert.InDeltaSlice(t, bright.Edges[:], dim.Edges[:], 0.1)
	assert.InDeltaSlice(t, bright.Edges[:], large.Edges[:], 0.15)
}

func TestCannyKeepsOutlinesInAnyLightAndDropsShading(t *testing.T) {
	bright, dim := sketchOf(t, 48, disc(240)), sketchOf(t, 48, disc(70))
	assert.Greater(t, slices.Max(bright.Canny[:]), float32(0.5))
	assert.InDeltaSlice(t, bright.Canny[:], dim.Canny[:], 0.15)

	shaded := sketchOf(t, 64, func(x, _ float64) [3]byte { return [3]byte{byte(200 * x), byte(200 * x), byte(200 * x)} })
	assert.Greater(t, slices.Max(shaded.Edges[:]), float32(0.5))
	assert.Zero(t, shaded.Canny)
}

func TestPlainColours(t *testing.T) {
	for want, bgr := range [ColourCount][3]byte{{0, 0, 200}, {0, 200, 200}, {0, 200, 0}, {200, 200, 0}, {200, 0, 0}, {200, 0, 200}, {180, 190, 200}} {
		var plain Sketch
		plain.Colours[want] = 1
		assert.Equal(t, plain, sketchOf(t, 5, func(_, _ float64) [3]byte { return bgr }))
	}
}

func TestAnyPictureStaysInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 1; size < 100; size += 7 {
		seen := sketchOf(t, size, func(_, _ float64) [3]byte {
			return [3]byte{byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32())}
		})
		all := append(seen.Edges[:], seen.Colours[:]...)
		assert.True(t, slices.Min(all) >= 0 && slices.Max(all) <= 1)
		var total float32
		for _, share := range seen.Colours {
			total += share
		}
		assert.InDelta(t, 1, total, 1e-4)
	}
}

func TestOtherMatricesAreRefused(t *testing.T) {
	sketcher, empty, deep := New(), gocv.NewMat(), gocv.Zeros(4, 4, gocv.MatTypeCV16UC1)
	defer sketcher.Close()
	for _, picture := range []gocv.Mat{empty, deep} {
		_, err := sketcher.Sketch(picture)
		assert.Error(t, err)
		assert.NoError(t, picture.Close())
	}
}
