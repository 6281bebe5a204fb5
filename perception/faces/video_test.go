package faces

import (
	"image"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/cortex"
)

func newReader(t *testing.T) func(gocv.Mat, Face) emotion.Category {
	network, err := cortex.New("")
	require.NoError(t, err)
	t.Cleanup(network.Close)
	crop := scratch(t)
	return func(grey gocv.Mat, face Face) emotion.Category {
		require.NoError(t, Crop(crop, grey, face))
		percept, err := network.Read(*crop)
		require.NoError(t, err)
		return percept.Belief.Best()
	}
}

func TestWebcamFaceIsKeptAndReadsCalmThenExcitement(t *testing.T) {
	withEachDetector(t, func(t *testing.T, c *camera) {
		read := newReader(t)
		var readings []emotion.Category
		play(t, "single_face.mp4", func(index int, grey gocv.Mat) {
			faces := c.see(grey)
			require.Len(t, faces, 1, "frame %d", index)
			require.Zero(t, faces[0].Track)
			require.False(t, faces[0].Coasting)
			readings = append(readings, read(grey, faces[0]))
		})
		const smileFades = 66
		assert.Equal(t, []emotion.Category{emotion.Calm, emotion.Excitement}, slices.Compact(readings[:smileFades]))
	})
}

func TestCutLosesTheFaceAtOnce(t *testing.T) {
	const cut = 72
	withEachDetector(t, func(t *testing.T, c *camera) {
		play(t, "face_noface.mov", func(index int, grey gocv.Mat) {
			if faces := c.see(grey); index >= cut {
				assert.Empty(t, faces, "frame %d", index)
			} else if assert.Len(t, faces, 1, "frame %d", index) {
				assert.Zero(t, faces[0].Track)
			}
		})
	})
}

func TestBottlesShowNoFace(t *testing.T) {
	cascade, yunet := newCamera(t, "cascade"), newCamera(t, "yunet")
	play(t, "bottle-detection.mp4", func(index int, grey gocv.Mat) {
		require.Empty(t, cascade.see(grey), "cascade, frame %d", index)
		require.Empty(t, yunet.see(grey), "yunet, frame %d", index)
	})
}

func TestThreePeopleKeepTheirNumbers(t *testing.T) {
	withEachDetector(t, func(t *testing.T, c *camera) {
		c.interval = time.Second / 12
		var orders [][]int
		play(t, "face-demographics-walking-and-pause.gif", func(_ int, grey gocv.Mat) {
			faces := c.see(grey)
			slices.SortFunc(faces, func(a, b Face) int { return int(1000 * (a.Box.X0 - b.Box.X0)) })
			var order []int
			for _, face := range faces {
				order = append(order, face.Track)
			}
			orders = append(orders, order)
		})
		assert.ElementsMatch(t, []int{0, 1, 2}, orders[0])
		assert.Len(t, slices.CompactFunc(slices.Clone(orders), slices.Equal), 1, "%v", orders)
	})
}

// BenchmarkTrack gives the mean cost of a 640x480 frame, searches included.
func BenchmarkTrack(b *testing.B) {
	var webcam, pan, crowd, empty []gocv.Mat
	keep := func(clip *[]gocv.Mat, grey gocv.Mat, area image.Rectangle) {
		part, kept := grey.Region(area), scratch(b)
		defer part.Close()
		require.NoError(b, gocv.Resize(part, kept, vga, 0, 0, gocv.InterpolationLinear))
		*clip = append(*clip, *kept)
	}
	s := newStage(b)
	play(b, "single_face.mp4", func(index int, grey gocv.Mat) {
		keep(&webcam, grey, image.Rect(80, 0, 560, 360))
		keep(&pan, grey, image.Rect(2*index, 0, 480+2*index, 360))
		keep(&crowd, s.shot(index, tenHeads()...), image.Rectangle{Max: vga})
		keep(&empty, s.shot(index), image.Rectangle{Max: vga})
	})
	for _, detector := range []string{"cascade", "yunet"} {
		for i, clip := range [][]gocv.Mat{webcam, pan, crowd, empty} {
			b.Run(detector+"/"+[]string{"webcam", "pan", "ten", "empty"}[i], func(b *testing.B) {
				c, back := newCamera(b, detector), slices.Clone(clip)
				slices.Reverse(back)
				loop := slices.Concat(clip, back)
				c.see(loop[0])
				start := cpuTime(b)
				for index := 1; b.Loop(); index++ {
					c.see(loop[index%len(loop)])
				}
				b.ReportMetric(float64((cpuTime(b)-start).Microseconds())/float64(b.N), "cpu-us/op")
			})
		}
	}
}

func tenHeads() (heads []pose) {
	for i := range 10 {
		heads = append(heads, pose{x: float64(70 + 125*(i%5)), y: float64(120 + 220*(i/5)), side: float64(50 + 4*i)})
	}
	return heads
}

func cpuTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
