package threat_test

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/threat"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
)

const afraid, calm = float32(0.5), float32(0.2)

func seeds() uint64 {
	if testing.Short() {
		return 1
	}
	return 3
}

// cast is a room, a thing to fear, and one of another colour.
type cast struct {
	room *scene.Room
	look scene.Look
	a, b *scene.Thing
}

func newCast(seed uint64) cast {
	look, other := scene.RandomLook(seed), scene.RandomLook(seed+100)
	other.Hue = math.Mod(look.Hue+120, 360)
	return cast{scene.NewRoom(seed), look, scene.NewThing(look), scene.NewThing(other)}
}

func (c cast) with(thing *scene.Thing) scene.Shot { return c.room.With(thing.At(0.5, 0.5, 0.25)) }

func TestFearOfAnObject(t *testing.T) {
	for seed := range seeds() {
		c, elsewhere := newCast(seed), scene.NewRoom(seed+50)
		teacher := newRig(t, params.Default())
		require.Zero(t, teacher.probe(c.with(c.a)))
		teacher.condition(c.with(c.a))
		learned, err := teacher.MarshalBinary()
		require.NoError(t, err)

		for name, check := range map[string]func(*testing.T, *rig, cast){
			"place, size and light": placeSizeAndLight, "lookalike": lookalike, "beside another": besideAnother,
			"staying in view": stayingInView, "head turning": headTurning, "masked": masked, "first frame": firstFrame,
		} {
			for where, room := range map[string]*scene.Room{"same room": c.room, "another room": elsewhere} {
				t.Run(fmt.Sprint(name, "/", where, "/", seed), func(t *testing.T) {
					restarted := newRig(t, params.Default())
					require.NoError(t, restarted.UnmarshalBinary(learned))
					check(t, restarted, cast{room, c.look, c.a, c.b})
				})
			}
		}
	}
}

func placeSizeAndLight(t *testing.T, r *rig, c cast) {
	for _, prop := range []scene.Prop{c.a.At(0.2, 0.7, 0.18), c.a.At(0.7, 0.45, 0.45)} {
		r.rest(c.room.With())
		last, _ := r.show(c.room.With(prop), 4)
		assert.Greater(t, last.Fear, afraid)
		assert.Greater(t, last.Source.Overlap(prop.Box(aspect)), float32(0.6))
	}
	dim := c.with(c.a)
	r.probe(dim)
	dim.Dim = 0.6
	assert.Greater(t, r.fear(dim), afraid, "the light goes down")
	_, peak := r.show(c.room.With(), 10)
	assert.Zero(t, peak, "it goes as the light comes back")
	assert.Zero(t, r.probe(c.with(c.b)))
}

func lookalike(t *testing.T, r *rig, c cast) {
	c.look.Lobes, c.look.Turn = 3+c.look.Lobes%4, c.look.Turn+math.Pi/2
	shot := c.with(scene.NewThing(c.look))
	r.rest(shot)
	first, _ := r.show(shot, 1)
	assert.Greater(t, first.Fear, afraid, "LP goes by colour")
	assert.Less(t, r.fear(shot), calm, "VC calms it")
}

func besideAnother(t *testing.T, r *rig, c cast) {
	for _, x := range []float64{0.75, 0.57} { // apart, and touching
		feared := c.a.At(x, 0.5, 0.2)
		shot := c.room.With(c.b.At(0.33, 0.5, 0.35), feared)
		r.rest(shot)
		last, _ := r.show(shot, 8)
		assert.Greater(t, last.Fear, afraid, x)
		assert.Greater(t, last.Source.Overlap(feared.Box(aspect)), float32(0.6), x)
	}
}

func stayingInView(t *testing.T, r *rig, c cast) {
	r.rest(c.room.With())
	for range 75 {
		r.now += 200*time.Millisecond - interval
		r.show(c.with(c.a), 1)
	}
	assert.Greater(t, r.fear(c.with(c.a)), afraid, "after 15 s")
}

