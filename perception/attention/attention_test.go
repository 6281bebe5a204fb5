package attention_test

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/perception/attention"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/look"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// watch returns a function that films a shot for some fifths of a second and gives the things last seen.
func watch(t *testing.T, width, height int, noise float64) func(scene.Shot, int) []attention.Thing {
	camera, eye, a := scene.NewCamera(width, height, 1), retina.New(), attention.New()
	camera.Noise = noise
	t.Cleanup(func() { camera.Close(); eye.Close(); a.Close() })
	var now time.Duration
	return func(shot scene.Shot, frames int) (things []attention.Thing) {
		for range frames {
			sight, err := eye.See(camera.Frame(shot))
			require.NoError(t, err)
			now += time.Second / 5
			things = a.See(sight, nil, nil, now)
		}
		return things
	}
}

func TestAThingLooksTheSameToAnyCamera(t *testing.T) {
	room, thing := scene.NewRoom(1), scene.NewThing(scene.RandomLook(1))
	var first look.Look
	for i, camera := range []struct {
		width, height int
		noise, size   float64
	}{{320, 240, 2, 0.25}, {640, 360, 0, 0.2}, {240, 320, 2, 0.35}, {320, 240, 12, 0.25}} {
		see, prop := watch(t, camera.width, camera.height, camera.noise), thing.At(0.4, 0.55, camera.size)
		require.Empty(t, see(room.With(), 10), camera)
		things := see(room.With(prop), 1)
		require.Len(t, things, 1, camera)
		if i == 0 {
			first = things[0].Look
		}
		assert.Greater(t, things[0].Box.Overlap(prop.Box(float64(camera.width)/float64(camera.height))), float32(0.7), camera)
		assert.Greater(t, things[0].Look.Likeness(&first), float32(0.9), camera)
	}
}

func TestAThingBecomesFurnitureAndLeavesNoGhost(t *testing.T) {
	room, see := scene.NewRoom(2), watch(t, 160, 120, 2)
	shot := room.With(scene.NewThing(scene.RandomLook(2)).At(0.5, 0.5, 0.3))
	see(room.With(), 1)
	assert.Len(t, see(shot, 5*55), 1, "after 55 s")
	assert.Empty(t, see(shot, 5*10), "after 65 s")
	assert.Empty(t, see(room.With(), 1), "taken away")
	see(room.With(), 15)
	assert.Len(t, see(shot, 1), 1, "brought back")
}

func TestAThingFromTheFirstFrameArrivesWhenItIsPutBack(t *testing.T) {
	room, see := scene.NewRoom(2), watch(t, 160, 120, 2)
	shot := room.With(scene.NewThing(scene.RandomLook(2)).At(0.5, 0.5, 0.3))
	assert.Empty(t, see(shot, 25))
	for range 2 {
		assert.Empty(t, see(room.With(), 15))
		assert.Len(t, see(shot, 1), 1)
	}
}

func TestUncoveredFurnitureHasNotArrived(t *testing.T) {
	head, hand := scene.NewFace(1, 1), scene.NewThing(scene.Look{Hue: 20, Saturation: 0.4, Value: 0.5})
	for seed := range uint64(12) {
		room, see := scene.NewRoom(seed), watch(t, 240, 135, 2)
		see(room.With(), 15)
		for _, x := range []float64{0.2, 0.5, 0.8} {
			see(room.With(head.At(x, 0.5, 0.28)), 20) // in places it has the colour of the wall
			assert.Empty(t, see(room.With(), 2), "room %d, a head at %g", seed, x)
			see(room.With(hand.At(x, 0.6, 1.8)), 10)
			assert.Empty(t, see(room.With(), 5), "room %d, a hand over the lens at %g", seed, x)
		}
	}
}

func TestWhatIsHeldUpIsMoreSalientThanWhoHoldsIt(t *testing.T) {
	face, body, card := region.Box{X0: 0.4, Y0: 0.2, X1: 0.6, Y1: 0.5}, region.Box{X0: 0.3, Y0: 0.5, X1: 0.7, Y1: 1}, region.Box{X0: 0.1, Y0: 0.4, X1: 0.25, Y1: 0.6}
	things := []attention.Thing{{Box: body, New: true}, {Box: card, New: true}, {Box: face, New: true}}
	assert.Equal(t, card, attention.Salient(things, []region.Box{face}))
	assert.Equal(t, body, attention.Salient(things, nil))
	assert.Zero(t, attention.Salient(nil, nil))
}

func TestAnyPictureAndAnyFaceBoxGiveSoundLooks(t *testing.T) {
	rng, eye, a := rand.New(rand.NewPCG(3, 3)), retina.New(), attention.New()
	defer eye.Close()
	defer a.Close()
	var wanted []look.Look
	var now time.Duration
	for _, size := range []image.Point{{1, 1}, {8, 6}, {999, 3}, {3, 999}, {333, 187}, {187, 333}, {100, 100}} {
		picture := gocv.NewMatWithSizeFromScalar(gocv.NewScalar(0, 0, 0, 0), size.Y, size.X, gocv.MatTypeCV8UC3)
		for range 200 {
			patch := picture.Region(image.Rect(rng.IntN(size.X), rng.IntN(size.Y), rng.IntN(size.X+1), rng.IntN(size.Y+1)))
			patch.SetTo(gocv.NewScalar(float64(rng.IntN(4)*85), float64(rng.IntN(4)*85), float64(rng.IntN(4)*85), 0))
			require.NoError(t, patch.Close())
			sight, err := eye.See(frame.Frame{Pixels: picture})
			require.NoError(t, err)
			x, y := 1.4*rng.Float32()-0.2, 1.4*rng.Float32()-0.2
			now += time.Duration(rng.IntN(300)) * time.Millisecond
			for _, thing := range a.See(sight, []region.Box{{X0: x, Y0: y, X1: x + rng.Float32(), Y1: y + rng.Float32()}, region.Whole()}, wanted, now) {
				require.InDelta(t, 1, thing.Look.Likeness(&thing.Look), 1e-6, size)
				wanted = append(wanted[max(len(wanted)-3, 0):], thing.Look)
			}
		}
		require.NoError(t, picture.Close())
	}
}

func TestAFastTurnLeavesNoFurnitureNew(t *testing.T) {
	for seed := range uint64(12) {
		shot, see := scene.NewRoom(seed).With(), watch(t, 320, 240, 2)
		for _, to := range []float64{0.5, -0.5, 0.4, -0.4} {
			see(shot, 5)
			from := shot.Pan
			for i := range 10 {
				done := float64(i+1) / 10
				shot.Pan = from + (to-from)*done*done*(3-2*done)
				see(shot, 1)
			}
			assert.Empty(t, see(shot, 5), "room %d, having turned to %g", seed, to)
		}
	}
}
