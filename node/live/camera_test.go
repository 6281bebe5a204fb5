package live

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
)

func TestEveryFrameIsAnsweredAndEmotionOnlyOnChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.film(2 * time.Second)
		require.Len(t, take[*msgs.Float32](r.bus, "/limbic/fear"), 30)
		require.Equal(t, "eye", last(t, take[*msgs.Affect](r.bus, "/limbic/affect")).Header.FrameID)
		require.Equal(t, []*msgs.String{{Data: "calm"}}, take[*msgs.String](r.bus, "/limbic/emotion"))

		r.film(frameTime * 2)
		require.InDelta(t, 15, r.Status().Cameras[0].Rate, 1)
		require.Equal(t, 900*time.Millisecond, r.Status().Cameras[0].StampAge)
	})
}

func TestABusyNodeTakesTheNewestFrameAndCountsTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, busy := start(t), make(chan struct{})
		r.bus.locked(func() { r.bus.onPublish = func(string) { <-busy } })
		for number := range int32(11) {
			image := r.camera.Image(room().With())
			image.Header.Stamp.Sec = number
			r.bus.deliver(cameraTopic, image)
			synctest.Wait()
		}
		close(busy)
		wait(reportEvery)
		answers := take[*msgs.Affect](r.bus, "/limbic/affect")
		require.Len(t, answers, 2)
		require.EqualValues(t, 10, answers[1].Header.Stamp.Sec)
		require.Equal(t, 9, r.Status().Cameras[0].Dropped)
	})
}

func TestBadFramesAreCountedAndNamedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		for range 5 {
			r.bus.deliver(cameraTopic, &msgs.Image{Width: 1, Height: 1, Step: 1, Encoding: "foo", Data: []byte{0}})
			wait(frameTime)
		}
		require.Contains(t, r.diagnosis("camera").Message, "foo")
		require.Equal(t, 5, r.Status().Cameras[0].Skipped)
		require.Equal(t, 1, strings.Count(r.logged(), "was skipped"))

		r.film(frameTime)
		require.Zero(t, r.fear())
	})
}

func TestWithNoCameraItSaysWhatItWaitsFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bus := newTestBus("/limbic")
		bus.visible = []string{"/usb_cam/image_raw"}
		r := startOn(t, bus)
		wait(4 * time.Second)
		const want = "waiting for images on /camera/image_raw (reliability auto); visible image topics: /usb_cam/image_raw"
		require.Equal(t, want, r.diagnosis("camera").Message)
		require.Equal(t, 1, strings.Count(r.logged(), want))
	})
}

func TestARemappedBaseCarriesItsCompressedTopic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bus := newTestBus("/limbic")
		bus.remaps = map[string]string{"left": "/usb/image", "right/compressed": "/other/compressed"}
		startOn(t, bus, "image_topics:=[left/compressed, right/compressed]")
		require.Subset(t, bus.openTopics(), []string{"/usb/image/compressed", "/other/compressed"})
	})
}

func TestAFaceIsPublishedUntilItIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, face := start(t), scene.NewFace(1, 1).At(0.5, 0.5, 0.45)
		for _, lose := range []func(){func() { r.film(2 * time.Second) }, func() { wait(2 * time.Second) }} {
			r.film(time.Second, face)
			ids := last(t, take[*msgs.IdsList](r.bus, "/humans/faces/tracked")).IDs
			require.Len(t, ids, 1)
			prefix := "/humans/faces/" + ids[0]
			box := last(t, take[*msgs.NormalizedRegionOfInterest2D](r.bus, prefix+"/roi"))
			require.InDelta(t, 0.5, (box.Xmin+box.Xmax)/2, 0.05)
			shown := last(t, take[*msgs.Expression](r.bus, prefix+"/expression"))
			require.Equal(t, "excited", shown.Expression)
			require.Positive(t, shown.Valence)
			require.Equal(t, box.Header, shown.Header)

			lose()
			require.Empty(t, last(t, take[*msgs.IdsList](r.bus, "/humans/faces/tracked")).IDs)
			require.NotContains(t, r.bus.openTopics(), prefix+"/roi")
			require.NotContains(t, r.bus.openTopics(), prefix+"/expression")
		}
	})
}

func TestPicturesAreMadeOnlyForWatchersAndNeverWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const debugTopic = "/limbic/debug/compressed"
		r := start(t)
		pictures, stop := r.Watch()
		defer stop()
		r.film(time.Second)
		require.Len(t, take[*msgs.Float32](r.bus, "/limbic/fear"), 15, "although the watcher reads nothing")
		require.NotEmpty(t, (<-pictures).View.Pixels)
		require.Empty(t, take[*msgs.CompressedImage](r.bus, debugTopic))

		r.bus.locked(func() { r.bus.joined[debugTopic]++ })
		r.film(frameTime)
		drawn := last(t, take[*msgs.CompressedImage](r.bus, debugTopic))
		require.Equal(t, "eye", drawn.Header.FrameID)
		require.Equal(t, []byte{0xff, 0xd8}, drawn.Data[:2])
	})
}
