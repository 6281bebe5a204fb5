package cortex

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/internal/testenv"
)

func open(t testing.TB, path string) *Cortex {
	t.Helper()
	c, err := New(path)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func noise(t testing.TB, side int, kind gocv.MatType) gocv.Mat {
	m := gocv.NewMatWithSize(side, side, kind)
	t.Cleanup(func() { _ = m.Close() })
	gocv.RandU(&m, gocv.Scalar{}, gocv.Scalar{Val1: 256})
	return m
}

func read(t testing.TB, c *Cortex, crop gocv.Mat) Percept {
	t.Helper()
	percept, err := c.Read(crop)
	require.NoError(t, err)
	return percept
}

// confusion counts faces by their true category, then by the one read.
type confusion [emotion.Count][emotion.Count]float64

func (m confusion) score() (accuracy, balanced float64) {
	var all float64
	for truth, row := range m {
		var total float64
		for _, count := range row {
			total += count
		}
		all, accuracy, balanced = all+total, accuracy+row[truth], balanced+row[truth]/total
	}
	return accuracy / all, balanced / emotion.Count
}

func TestBuiltInNetworkReadsVal(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: reads all of val")
	}
	val, err := dataset.FERPlus(testenv.Shared(t, "data/faces"), "val")
	require.NoError(t, err)
	c := open(t, "")
	var all, unique confusion
	for _, face := range val {
		crop, err := gocv.NewMatFromBytes(Side, Side, gocv.MatTypeCV8UC1, face.Pixels)
		require.NoError(t, err)
		guess := read(t, c, crop).Belief.Best()
		require.NoError(t, crop.Close())
		all[face.Category][guess]++
		if !face.Duplicate {
			unique[face.Category][guess]++
		}
	}
	accuracy, balanced := unique.score()
	t.Logf("without duplicates: accuracy %.1f%%, balanced %.1f%%", 100*accuracy, 100*balanced)
	accuracy, balanced = all.score()
	t.Logf("all: accuracy %.1f%%, balanced %.1f%%, confusion %v", 100*accuracy, 100*balanced, all)
	assert.GreaterOrEqual(t, accuracy, 0.85)
	assert.GreaterOrEqual(t, balanced, 0.80)
}

func TestBuiltInNetworkIsSmallAndBearsABlackCrop(t *testing.T) {
	assert.LessOrEqual(t, len(builtIn), 2_000_000)
	black := gocv.Zeros(Side, Side, gocv.MatTypeCV8UC1)
	defer black.Close()
	c := open(t, "")
	percept := read(t, c, black)
	assert.Len(t, percept.Embedding, c.Width())
	assert.InDelta(t, 1, sum(percept.Belief), 1e-5)
}

func TestRegionReadsAsItsCopyAndPerceptsLast(t *testing.T) {
	c, large := open(t, ""), noise(t, 2*Side, gocv.MatTypeCV8UC1)
	part := large.Region(image.Rect(3, 5, 3+Side, 5+Side))
	defer part.Close()
	copied := part.Clone()
	defer copied.Close()
	first := read(t, c, part)
	assert.NotEqual(t, first, read(t, c, noise(t, Side, gocv.MatTypeCV8UC1)))
	assert.Equal(t, first, read(t, c, copied))
}

func TestOtherCropsAreRefused(t *testing.T) {
	c := open(t, "")
	for _, crop := range []gocv.Mat{noise(t, 64, gocv.MatTypeCV8UC1), noise(t, Side, gocv.MatTypeCV8UC3)} {
		_, err := c.Read(crop)
		assert.ErrorContains(t, err, "48x48 8-bit grey")
	}
}

func TestOwnNetworkIsRead(t *testing.T) {
	for name, own := range map[string]struct {
		output    string
		values    []float32
		embedding []float32
	}{
		"logits and embedding": {"percept", []float32{0, 0, math.Ln2, 2 * math.Ln2, 7, -8}, []float32{7, -8}},
		"probabilities":        {"scores", []float32{0.125, 0.125, 0.25, 0.5}, []float32{0.125, 0.125, 0.25, 0.5}},
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t, write(t, constantNetwork(Side, own.output, own.values)))
			percept := read(t, c, noise(t, Side, gocv.MatTypeCV8UC1))
			assert.InDeltaSlice(t, []float32{0.125, 0.125, 0.25, 0.5}, percept.Belief[:], 1e-6)
			assert.Equal(t, own.embedding, percept.Embedding)
			assert.NotEqual(t, open(t, "").Fingerprint(), c.Fingerprint())
		})
	}
}

func TestUnfitNetworksAreRefused(t *testing.T) {
	for path, message := range map[string]string{
		filepath.Join(t.TempDir(), "absent.onnx"): "no such file",
		t.TempDir():                        "is a directory",
		write(t, nil):                      "not an ONNX network",
		write(t, []byte("version 1\n")):    "not an ONNX network",
		write(t, builtIn[:len(builtIn)/2]): "not an ONNX network",

		write(t, constantNetwork(64, "percept", make([]float32, 4))):                     "1x1x48x48",
		write(t, constantNetwork(Side, "scores", make([]float32, 7))):                    "gives 7 values",
		write(t, constantNetwork(Side, "percept", make([]float32, 3))):                   "gives 3 values",
		write(t, constantNetwork(Side, "percept", []float32{float32(math.NaN()), 3: 0})): "not finite",
	} {
		_, err := New(path)
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, path)
	}
}

func write(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "own.onnx")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func BenchmarkRead(b *testing.B) {
	c, crop := open(b, ""), noise(b, Side, gocv.MatTypeCV8UC1)
	for b.Loop() {
		read(b, c, crop)
	}
}
