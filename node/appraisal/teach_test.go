package appraisal

import (
	"image"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

const messages = 10

// stage shows things in a room, each time at another place, size and brightness, and loosely boxed.
type stage struct {
	t      testing.TB
	room   *scene.Room
	camera *scene.Camera
	retina *retina.Retina
	random *rand.Rand
}

func newStage(t testing.TB) *stage {
	s := &stage{t, scene.NewRoom(1), scene.NewCamera(320, 240, 1), retina.New(), rand.New(rand.NewPCG(1, 1))}
	t.Cleanup(s.camera.Close)
	t.Cleanup(s.retina.Close)
	return s
}

func (s *stage) show(thing *scene.Thing) (*retina.Sight, region.Box) {
	between := func(low, high float64) float64 { return low + (high-low)*s.random.Float64() }
	x, y, size := between(0.25, 0.75), between(0.3, 0.7), between(0.2, 0.35)
	shot := s.room.With(thing.At(x, y, size))
	shot.Dim = between(0, 0.4)
	sight, err := s.retina.See(s.camera.Frame(shot))
	require.NoError(s.t, err)
	return sight, thing.At(x+size*between(-0.06, 0.06), y+size*between(-0.06, 0.06), size*between(0.9, 1.15)).Box(4.0 / 3)
}

func (s *stage) teach(a *Appraiser, thing *scene.Thing, category emotion.Category) {
	for range messages {
		sight, box := s.show(thing)
		picture := sight.Colour.Region(box.Pixels(sight.Size))
		require.NoError(s.t, a.TeachThing(picture, category))
		require.NoError(s.t, picture.Close())
	}
}

// evoked gives the share of new views in which a thing evokes each category.
func (s *stage) evoked(a *Appraiser, thing *scene.Thing) (shares emotion.Belief) {
	const views = 32
	for range views {
		if impression := a.Glance(s.show(thing)); impression.Taught > 0.5 {
			shares[impression.Belief.Best()] += 1.0 / views
		}
	}
	return shares
}

func TestTaughtThingsEvokeTheirCategoriesAndOthersNothing(t *testing.T) {
	a, s := newAppraiser(t), newStage(t)
	look := scene.RandomLook(1)
	taught := []*scene.Thing{scene.NewThing(look), scene.NewThing(scene.RandomLook(2)), scene.NewThing(scene.RandomLook(3))}
	assert.Zero(t, s.evoked(a, taught[0]))
	for category, thing := range taught {
		s.teach(a, thing, emotion.Category(category))
	}
	for category, thing := range taught {
		assert.GreaterOrEqual(t, s.evoked(a, thing)[category], float32(0.9))
	}
	recoloured, turned := look, look
	recoloured.Hue, turned.Turn = look.Hue+180, look.Turn+1.5
	assert.Zero(t, s.evoked(a, scene.NewThing(recoloured)))
	assert.Zero(t, s.evoked(a, scene.NewThing(turned)))
}

func TestAPlainCardIsKnownByItsColour(t *testing.T) {
	const side, views = 48, 20
	a, random := newAppraiser(t), rand.New(rand.NewPCG(1, 1))
	card := func(colour [3]float64, border int) gocv.Mat {
		picture := gocv.NewMatWithSizeFromScalar(gocv.NewScalar(90, 90, 90, 0), side, side, gocv.MatTypeCV8UC3)
		t.Cleanup(func() { assert.NoError(t, picture.Close()) })
		for i := range side * side * 3 {
			if at := image.Pt(i/3%side, i/3/side); at.In(image.Rect(0, 0, side, side).Inset(border)) {
				picture.SetUCharAt(at.Y, i%(3*side), uint8(colour[i%3]+2*random.NormFloat64()))
			}
		}
		return picture
	}
	recognised := func(colour [3]float64, least float32) (count int) {
		for range views {
			impression, err := a.Recognise(card(colour, 5))
			require.NoError(t, err)
			if impression.Taught > least {
				count++
			}
		}
		return count
	}
	red, green := [3]float64{30, 30, 200}, [3]float64{30, 200, 30}
	for range messages {
		require.NoError(t, a.TeachThing(card(red, 0), emotion.Stress))
	}
	assert.GreaterOrEqual(t, recognised(red, 0.9), views*9/10)
	assert.Zero(t, recognised(green, 0.1))
}

func TestTeachingAgainCorrectsAndForgettingErases(t *testing.T) {
	a, s, thing := newAppraiser(t), newStage(t), scene.NewThing(scene.RandomLook(4))
	s.teach(a, thing, emotion.Stress)
	s.teach(a, thing, emotion.Excitement)
	assert.GreaterOrEqual(t, s.evoked(a, thing)[emotion.Excitement], float32(0.9))
	a.Forget()
	assert.Zero(t, s.evoked(a, thing))
}

func TestTaughtFacesOverruleTheRoutesAndSpareVal(t *testing.T) {
	const people, views = 8, 30
	a, faces, random := newAppraiser(t), valFaces(t), rand.New(rand.NewPCG(1, 1))
	lens := newAppraiser(t).senses
	eachView := func(count int, use func(view gocv.Mat, category emotion.Category)) {
		for _, face := range faces[:people] {
			require.NoError(t, face.open(func(crop, _ gocv.Mat) error {
				for range count {
					view, err := lens.reframe(crop, false, random)
					require.NoError(t, err)
					use(view, (face.Votes.Best()+1)%emotion.Count)
				}
				return nil
			}))
		}
	}
	eachView(messages, func(view gocv.Mat, category emotion.Category) { require.NoError(t, a.Teach(view, category)) })
	var share float64
	eachView(views, func(view gocv.Mat, category emotion.Category) {
		reading, err := a.Read(view)
		require.NoError(t, err)
		if reading.Fused.Best() == category {
			share += 1.0 / people / views
		}
	})
	t.Logf("%.1f%% of new views evoke the taught category", 100*share)
	assert.GreaterOrEqual(t, share, 0.9)
	keepsAccuracy(t, a, faces[people:])
}

func TestLessonsOutliveTheModel(t *testing.T) {
	a, s, thing := newAppraiser(t), newStage(t), scene.NewThing(scene.RandomLook(5))
	s.teach(a, thing, emotion.Depression)
	data, err := a.MarshalBinary()
	require.NoError(t, err)

	later := newAppraiser(t)
	later.model.adapt()
	require.NoError(t, later.UnmarshalBinary(data))
	assert.Equal(t, a.Lessons(), later.Lessons())
	assert.GreaterOrEqual(t, s.evoked(later, thing)[emotion.Depression], float32(0.9))

	for cause, damaged := range map[string][]byte{
		"cut short":        nil,
		"version 2":        slices.Concat([]byte{2}, data[1:]),
		"do not hold":      data[:len(data)-1],
		"unknown category": slices.Concat(data[:headerBytes], []byte{emotion.Count}, data[headerBytes+1:]),
	} {
		assert.ErrorContains(t, later.UnmarshalBinary(damaged), cause)
	}
	assert.Equal(t, a.Lessons(), later.Lessons())
}

func TestAFloodOfOneThingEvictsOnlyItsOwnViews(t *testing.T) {
	random, typical := rand.New(rand.NewPCG(1, 1)), &newAppraiser(t).model.TypicalFace
	vary := func(l look, by float32) look {
		for i := range l.Edges {
			l.Edges[i] += by * (random.Float32() - l.Edges[i])
		}
		return l
	}
	blank := look{Expression: emotion.Certain(emotion.Calm)}
	first, common := newLesson(vary(blank, 1), emotion.Stress), vary(blank, 1)
	ls := lessons{first}
	for range MaxLessons + 20 {
		ls = ls.with(newLesson(vary(common, 0.3), emotion.Calm), sameFace, typical)
	}
	assert.Len(t, ls, MaxLessons)
	assert.Equal(t, first, ls[0])
}

// Under -race this shows that Glance shares nothing with the slow goroutine.
func TestGlanceRunsBesideLearning(t *testing.T) {
	a, s, thing := newAppraiser(t), newStage(t), scene.NewThing(scene.RandomLook(6))
	sight, box := newStage(t).show(thing)
	var teacher sync.WaitGroup
	teacher.Go(func() { s.teach(a, thing, emotion.Stress) })
	for range 1000 {
		a.Glance(sight, box)
	}
	teacher.Wait()
	assert.Equal(t, emotion.Stress, a.Glance(sight, box).Belief.Best())
	assert.Equal(t, a.Glance(sight, region.Whole()), a.Glance(sight, region.Box{}))
}

func FuzzLessons(f *testing.F) {
	data, err := lessons{{Category: emotion.Stress}}.MarshalBinary()
	require.NoError(f, err)
	f.Add(data)
	typical := &newAppraiser(f).model.TypicalFace
	f.Fuzz(func(t *testing.T, data []byte) {
		var stored lessons
		if stored.UnmarshalBinary(data) == nil {
			_, strength := stored.recruit(typical).Recall(make([]float32, len(cue{})))
			assert.True(t, strength >= 0 && strength <= 1)
		}
	})
}

func BenchmarkGlance(b *testing.B) {
	a := newAppraiser(b)
	sight, box := newStage(b).show(scene.NewThing(scene.RandomLook(1)))
	for b.Loop() {
		a.Glance(sight, box)
	}
}
