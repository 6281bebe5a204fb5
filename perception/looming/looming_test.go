package looming_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/looming"
	"github.com/limbic/limbic/perception/retina"
)

const (
	startle = 0.5 // the least response to a threat
	calm    = 0.2 // and the most to anything else
	wary    = 0.4 // except someone who walks right up, which is a slow approach
	latest  = 0.6 // the startle comes before the thing is this share of the frame wide
)

func TestMain(m *testing.M) {
	gocv.SetNumThreads(1)
	m.Run()
}

// eye is a retina and a detector, with a camera for scenes.
type eye struct {
	*looming.Detector
	t      testing.TB
	camera *scene.Camera
	retina *retina.Retina
	fps    float64
}

func newEye(t testing.TB, fps float64) *eye {
	e := &eye{looming.New(), t, scene.NewCamera(320, 240, 1), retina.New(), fps}
	t.Cleanup(func() {
		e.Close()
		e.camera.Close()
		e.retina.Close()
	})
	return e
}

func (e *eye) see(f frame.Frame) looming.Approach {
	sight, err := e.retina.See(f)
	require.NoError(e.t, err)
	return e.See(sight, time.Duration(float64(time.Second)/e.fps))
}

// clip is a shot for each time from 0 to its length in seconds.
type clip struct {
	seconds float64
	at      func(t float64) scene.Shot
}

// watch shows a clip, after a moment of its first frame, and gives the strongest response.
func (e *eye) watch(c clip) (peak looming.Approach) {
	e.Reset()
	for frame := -3.0; frame <= c.seconds*e.fps; frame++ {
		if got := e.see(e.camera.Frame(c.at(max(frame/e.fps, 0)))); got.Looming > peak.Looming {
			peak = got
		}
	}
	return peak
}

// approach is the last second of a thing's flight, until it is the latest size. lOverV is half-width over speed.
func approach(room *scene.Room, thing *scene.Thing, x, y, lOverV float64) clip {
	end := scene.SizeAt(lOverV) / latest
	return clip{1, func(t float64) scene.Shot { return room.With(thing.At(x, y, scene.SizeAt(lOverV/(end+1-t)))) }}
}

// while adds something to each shot of a clip.
func (c clip) while(change func(t float64, shot *scene.Shot)) clip {
	return clip{c.seconds, func(t float64) scene.Shot {
		shot := c.at(t)
		change(t, &shot)
		return shot
	}}
}

func things(seed uint64) map[string]*scene.Thing {
	striped := scene.RandomLook(seed)
	dark := striped
	dark.Saturation, dark.Value = 0, 0.1
	return map[string]*scene.Thing{
		"striped": scene.NewThing(striped), "dark": scene.NewThing(dark), "black": scene.NewThing(scene.Look{}),
		"white": scene.NewThing(scene.Look{Value: 1}), "plain": scene.NewThing(scene.Look{Hue: striped.Hue, Saturation: 0.8, Value: 0.7}),
		"face": scene.NewFace(seed, 0),
	}
}

// harmless is everything that must not startle.
func harmless(room *scene.Room, thing *scene.Thing) map[string]clip {
	show := func(seconds float64, prop func(t float64) scene.Prop) clip {
		return clip{seconds, func(t float64) scene.Shot { return room.With(prop(t)) }}
	}
	still := show(0.6, func(float64) scene.Prop { return thing.At(0.4, 0.5, 0.3) })
	ease := func(t float64) float64 { return (1 - math.Cos(math.Pi*t/still.seconds)) / 2 }
	return map[string]clip{
		"receding":  show(0.6, func(t float64) scene.Prop { return thing.At(0.5, 0.5, scene.SizeAt(0.1/(0.3+t))) }),
		"passing":   show(1.2, func(t float64) scene.Prop { return thing.At(-0.2+1.15*t, 0.5, 0.3) }),
		"entering":  show(0.6, func(t float64) scene.Prop { return thing.At(-0.35+t, 1.2-t, 0.7) }),
		"appearing": show(0.3, func(t float64) scene.Prop { return thing.At(0.5, 0.5, 0.4*math.Ceil(t)) }),
		"waving":    show(1, func(t float64) scene.Prop { return thing.At(0.5-0.1*math.Cos(9*t), 0.5, 0.45) }),
		"walking up": show(1.2, func(t float64) scene.Prop { // 1.2 m/s, and still moving at 1.2 m
			return thing.At(0.5, 0.5+0.01*math.Sin(12*t), scene.SizeAt(0.25/(2.64-1.2*t)))
		}),
		"lights off":    still.while(func(t float64, s *scene.Shot) { s.Dim = 0.65 * math.Ceil(t) }),
		"lights fading": still.while(func(t float64, s *scene.Shot) { s.Dim = 0.8 * ease(t) }),
		"dazzle":        still.while(func(t float64, s *scene.Shot) { s.Dim = -1.5 * ease(t) }),
		"cut":           still.while(func(t float64, s *scene.Shot) { s.Pan = 0.6 * math.Ceil(t) }),
		"slow turn":     still.while(func(t float64, s *scene.Shot) { s.Pan = 0.1 * ease(t) }),
		"fast turn":     still.while(func(t float64, s *scene.Shot) { s.Pan, s.Tilt = 0.7*ease(t), 0.2*ease(t) }),
	}
}

