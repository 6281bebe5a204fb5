package appraisal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/recording"
)

func TestALessonBindsOneExpressionOfAPerson(t *testing.T) {
	const neutralUntil, smilingFrom, smilingUntil = 12, 30, 60 // frames of the clip
	c, err := circuit.New(params.Default())
	require.NoError(t, err)
	defer c.Close()
	var now time.Duration
	watch := func(after func(frame int)) (emotions []emotion.Category) {
		clip, err := recording.Open(testenv.Shared(t, "data/video/single_face.mp4"), recording.Options{})
		require.NoError(t, err)
		defer clip.Close()
		now += time.Minute
		for e := range clip.Events {
			now += time.Second / 30
			response, err := c.Step(0, e.Frame, circuit.Moment{Arrival: now, Stamp: now})
			require.NoError(t, err)
			after(len(emotions))
			emotions = append(emotions, response.Emotion)
		}
		return emotions
	}

	watch(func(frame int) {
		if frame < 10 {
			require.NoError(t, c.Teach(emotion.Depression, now))
		}
	})
	emotions := watch(func(int) {})
	assert.Equal(t, emotion.Depression, emotions[neutralUntil])
	assert.NotContains(t, emotions[smilingFrom:smilingUntil], emotion.Depression)
}
