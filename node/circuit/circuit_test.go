package circuit_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
)

const frameTime = time.Second / 30

func TestMain(m *testing.M) {
	gocv.SetNumThreads(0)
	m.Run()
}

// robot is a circuit that looks into a room.
type robot struct {
	*circuit.Circuit
	t      *testing.T
	camera *scene.Camera
	room   *scene.Room
	now    time.Duration
}

func newRobot(t *testing.T, assignments ...string) *robot {
	t.Helper()
	p := params.Default()
	for _, assignment := range assignments {
		require.NoError(t, p.Assign(assignment))
	}
	c, err := circuit.New(p)
	require.NoError(t, err)
	r := &robot{Circuit: c, t: t, camera: scene.NewCamera(320, 240, 1), room: scene.NewRoom(1)}
	t.Cleanup(r.Close)
	t.Cleanup(r.camera.Close)
	return r
}

func (r *robot) moment() circuit.Moment {
	r.now += frameTime
	return circuit.Moment{Arrival: r.now, Stamp: r.now}
}

// watch shows the props for some frames and gives the last response.
func (r *robot) watch(frames int, props ...scene.Prop) (response circuit.Response) {
	for range frames {
		var err error
		response, err = r.Step(0, r.camera.Frame(r.room.With(props...)), r.moment())
		require.NoError(r.t, err)
	}
	return response
}

func (r *robot) throw(thing *scene.Thing) (response circuit.Response) {
	for contact := 1.5; contact > 0.25; contact -= frameTime.Seconds() {
		response = r.watch(1, thing.At(0.5, 0.5, scene.SizeAt(0.1/contact)))
	}
	return response
}

func (r *robot) condition(cue scene.Prop) {
	for range 4 {
		r.watch(90)
		r.watch(30, cue)
		require.NoError(r.t, r.Stimulate(1, r.now))
	}
	r.watch(150)
}

func (r *robot) teach(category emotion.Category, props ...scene.Prop) {
	r.watch(30)
	r.watch(15, props...) // a new face takes a moment to be found
	for range 10 {
		r.watch(3, props...)
		require.NoError(r.t, r.Teach(category, r.now))
	}
	r.watch(60)
}

func toy(seed uint64) scene.Prop { return scene.NewThing(scene.RandomLook(seed)).At(0.5, 0.5, 0.25) }

func TestTheSameInputGivesTheSameResponses(t *testing.T) {
	run := func() (all []circuit.Response) {
		r, face := newRobot(t), scene.NewFace(1, 1)
		for i := range 60 {
			all = append(all, r.watch(1, face.At(0.3+float64(i)/200, 0.5, 0.4)))
		}
		return all
	}
	require.Equal(t, run(), run())
}

func TestItMirrorsTheNearestFaceAndSettlesWhenThatLeaves(t *testing.T) {
	r := newRobot(t)
	response := r.watch(30, scene.NewFace(2, 0).At(0.8, 0.5, 0.25), scene.NewFace(1, 1).At(0.3, 0.5, 0.45))
	require.Len(t, response.Faces, 2)
	near := response.Faces[slices.IndexFunc(response.Faces, func(f circuit.Face) bool { return f.Box.X0 < 0.5 })]
	require.Equal(t, near.ID, response.Attended)
	require.Equal(t, emotion.Excitement, response.Emotion)

	response = r.watch(60)
	require.Empty(t, response.Faces)
	require.Equal(t, emotion.Calm, response.Emotion)
}

func TestAStartleOverridesAndFadesOnceTheCameraStops(t *testing.T) {
	r := newRobot(t)
	r.watch(30)
	response := r.throw(scene.NewThing(scene.Look{}))
	require.GreaterOrEqual(t, response.Fear, float32(0.5))
	require.Equal(t, emotion.Stress, response.Emotion)
	require.NotNil(t, response.Threat)
	require.NotEqual(t, r.Profile().Positions(nil), response.Joints.Positions)

	_, blind := r.Idle(r.moment().Arrival)
	require.False(t, blind)
	for range 300 {
		response, blind = r.Idle(r.moment().Arrival)
	}
	require.True(t, blind)
	require.Zero(t, response.Fear)
	require.Equal(t, r.Profile().Positions(nil), response.Joints.Positions)
}

