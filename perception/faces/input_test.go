package faces

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/cortex"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
)

func TestNoneTakesTheWholeFrame(t *testing.T) {
	grey, crop := gocv.NewMatWithSizeFromScalar(gocv.Scalar{Val1: 77}, 83, 60, gocv.MatTypeCV8UC1), scratch(t)
	defer grey.Close()
	faces := newCamera(t, "none").see(grey)
	require.Equal(t, []Face{{Box: region.Whole(), Confidence: 1}}, faces)
	require.NoError(t, Crop(crop, grey, faces[0]))
	assert.Equal(t, square(cortex.Side), frame.Size(*crop))
	assert.InDelta(t, 77, crop.Mean().Val1, 0)
	assert.ErrorContains(t, Crop(crop, grey, Face{}), "none of the frame")
}

func TestFramesOfAnyShapeAreTaken(t *testing.T) {
	withEachDetector(t, func(t *testing.T, c *camera) {
		noise := gocv.NewMatWithSize(960, 960, gocv.MatTypeCV8UC1)
		defer noise.Close()
		gocv.RandU(&noise, gocv.Scalar{}, gocv.Scalar{Val1: 256})
		for _, size := range []image.Point{{1, 1}, {8, 6}, {900, 1}, {2, 900}, {900, 25}, {47, 101}, {333, 777}} {
			for shift := range 3 {
				part := noise.Region(image.Rectangle{Max: size}.Add(square(shift)))
				assert.Empty(t, c.see(part), "%v", size)
				c.now += patrolEvery
				require.NoError(t, part.Close())
			}
		}
	})
}

func TestOtherFramesAreRefused(t *testing.T) {
	colour := gocv.Zeros(9, 9, gocv.MatTypeCV8UC3)
	defer colour.Close()
	for _, bad := range []gocv.Mat{colour, *scratch(t)} {
		_, err := newCamera(t, "cascade").Track(bad, 0, region.Box{})
		assert.ErrorContains(t, err, "8-bit grey")
		assert.ErrorContains(t, Crop(scratch(t), bad, Face{Box: region.Whole()}), "8-bit grey")
	}
}

func TestBadDetectorsAreRefused(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	text := filepath.Join(t.TempDir(), "text.onnx")
	require.NoError(t, os.WriteFile(text, []byte("version 1\n"), 0o600))
	for _, bad := range []struct{ detector, path, message string }{
		{"dlib", "", "use cascade, yunet or none"},
		{"yunet", "", "make models"},
		{"yunet", text, "is not YuNet"},
		{"yunet", t.TempDir(), "is not YuNet"},
		{"yunet", "../cortex/cortex.onnx", "is not YuNet"},
	} {
		_, err := New(bad.detector, bad.path)
		assert.ErrorContains(t, err, bad.message)
	}
}
