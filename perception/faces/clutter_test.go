package faces

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/perception/region"
)

func TestATrackDoesNotStayOnTheFurnitureThatItsFaceHid(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: films thirty scenes")
	}
	tracker, err := New("cascade", "")
	require.NoError(t, err)
	defer tracker.Close()
	lens, grey := scene.NewCamera(320, 240, 1), gocv.NewMat()
	defer lens.Close()
	defer grey.Close()
	var now time.Duration
	film := func(frames int, shot scene.Shot) (faces []Face) {
		for range frames {
			now += time.Second / 30
			require.NoError(t, lens.Frame(shot).ToGrey(&grey))
			faces, err = tracker.Track(grey, now, region.Box{})
			require.NoError(t, err)
		}
		return faces
	}
	for seed := range uint64(10) {
		room, person := scene.NewRoom(seed), scene.NewFace(seed%5, 0)
		for _, x := range []float64{0.25, 0.5, 0.75} {
			tracker.Reset()
			require.NotEmpty(t, film(8, room.With(person.At(x, 0.5, 0.3+0.1*float64(seed%3)))))
			require.Empty(t, film(70, room.With()), "room %d at %g", seed, x)
		}
	}
}