// checkRoom tries every thing, threatening and harmless, in one room. The seed also picks places and frame rates.
func checkRoom(t *testing.T, room *scene.Room, seed uint64) {
	if testing.Short() {
		t.Skip("skipped: 90 clips a room")
	}
	rng, e := rand.New(rand.NewPCG(seed, 0)), newEye(t, 0)
	rates := []float64{10, 15, 30, 60}
	all := things(seed)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, lOverV := range []float64{0.05, 0.08, 0.12} {
			e.fps = rates[rng.IntN(len(rates))]
			got := e.watch(approach(room, all[name], 0.3+0.4*rng.Float64(), 0.35+0.3*rng.Float64(), lOverV))
			assert.GreaterOrEqual(t, got.Looming, float32(startle), "%s, l/v %v s, %v fps", name, lOverV, e.fps)
		}
		e.fps = rates[rng.IntN(len(rates))]
		for event, c := range harmless(room, all[name]) {
			most := float32(calm)
			if event == "walking up" {
				most = wary
			}
			assert.Less(t, e.watch(c).Looming, most, "%s, %s, %v fps", name, event, e.fps)
		}
	}
}

func TestOnlyApproachStartles(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("room ", seed), func(t *testing.T) { checkRoom(t, scene.NewRoom(seed), seed) })
	}
}

func TestApproachStartlesAmidDistractions(t *testing.T) {
	room, ball, passer := scene.NewRoom(4), scene.NewThing(scene.Look{Saturation: 0.9, Value: 0.8}), scene.NewFace(1, 0)
	flight := approach(room, ball, 0.5, 0.5, 0.06)
	for name, distraction := range map[string]func(t float64, s *scene.Shot){
		"the head turns":  func(t float64, s *scene.Shot) { s.Pan = 0.4 * (t - 0.8) },
		"the head drifts": func(t float64, s *scene.Shot) { s.Pan, s.Tilt = 0.08*t, 0.04*t },
		"the light fades": func(t float64, s *scene.Shot) { s.Dim = 0.6 * t },
		"it flies in an arc": func(t float64, s *scene.Shot) {
			p := &s.Props[0]
			p.X, p.Y = 0.5+0.5*p.Size, 0.5-6*t*(1.1-t)*p.Size
		},
		"someone moves behind it": func(t float64, s *scene.Shot) {
			s.Props = append([]scene.Prop{passer.At(0.4+0.3*t, 0.4, 0.2)}, s.Props...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.GreaterOrEqual(t, newEye(t, 30).watch(flight.while(distraction)).Looming, float32(startle))
		})
	}
}

func TestThrowsAndLunges(t *testing.T) {
	const aspect = 4.0 / 3
	room, ball, e := scene.NewRoom(3), scene.NewThing(scene.Look{Saturation: 0.9, Value: 0.8}), newEye(t, 30)
	person := scene.Person{Face: scene.NewFace(1, 0), Body: scene.NewBody(200)}
	// throw is a football's half-second fall through the air from 3 m away, to pass so far aside of the camera.
	throw := func(aside float64) clip {
		return clip{0.44, func(t float64) scene.Shot {
			left := 0.5 - t
			x, y, z := aside+left, 4.9*t*left-1.2*left, 6*left
			return room.With(ball.At(0.5+scene.SizeAt(x/z)/2, 0.5-aspect*scene.SizeAt(y/z)/2, scene.SizeAt(0.11/z)))
		}}
	}
	advance := func(from, speed, seconds float64) clip {
		return clip{seconds, func(t float64) scene.Shot {
			return room.With(person.At(0.5, 0.4, scene.SizeAt(0.11/(from-speed*t)), aspect)...)
		}}
	}
	assert.GreaterOrEqual(t, e.watch(throw(0)).Looming, float32(startle), "a throw that will hit")
	assert.Less(t, e.watch(throw(0.8)).Looming, float32(calm), "a throw that will miss")
	assert.GreaterOrEqual(t, e.watch(advance(1.6, 2.5, 0.5)).Looming, float32(startle), "a lunge")
	assert.Less(t, e.watch(advance(3, 1.3, 1.5)).Looming, float32(calm), "a walk")
}

