package conditioning

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/perception/look"
)

// thing makes one of 6 colours in one of 12 forms.
func thing(colour, form int) Cue {
	colours := []look.Colour{{0, 0, 200}, {0, 200, 0}, {200, 0, 0}, {0, 200, 200}, {200, 200, 0}, {200, 0, 200}}
	traits := look.Traits{Texture: 1, Fineness: float32(form % 3), Palette: look.Palette{Count: 1, Colours: [4]look.Colour{colours[colour]}}}
	traits.AddColour(colours[colour])
	traits.Orientation[form%4], traits.Outline[form/2] = 1, 0.2
	return Cue{Look: traits.Look(), New: true}
}

// session shows cues to an amygdala at a frame rate.
type session struct {
	*Amygdala
	period, now time.Duration
}

func newSession() *session { return &session{Amygdala: New(Settings{}), period: time.Second / 30} }

func (s *session) show(length time.Duration, cues ...Cue) (last Response) {
	for end := s.now + length; s.now+s.period/2 < end; {
		s.now += s.period
		last = s.See(0, cues, s.now)
	}
	return last
}

// probe is the fear of a short look.
func (s *session) probe(cues ...Cue) float32 {
	defer s.show(3 * time.Second)
	return s.show(400*time.Millisecond, cues...).Fear
}

func (s *session) pair(times int, delay time.Duration, cues ...Cue) {
	for range times {
		s.show(time.Second, cues...)
		s.show(delay)
		s.Stimulate(1, s.now)
		s.show(3 * time.Second)
	}
}

func (s *session) omit(times int, cues ...Cue) {
	for range times {
		s.show(2*time.Second, cues...)
		s.show(3 * time.Second)
	}
}

func TestFreezingAnyOneMapAbolishesAcquisition(t *testing.T) {
	intact := newSession()
	intact.pair(5, 0, thing(0, 0))
	require.Greater(t, intact.probe(thing(0, 0)), float32(0.9))
	for i, name := range []string{"LGN", "LP", "VC", "AM"} {
		s := newSession()
		s.sheets()[i].plastic = false // the trace and the prediction error work on
		s.pair(5, 0, thing(0, 0))
		assert.Zero(t, s.probe(thing(0, 0)), name)
	}
}

func TestTheFearIsInTheWeightsOfAM(t *testing.T) {
	s := newSession()
	naive := s.am.Clone()
	s.pair(5, 0, thing(0, 0))
	trained := s.am.Sheet
	s.am.Sheet = naive
	assert.Zero(t, s.probe(thing(0, 0)))
	s.am.Sheet = trained
	assert.Greater(t, s.probe(thing(0, 0)), float32(0.9))
}

func TestFrozenMapsKeepTheirFear(t *testing.T) {
	s := newSession()
	s.pair(5, 0, thing(0, 0))
	s.Configure(Settings{Frozen: true})
	revision := s.Revision()
	s.omit(10, thing(0, 0))
	s.pair(5, 0, thing(1, 1))
	assert.Greater(t, s.probe(thing(0, 0)), float32(0.9))
	assert.Zero(t, s.probe(thing(1, 1)))
	assert.Equal(t, revision, s.Revision())
}

func TestTheTraceBridgesTwoSeconds(t *testing.T) {
	after := func(delay time.Duration) float32 {
		s := newSession()
		s.pair(5, delay, thing(0, 0))
		return s.probe(thing(0, 0))
	}
	assert.Greater(t, after(2*time.Second), float32(0.8))
	assert.Zero(t, after(3*time.Second))
}

func TestBlameGoesToWhatCameLast(t *testing.T) {
	s, culprit, bystander, passer := newSession(), thing(0, 0), thing(1, 1), thing(2, 2)
	for range 5 {
		s.show(20*time.Second, bystander)
		s.show(2*time.Second, bystander, passer)
		s.show(time.Second, bystander)
		s.show(time.Second, bystander, culprit)
		s.Stimulate(1, s.now)
	}
	s.show(3 * time.Second)
	assert.Greater(t, s.probe(culprit), float32(0.9))
	assert.Less(t, s.probe(bystander), float32(0.1))
	assert.Less(t, s.probe(passer), float32(0.2))
}

func TestVCNeedsItsEvidence(t *testing.T) {
	s := newSession()
	s.pair(5, 0, thing(0, 0))
	assert.Zero(t, s.show(2*s.period, thing(0, 0)).Slow, "after 33 ms")
	assert.Greater(t, s.show(2*s.period, thing(0, 0)).Slow, float32(0.9), "after 100 ms")
}