func TestAStartleConditionsOnlyWhenAskedTo(t *testing.T) {
	for assignment, conditions := range map[string]bool{"seed:=1": false, "fear.startle_conditions:=true": true} {
		r := newRobot(t, assignment)
		for range 3 {
			r.watch(120)
			r.throw(toy(1).Thing)
		}
		r.watch(150)
		fear := r.watch(15, toy(1)).Fear
		require.Equal(t, conditions, fear > 0.2, "%s: fear %g", assignment, fear)
	}
}

func TestTheFastRouteAnswersWithoutTheSlowOne(t *testing.T) {
	r := newRobot(t)
	r.condition(toy(1))
	response, err := r.Reflex(0, r.camera.Frame(r.room.With(toy(1))), r.moment())
	require.NoError(t, err)
	require.Greater(t, response.Fear, float32(0.5), "on the first frame")
}

func TestALoopingBagKeepsFearsAndCausesNoStartle(t *testing.T) {
	r := newRobot(t)
	r.condition(toy(1))
	r.now, r.room = 0, scene.NewRoom(2)
	for range 30 {
		require.Less(t, r.watch(1).Fear, float32(0.1))
	}
	require.Greater(t, r.watch(15, toy(1)).Fear, float32(0.5))
}

func TestCamerasShareOneAmygdalaAndKeepTheirOwnFaces(t *testing.T) {
	r := newRobot(t, "image_topics:=[left, right]")
	r.condition(toy(1))
	other, face := scene.NewRoom(2), scene.NewFace(1, 0).At(0.5, 0.5, 0.4)
	both := func(props ...scene.Prop) (left, right circuit.Response) {
		for range 20 {
			left = r.watch(1, face)
			var err error
			right, err = r.Step(1, r.camera.Frame(other.With(props...)), circuit.Moment{Arrival: r.now, Stamp: r.now})
			require.NoError(t, err)
		}
		return left, right
	}
	left, right := both()
	require.Len(t, left.Faces, 1)
	require.Empty(t, right.Faces)
	require.Less(t, left.Fear, float32(0.4))

	left, right = both(toy(1))
	require.Greater(t, left.Fear, float32(0.5))
	require.Nil(t, left.Threat)
	require.NotNil(t, right.Threat)
}

func TestWrongStimuliAndBlindLessonsAreRefused(t *testing.T) {
	r := newRobot(t)
	require.ErrorIs(t, r.Teach(emotion.Stress, 0), circuit.ErrBlind)
	for _, intensity := range []float64{-1, math.NaN(), math.Inf(1)} {
		require.ErrorContains(t, r.Stimulate(float32(intensity), 0), "from 0 to 1")
	}
	require.Zero(t, r.watch(1).Fear)
	require.ErrorIs(t, r.Teach(emotion.Stress, r.now+time.Minute), circuit.ErrBlind)
}

func person() scene.Prop { return scene.NewFace(1, 1).At(0.5, 0.5, 0.45) }

// requireLearned checks a fear of one toy, and the lessons about another and about a smiling person.
func (r *robot) requireLearned() {
	r.watch(30)
	require.Equal(r.t, emotion.Depression, r.watch(20, toy(2)).Emotion)
	r.watch(60)
	require.Equal(r.t, emotion.Stress, r.watch(30, person()).Emotion)
	r.watch(60)
	require.Greater(r.t, r.watch(15, toy(1)).Fear, float32(0.5))
}

func TestWhatWasLearnedIsRememberedAndForgotten(t *testing.T) {
	first := newRobot(t)
	first.condition(toy(1))
	first.teach(emotion.Depression, toy(2))
	first.teach(emotion.Stress, person())
	contents, err := first.Memory()
	require.NoError(t, err)

	r := newRobot(t)
	require.NoError(t, r.Remember(contents))
	r.requireLearned()

	r.Forget()
	r.watch(150)
	require.Equal(t, emotion.Calm, r.watch(20, toy(2)).Emotion)
	r.watch(60)
	require.Less(t, r.watch(15, toy(1)).Fear, float32(0.1))

	contents.Lessons = []byte("from the future")
	require.ErrorIs(t, r.Remember(contents), memory.ErrUnusable)
	feared, _ := r.Learned()
	require.Zero(t, feared, "half a memory is not kept")
}

// The file was written by the first release, from the scenes of the test above. Never write it again.
func TestAVersion1MemoryOpensWhole(t *testing.T) {
	contents, err := memory.Read("testdata/version1.memory")
	require.NoError(t, err)
	r := newRobot(t)
	require.NoError(t, r.Remember(contents))
	r.requireLearned()
}