func headTurning(t *testing.T, r *rig, c cast) {
	shot := c.room.With()
	r.rest(shot)
	for _, to := range []float64{0.5, -0.5, 0} {
		for _, a := range r.turn(&shot, to, 10) {
			assert.Zero(t, a.Fear, "an empty room")
		}
	}
	shot = c.with(c.a)
	r.probe(shot)
	fearful := 0
	for _, a := range r.turn(&shot, 0.25, 20) {
		if a.Fear > afraid {
			fearful++
		}
	}
	assert.GreaterOrEqual(t, fearful, 16, "frames of 20 while turning")
	assert.Greater(t, r.fear(shot), afraid, "having turned")
	r.turn(&shot, 0.9, 6)
	assert.Zero(t, r.fear(shot), "facing away")
	r.turn(&shot, -0.1, 10)
	assert.Greater(t, r.fear(shot), afraid, "having turned back")
	shot.Props = nil
	assert.Zero(t, r.fear(shot), "it has gone")
}

func masked(t *testing.T, r *rig, c cast) {
	flash := func() float32 {
		r.rest(c.room.With())
		_, target := r.show(c.with(c.a), 1)
		_, mask := r.show(c.with(c.b), 5)
		return max(target, mask)
	}
	assert.Greater(t, flash(), afraid)
	p := params.Default()
	p.DirectRoute = false
	r.Configure(p)
	assert.Zero(t, flash())
	assert.Greater(t, r.probe(c.with(c.a)), afraid, "unmasked")
}

func firstFrame(t *testing.T, r *rig, c cast) {
	assert.Greater(t, r.fear(c.with(c.a)), afraid)
	r.number = 1
	assert.Greater(t, r.fear(c.room.With(c.a.At(0.3, 0.6, 0.2))), afraid, "in a second camera")
}

func TestOneFrameIsEnoughToPair(t *testing.T) {
	r, c := newRig(t, params.Default()), newCast(1)
	r.rest(c.room.With())
	r.show(c.with(c.a), 1)
	r.show(c.room.With(), 3)
	r.Stimulate(1, r.now)
	assert.Greater(t, r.probe(c.with(c.a)), float32(0.4))
}

func TestFrozenMapsLearnNoFear(t *testing.T) {
	p, c := params.Default(), newCast(1)
	p.FearLearning = false
	r := newRig(t, p)
	r.condition(c.with(c.a))
	assert.Zero(t, r.probe(c.with(c.a)))
}

func TestTheRoomIsNeverFeared(t *testing.T) {
	for seed := range seeds() {
		r, c := newRig(t, params.Default()), newCast(seed)
		shot := c.room.With()
		r.condition(shot)
		for _, pan := range []float64{0.4, -0.3, 0} {
			r.turn(&shot, pan, 12)
			r.show(shot, 3)
			r.Stimulate(1, r.now)
			shot.Dim = 0.6 - shot.Dim
			r.show(shot, 10)
			r.Stimulate(1, r.now)
		}
		assert.Empty(t, r.Feared(), "seed %d", seed)
	}
}

func TestWhatAPassingHandUncoversIsNotBlamed(t *testing.T) {
	hand := scene.NewThing(scene.Look{Hue: 20, Saturation: 0.4, Value: 0.25})
	for seed := range 8 * seeds() {
		r, room := newRig(t, params.Default()), scene.NewRoom(seed)
		r.show(room.With(), 15)
		for _, size := range []float64{1, 1.3} {
			for x := -0.2; x < 1.2; x += 0.06 {
				r.show(room.With(hand.At(x, 0.5, size)), 1)
			}
			r.show(room.With(), 45)
			r.Stimulate(1, r.now)
		}
		assert.Empty(t, r.Feared(), "room %d", seed)
	}
}

func TestASpeckOfAFearedColourIsNotFeared(t *testing.T) {
	r, room, ball := newRig(t, params.Default()), scene.NewRoom(1), scene.NewThing(scene.Look{Hue: 300, Saturation: 1, Value: 0.9})
	r.condition(room.With(ball.At(0.5, 0.5, 0.25)))
	r.number = 1
	assert.Zero(t, r.fear(room.With(ball.At(0.5, 0.5, 0.09))))
	r.number = 2
	assert.Greater(t, r.fear(room.With(ball.At(0.5, 0.5, 0.14))), afraid)
}

func TestLearningWhileTheHeadFlinches(t *testing.T) {
	for name, grey := range map[string]bool{"colour": false, "grey": true} {
		r, c := newRig(t, params.Default()), newCast(2)
		if grey {
			r.withoutColour()
		}
		shot := c.with(c.a)
		r.probe(shot)
		for range 4 { // the object stays where it is
			r.Stimulate(1, r.now)
			r.turn(&shot, 0.8, 6)
			r.show(shot, 40)
			r.turn(&shot, 0, 12)
			r.show(shot, 8)
		}
		assert.Greater(t, r.fear(shot), float32(0.7), name)
		assert.Less(t, r.probe(c.with(c.b)), calm, name)
	}
}

