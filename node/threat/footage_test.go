package threat_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/frame"
)

// A robot that fears a thing of every hue must not recognise one in real footage. LP, which goes by
// colour, may flinch.
func TestNoFalseAlarmsInRealFootage(t *testing.T) {
	folder := testenv.Shared(t, "data/video")
	r, room := newRig(t, params.Default()), scene.NewRoom(1)
	for hue := range 12 {
		look := scene.RandomLook(uint64(hue))
		look.Hue = float64(30 * hue)
		shot := room.With(scene.NewThing(look).At(0.5, 0.5, 0.25))
		for range 3 {
			r.probe(shot)
			r.Stimulate(1, r.now)
		}
	}
	require.Len(t, r.Feared(), 12)
	picture := gocv.NewMat()
	defer picture.Close()
	for _, name := range []string{"bottle-detection.mp4", "single_face.mp4", "face_noface.mov", "face-demographics-walking-and-pause.gif"} {
		video, err := gocv.VideoCaptureFile(folder + "/" + name)
		require.NoError(t, err)
		r.Reset(0)
		var frames int
		var slow float32
		for ; video.Read(&picture); frames++ {
			slow = max(slow, r.step(frame.Frame{Pixels: picture}).Slow)
		}
		require.NoError(t, video.Close())
		assert.Greater(t, frames, 30, name)
		assert.Less(t, slow, calm, name)
	}
}

// The stimulus follows the first four visits of a hand, and VC fears the hand on the later ones.
// The bottles that it brought share a little of the blame.
func TestFearOfARealHand(t *testing.T) {
	video, err := gocv.VideoCaptureFile(testenv.Shared(t, "data/video/bottle-detection.mp4"))
	require.NoError(t, err)
	defer video.Close()
	r, picture := newRig(t, params.Default()), gocv.NewMat()
	defer picture.Close()
	var fears []float32
	for video.Read(&picture) {
		r.now += time.Second/30 - interval
		fears = append(fears, r.step(frame.Frame{Pixels: picture}).Slow)
		if slices.Contains([]int{190, 370, 500, 700}, len(fears)) {
			r.Stimulate(1, r.now)
		}
	}
	for _, visit := range []int{845, 940, 1070} {
		assert.Greater(t, slices.Max(fears[visit-5:visit+5]), afraid, "frame %d", visit)
	}
	for _, lull := range []int{600, 780, 1000} {
		assert.Less(t, slices.Max(fears[lull-15:lull+15]), afraid, "frame %d", lull)
	}
}