func TestApproachStartlesInANoisyCamera(t *testing.T) {
	room, ball, e := scene.NewRoom(5), scene.NewThing(scene.RandomLook(5)), newEye(t, 30)
	e.camera.Noise = 15
	assert.GreaterOrEqual(t, e.watch(approach(room, ball, 0.5, 0.5, 0.08)).Looming, float32(startle))
	for event, c := range harmless(room, ball) {
		assert.Less(t, e.watch(c).Looming, float32(calm), event)
	}
}

func TestTheBoxHoldsTheThreat(t *testing.T) {
	got := newEye(t, 30).watch(approach(scene.NewRoom(1), scene.NewThing(scene.Look{}), 0.7, 0.4, 0.08))
	x, y := got.Box.Centre()
	assert.InDelta(t, 0.7, x, 0.05)
	assert.InDelta(t, 0.4, y, 0.05)
}

func TestHarmlessApproachesHabituate(t *testing.T) {
	room, e := scene.NewRoom(1), newEye(t, 15)
	flight := approach(room, scene.NewThing(scene.Look{}), 0.5, 0.5, 0.08)
	wait := func(seconds float64) {
		sight, err := e.retina.See(e.camera.Frame(room.With()))
		require.NoError(t, err)
		for range int(seconds * 5) {
			e.See(sight, time.Second/5)
		}
	}
	repeat := func(times int, after func()) (last looming.Approach) {
		for range times {
			last = e.watch(flight)
			after()
			wait(2)
		}
		return last
	}
	nothing := func() {}

	first := repeat(1, nothing)
	assert.Equal(t, first.Looming, first.Startle)
	tenth := repeat(9, nothing)
	assert.Less(t, tenth.Startle, float32(startle))
	assert.InDelta(t, first.Looming, tenth.Looming, 0.05, "the detector itself does not tire")

	wait(180)
	assert.Greater(t, repeat(1, nothing).Startle, 0.9*first.Startle, "rest restores the startle")

	repeat(9, nothing)
	assert.InDelta(t, first.Startle, repeat(5, e.Sensitise).Startle, 0.05, "approaches that hurt do not habituate")
}

func TestFramesOfAnyShapeMayFollowEachOther(t *testing.T) {
	room, e := scene.NewRoom(1), newEye(t, 30)
	for _, size := range [][2]int{{320, 240}, {1, 1}, {900, 2}, {2, 900}, {200, 200}, {240, 320}} {
		camera := scene.NewCamera(size[0], size[1], 1)
		for step := range 8 {
			assert.Less(t, e.see(camera.Frame(scene.Shot{Room: room, Pan: 0.01 * float64(step)})).Looming, float32(calm), "%v", size)
		}
		camera.Close()
	}
}

func BenchmarkSee(b *testing.B) {
	room, thing := scene.NewRoom(1), scene.NewThing(scene.RandomLook(1))
	events := harmless(room, thing)
	for name, c := range map[string]clip{
		"still": events["appearing"], "passing": events["passing"], "turning": events["fast turn"],
		"approach": approach(room, thing, 0.5, 0.5, 0.08),
	} {
		b.Run(name, func(b *testing.B) {
			e := newEye(b, 30)
			var sights []*retina.Sight
			for t := 0.0; t <= c.seconds; t += 1 / e.fps {
				own := retina.New()
				b.Cleanup(own.Close)
				sight, err := own.See(e.camera.Frame(c.at(t)))
				require.NoError(b, err)
				sights = append(sights, sight)
			}
			for i := 0; b.Loop(); i++ {
				e.See(sights[i%len(sights)], time.Second/30)
			}
		})
	}
}
