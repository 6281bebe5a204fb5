package faces

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/perception/region"
)

const frameTime = time.Second / 30

var vga = image.Pt(640, 480)

// camera feeds a tracker at a steady rate.
type camera struct {
	testing.TB
	*Tracker
	now, interval time.Duration
	hint          region.Box
}

func newCamera(t testing.TB, detector string) *camera {
	t.Helper()
	path := ""
	if detector == "yunet" {
		path = testenv.Shared(t, "data/models/"+yunetFile)
	}
	tracker, err := New(detector, path)
	require.NoError(t, err)
	t.Cleanup(tracker.Close)
	return &camera{TB: t, Tracker: tracker, interval: frameTime}
}

func (c *camera) see(grey gocv.Mat) []Face {
	c.Helper()
	faces, err := c.Track(grey, c.now, c.hint)
	require.NoError(c, err)
	c.now += c.interval
	return faces
}

func withEachDetector(t *testing.T, test func(*testing.T, *camera)) {
	for _, detector := range []string{"cascade", "yunet"} {
		t.Run(detector, func(t *testing.T) { test(t, newCamera(t, detector)) })
	}
}

func scratch(t testing.TB) *gocv.Mat {
	m := gocv.NewMat()
	t.Cleanup(func() { _ = m.Close() })
	return &m
}

// play shows each frame of a shared video, in grey.
func play(t testing.TB, name string, show func(index int, grey gocv.Mat)) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: video is slow")
	}
	video, err := gocv.VideoCaptureFile(testenv.Shared(t, "data/video/"+name))
	require.NoError(t, err)
	defer video.Close()
	colour, grey := scratch(t), scratch(t)
	for index := 0; video.Read(colour); index++ {
		require.NoError(t, gocv.CvtColor(*colour, grey, gocv.ColorBGRToGray))
		show(index, *grey)
	}
	require.False(t, grey.Empty(), "%s has no frames", name)
}

// stage composes 640x480 frames from a room and the frames of a real, moving head.
type stage struct {
	testing.TB
	room, frame *gocv.Mat
	heads       []gocv.Mat
}

// The head's part of single_face.mp4, and the side of the face in its middle.
var headArea = image.Rect(185, 50, 405, 290)

const headFace = 170

func newStage(t testing.TB) *stage {
	s := &stage{TB: t, room: scratch(t), frame: scratch(t)}
	play(t, "single_face.mp4", func(_ int, grey gocv.Mat) {
		head, kept := grey.Region(headArea), scratch(t)
		defer head.Close()
		require.NoError(t, head.CopyTo(kept))
		s.heads = append(s.heads, *kept)
	})
	play(t, "face_noface.mov", func(index int, grey gocv.Mat) {
		if index == 120 {
			require.NoError(t, gocv.Resize(grey, s.room, vga, 0, 0, gocv.InterpolationArea))
		}
	})
	return s
}

// shot is the room with a head at each pose, as it looked at a frame of its clip.
func (s *stage) shot(index int, heads ...pose) gocv.Mat {
	require.NoError(s, s.room.CopyTo(s.frame))
	for _, at := range heads {
		paste(s, s.frame, s.heads[index%len(s.heads)], headFace, at)
	}
	return *s.frame
}

// paste draws a picture so that the square of the given side in its middle lands on a pose.
func paste(t testing.TB, dst *gocv.Mat, picture gocv.Mat, side float64, at pose) {
	scale := at.side / side
	transform := gocv.GetRotationMatrix2D(image.Pt(picture.Cols()/2, picture.Rows()/2), -at.tilt/degree, scale)
	defer transform.Close()
	transform.SetDoubleAt(0, 2, transform.GetDoubleAt(0, 2)+at.x-float64(picture.Cols()/2)+(scale-1)/2)
	transform.SetDoubleAt(1, 2, transform.GetDoubleAt(1, 2)+at.y-float64(picture.Rows()/2)+(scale-1)/2)
	require.NoError(t, gocv.WarpAffineWithParams(picture, dst, transform, image.Pt(dst.Cols(), dst.Rows()),
		gocv.InterpolationLinear, gocv.BorderTransparent, color.RGBA{}))
}

// cover draws a plain disc over a pose.
func (s *stage) cover(at pose) gocv.Mat {
	centre := image.Pt(int(math.Round(at.x)), int(math.Round(at.y)))
	require.NoError(s, gocv.Circle(s.frame, centre, int(at.side/2), color.RGBA{170, 170, 170, 0}, -1))
	return *s.frame
}

// trackAt is the number of the face that is reported at a pose, or -1.
func trackAt(faces []Face, at pose) int {
	for _, face := range faces {
		if face.Box.Overlap(region.Of(at.bounds(), vga)) > 0.45 {
			return face.Track
		}
	}
	return -1
}
