package looming_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/perception/frame"
)

func TestRealVideos(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: whole videos")
	}
	for seed, video := range []struct {
		name string
		most float32
	}{
		{"bottle-detection.mp4", calm},
		{"single_face.mp4", calm},
		{"face_noface.mov", calm},
		{"face-demographics-walking-and-pause.gif", wary},
	} {
		t.Run(video.name, func(t *testing.T) {
			capture, err := gocv.VideoCaptureFile(testenv.Shared(t, "data/video/"+video.name))
			require.NoError(t, err)
			defer capture.Close()
			pixels := gocv.NewMat()
			defer pixels.Close()
			require.True(t, capture.Read(&pixels))
			photo, err := pixels.ToImage()
			require.NoError(t, err)

			e, peak := newEye(t, capture.Get(gocv.VideoCaptureFPS)), float32(0)
			for capture.Read(&pixels) {
				peak = max(peak, e.see(frame.Frame{Pixels: pixels}).Looming)
			}
			t.Logf("peak %.2f", peak)
			assert.Less(t, peak, video.most)

			t.Run("as a room", func(t *testing.T) { checkRoom(t, scene.RoomFrom(photo), uint64(seed)) })
		})
	}
}