func TestLearningWhileTheHeadNeverRests(t *testing.T) {
	r, c := newRig(t, params.Default()), newCast(0)
	var last threat.Assessment
	for i := range 4 * 60 {
		shot := scene.Shot{Room: c.room, Pan: 0.1 * math.Sin(float64(i)/7), Tilt: 0.03 * math.Sin(float64(i)/3)}
		if i%60 >= 45 {
			shot.Props = c.with(c.a).Props
		}
		if last, _ = r.show(shot, 1); shot.Props == nil {
			assert.Zero(t, last.Fear, "frame %d", i)
		}
		if i%60 == 55 {
			r.Stimulate(1, r.now)
		}
	}
	assert.Greater(t, last.Fear, float32(0.7))
}

func TestPlainDarkAndGreyThings(t *testing.T) {
	c := newCast(0)
	ball, star := scene.NewThing(scene.Look{Value: 0.1}), scene.NewThing(scene.Look{Value: 0.1, Lobes: 5})
	for name, test := range map[string]struct {
		*rig
		a, b *scene.Thing
	}{
		"black":       {newRig(t, params.Default()), ball, star},
		"grey camera": {newRig(t, params.Default()).withoutColour(), c.a, c.b},
	} {
		test.condition(c.with(test.a))
		assert.Greater(t, test.probe(c.room.With(test.a.At(0.3, 0.35, 0.2))), afraid, name)
		assert.Less(t, test.probe(c.with(test.b)), afraid, name)
		assert.Zero(t, test.probe(c.room.With()), name)
	}
}

func TestAnObjectOfTheRoomsOwnHue(t *testing.T) {
	r, c := newRig(t, params.Default()), newCast(0)
	wall := scene.NewCamera(width, height, 1)
	defer wall.Close()
	c.look.Value, c.look.Lobes, c.look.Stripes = 0.4, 0, 0
	picture, err := frameImage(wall.Frame(c.room.With(scene.NewThing(c.look).At(0.5, 0.5, 2))))
	require.NoError(t, err)
	c.room = scene.RoomFrom(picture)
	r.condition(c.with(c.a))
	assert.Greater(t, r.probe(c.room.With(c.a.At(0.3, 0.6, 0.2))), afraid)
	assert.Zero(t, r.probe(c.room.With()))
}

func frameImage(f frame.Frame) (image.Image, error) {
	bgr := gocv.NewMat()
	defer bgr.Close()
	if err := f.ToBGR(&bgr); err != nil {
		return nil, err
	}
	return bgr.ToImage()
}

func TestAVisitorsFaceIsBlamedAndAPortraitIsNot(t *testing.T) {
	c, face := newCast(1), scene.NewFace(1, 0).At(0.25, 0.4, 0.3)
	r := newRig(t, params.Default())
	r.faces = []region.Box{face.Box(aspect)}
	for range 5 {
		r.show(c.room.With(face), 20)
		r.Stimulate(1, r.now)
	}
	assert.Empty(t, r.Feared(), "it was there from the start and never moved")

	r = newRig(t, params.Default())
	for range 5 {
		r.faces = nil
		r.rest(c.room.With())
		r.faces = []region.Box{face.Box(aspect)}
		r.fear(c.room.With(face))
		r.Stimulate(1, r.now)
	}
	face.X = 0.7
	r.number = 1 // to this camera it is furniture
	r.faces = []region.Box{face.Box(aspect)}
	assert.Greater(t, r.fear(c.room.With(face)), afraid)
}

func BenchmarkSee(b *testing.B) {
	c := newCast(1)
	for name, test := range map[string]struct {
		trained bool
		shot    scene.Shot
	}{
		"empty": {false, c.room.With()}, "object": {false, c.with(c.b)},
		"searching": {true, c.room.With()}, "searching beside an object": {true, c.with(c.b)},
	} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, params.Default())
			if test.trained {
				r.condition(c.with(c.a))
			}
			sight, empty := r.sight(r.camera.Frame(test.shot)), newRig(b, params.Default()).sight(r.camera.Frame(c.room.With()))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if r.now += time.Second / 30; i%300 == 0 {
					r.See(0, empty, nil, r.now) // or the object would become part of the room
				} else {
					r.See(0, sight, nil, r.now)
				}
			}
		})
	}
}
