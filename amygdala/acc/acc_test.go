package acc

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
)

const frameTime = time.Second / 30

func feelFor(a *ACC, e Evidence, frames int) (f Feeling) {
	for range frames {
		f = a.Feel(e, frameTime)
	}
	return f
}

func TestFearRisesOnTheFirstFrameOverridesAndFades(t *testing.T) {
	a, smile := New(), Evidence{Evoked: emotion.Certain(emotion.Excitement)}
	require.Equal(t, emotion.Excitement, feelFor(a, smile, 30).Emotion)

	afraid := a.Feel(Evidence{Danger: 0.8, Evoked: smile.Evoked}, frameTime)
	require.InDelta(t, 0.8, afraid.Fear, 1e-6)
	require.Equal(t, emotion.Stress, afraid.Emotion)
	require.Negative(t, afraid.Valence)

	after := feelFor(a, Evidence{Evoked: emotion.Certain(emotion.Calm)}, 300)
	require.Equal(t, emotion.Calm, after.Emotion)
	require.Zero(t, after.Fear)
}

func TestADistressedFaceCausesMildFear(t *testing.T) {
	for _, category := range []emotion.Category{emotion.Stress, emotion.Depression} {
		a, face := New(), Evidence{Evoked: emotion.Certain(category)}
		feeling := feelFor(a, face, 90)
		require.Equal(t, category, feeling.Emotion)
		require.Greater(t, feeling.Fear, float32(0.15))
		require.Less(t, feeling.Fear, float32(0.2))
		require.Less(t, feelFor(a, face, 3600).Fear, float32(0.01), "it wears off")
	}
}

func TestALabelDoesNotFlickerOnABoundary(t *testing.T) {
	random, label := rand.New(rand.NewPCG(1, 0)), NewLabel(emotion.Belief{0.49, 0.51})
	for range 1000 {
		p := 0.35 + 0.3*random.Float32()
		label.Update(emotion.Belief{p, 1 - p}, frameTime)
		require.Equal(t, emotion.Calm, label.Category)
	}
	for range 30 {
		label.Update(emotion.Belief{0.57, 0.43}, frameTime)
	}
	require.Equal(t, emotion.Excitement, label.Category, "a steady small lead wins in the end")
}

func TestTheSlowReadingCorrectsTheGuessUntilItIsOutOfDate(t *testing.T) {
	guess, reading := emotion.Certain(emotion.Stress), emotion.Certain(emotion.Calm)
	require.Equal(t, reading, Correct(guess, reading, 0))
	require.Equal(t, emotion.Calm, Correct(guess, reading, 100*time.Millisecond).Best())
	require.Equal(t, emotion.Stress, Correct(guess, reading, time.Second).Best())
}

func TestFeelingsStayInRange(t *testing.T) {
	random, a := rand.New(rand.NewPCG(2, 0)), New()
	for range 10_000 {
		evoked := emotion.Certain(emotion.Category(random.IntN(4))).Towards(emotion.Certain(emotion.Category(random.IntN(4))), random.Float32())
		f := a.Feel(Evidence{Danger: 1.2 * random.Float32() * random.Float32(), Evoked: evoked}, time.Duration(random.Int64N(1<<random.IntN(50))))
		require.InDelta(t, 0.5, f.Fear, 0.5)
		require.InDelta(t, 0, f.Valence, 1)
		require.InDelta(t, 0, f.Arousal, 1)
	}
}
