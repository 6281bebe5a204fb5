package faces

import (
	"flag"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/perception/region"
)

var pastedFaces = flag.Int("faces", 50, "how many val faces to paste into frames")

// TestPastedFacesReadAsWellAsTheirOriginals puts each val face somewhere in a 640x480 frame, 80 to 240
// pixels wide, and compares the reading of the tracker's crop with that of the original.
func TestPastedFacesReadAsWellAsTheirOriginals(t *testing.T) {
	val, err := dataset.FERPlus(testenv.Shared(t, "data/faces"), "val")
	require.NoError(t, err)
	val = val[:min(*pastedFaces, len(val))]
	allowed := max(0.03, 4/float64(len(val))) // in a small sample, a few borderline faces weigh more
	conditions := []struct {
		name, detector string
		spoil          func(*gocv.Mat) error
	}{
		{"plain", "cascade", func(*gocv.Mat) error { return nil }},
		{"dimmed", "cascade", func(m *gocv.Mat) error { return m.ConvertToWithParams(m, gocv.MatTypeCV8U, 0.3, 0) }},
		{"blurred", "cascade", func(m *gocv.Mat) error { return gocv.GaussianBlur(*m, m, image.Point{}, 2.5, 0, gocv.BorderDefault) }},
		{"plain", "yunet", func(*gocv.Mat) error { return nil }},
	}
	s, read := newStage(t), newReader(t)
	for _, condition := range conditions {
		t.Run(condition.detector+"/"+condition.name, func(t *testing.T) {
			c, random := newCamera(t, condition.detector), rand.New(rand.NewPCG(5, 6))
			var found, rightBefore, rightAfter float64
			for _, face := range val {
				original, err := gocv.NewMatFromBytes(dataset.Side, dataset.Side, gocv.MatTypeCV8UC1, face.Pixels)
				require.NoError(t, err)
				at := pose{x: 130 + 380*random.Float64(), y: 130 + 220*random.Float64(), side: 80 + 160*random.Float64()}
				grey := s.shot(0)
				paste(t, &grey, original, dataset.Side, at)
				require.NoError(t, condition.spoil(&grey))
				c.Reset()
				if faces := c.see(grey); len(faces) > 0 {
					found++
					if read(original, Face{Box: region.Whole()}) == face.Category {
						rightBefore++
					}
					if read(grey, faces[0]) == face.Category {
						rightAfter++
					}
				}
				require.NoError(t, original.Close())
			}
			t.Logf("found %.1f%% of %d faces; of those, %.1f%% read rightly as originals and %.1f%% from the frame",
				100*found/float64(len(val)), len(val), 100*rightBefore/found, 100*rightAfter/found)
			assert.Greater(t, found/float64(len(val)), 0.75)
			assert.LessOrEqual(t, (rightBefore-rightAfter)/found, allowed)
		})
	}
}