func TestLearningIsTheSameAtAnyFrameRateAndAge(t *testing.T) {
	course := func(rate, age time.Duration) []float32 {
		s := newSession()
		s.period, s.now = time.Second/rate, age
		s.pair(2, 0, thing(0, 0))
		acquired := s.probe(thing(0, 0))
		s.omit(5, thing(0, 0))
		return []float32{acquired, s.probe(thing(0, 0))}
	}
	want := course(30, 0)
	require.Greater(t, want[0]-want[1], float32(0.3))
	assert.InDeltaSlice(t, want, course(5, 0), 0.04)
	assert.InDeltaSlice(t, want, course(120, 0), 0.04)
	assert.InDeltaSlice(t, want, course(30, 365*24*time.Hour), 0.001)
}

func TestAHeldBumperAndASecondCameraDoNotMultiplyAPairing(t *testing.T) {
	once, many := newSession(), newSession()
	once.pair(1, 0, thing(0, 0))
	for frame := range 40 {
		many.show(many.period, thing(0, 0))
		many.See(1, []Cue{thing(0, 0)}, many.now)
		if frame >= 30 {
			many.Stimulate(1, many.now)
		}
	}
	many.show(3 * time.Second)
	assert.InDelta(t, once.probe(thing(0, 0)), many.probe(thing(0, 0)), 0.01)
}

func TestManyFearsOutlastACrowdOfHarmlessThings(t *testing.T) {
	s := newSession()
	for form := range 12 {
		s.pair(4, 0, thing(form%3, form))
	}
	for i := range 6 * 12 {
		if colour, form := i/12, i%12; colour != form%3 {
			s.omit(1, thing(colour, form))
		}
	}
	require.Len(t, s.memories, Capacity)
	for form := range 12 {
		assert.Greater(t, s.probe(thing(form%3, form)), float32(0.8), form)
		assert.Less(t, s.probe(thing(3+form%3, form)), float32(0.05), form)
	}
}

func TestALongRandomLifeStaysBoundedAndTeachable(t *testing.T) {
	s, rng := newSession(), rand.New(rand.NewPCG(1, 2))
	var cues []Cue
	frames := 200_000
	if testing.Short() {
		frames = 5_000
	}
	for range frames {
		if rng.IntN(20) == 0 {
			cues = cues[:0]
			for range rng.IntN(3) {
				cue, other := thing(rng.IntN(5), rng.IntN(12)), thing(rng.IntN(5), rng.IntN(12))
				cue.Look.Blend(&other.Look, rng.Float32())
				cues = append(cues, cue)
			}
		}
		s.now += time.Duration(rng.IntN(200)) * time.Millisecond
		r := s.See(rng.IntN(2), cues, s.now)
		if !(min(r.Fast, r.Slow, r.Fear) >= 0 && max(r.Fast, r.Slow, r.Fear) <= 1) {
			t.Fatalf("%+v at %v", r, s.now)
		}
		if rng.IntN(300) == 0 {
			s.Stimulate([]float32{0.3, 1, 7, -1, float32(math.NaN())}[rng.IntN(5)], s.now)
		}
	}
	saved, err := s.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, New(Settings{}).UnmarshalBinary(saved))
	s.show(3 * time.Second)
	require.Less(t, s.probe(thing(5, 0)), float32(0.05))
	s.pair(3, 0, thing(5, 0))
	assert.Greater(t, s.probe(thing(5, 0)), float32(0.8))
}

func TestTheMapsShowTheThreat(t *testing.T) {
	s := newSession()
	s.pair(5, 0, thing(0, 0))
	s.show(time.Second, thing(0, 0))
	seen := s.Maps()
	s.show(s.period)
	for i, empty := range s.Maps() {
		assert.Len(t, empty.Levels, empty.Side*empty.Side)
		assert.Zero(t, slices.Max(empty.Levels), empty.Name)
		assert.Greater(t, slices.Max(seen[i].Levels), float32(0.9), empty.Name)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(Settings{})
	}
}

func TestFaintlyFearedFurnitureIsNotBlamedForWhatFollows(t *testing.T) {
	s, shelf := newSession(), thing(1, 1)
	for range 3 {
		s.show(time.Second, shelf)
		s.Stimulate(0.25, s.now)
		s.show(3 * time.Second)
	}
	before := s.probe(shelf)
	require.Greater(t, before, float32(feared))

	shelf.New = false
	s.pair(5, 0, shelf, thing(0, 0))
	require.LessOrEqual(t, s.probe(shelf), before)
}

func TestAFearOfFurnitureDiesOutThoughStimuliGoOn(t *testing.T) {
	s, shelf := newSession(), thing(1, 1)
	s.pair(3, 0, shelf)
	s.show(time.Second, shelf) // and from here on it never leaves the view
	shelf.New, shelf.Sought = false, true
	require.Greater(t, s.show(time.Second, shelf).Fear, float32(0.8))
	for range 5 {
		s.show(2*time.Minute, shelf)
		s.Stimulate(1, s.now)
	}
	assert.Less(t, s.show(time.Second, shelf).Fear, float32(0.1))
}
