package demo

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
)

func TestTheCircuitDoesWhatTheStorySays(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: the whole story")
	}
	c, err := circuit.New(params.Default())
	require.NoError(t, err)
	defer c.Close()
	camera := scene.NewCamera(width, height, 1)
	defer camera.Close()

	var chapter string
	var length time.Duration
	fear, felt := map[string]float32{}, map[string]emotion.Category{}
	for cue := range cues(scene.NewRoom(roomSeed), story()) {
		if cue.title != "" {
			chapter = cue.title
		}
		if cue.first && cue.stimulus {
			require.NoError(t, c.Stimulate(1, cue.at))
		}
		response, err := c.Step(0, camera.Frame(cue.shot), circuit.Moment{Arrival: cue.at, Stamp: cue.at})
		require.NoError(t, err)
		if cue.reading != "" {
			name := chapter + ": " + cue.reading
			fear[name], felt[name] = max(fear[name], response.Fear), response.Emotion
		}
		length = cue.at
	}

	t.Log(fear)
	assert.Less(t, length+browserWait, 54*time.Second)
	assert.Equal(t, emotion.Excitement, felt["A visitor: the visitor"])
	for _, name := range []string{"Startle: the ball", "The test: purple"} {
		assert.Greater(t, fear[name], float32(0.6), name)
	}
	for _, name := range []string{
		"A visitor: the visitor", "Learning to fear: the toy, at first sight", "The test: blue", "Extinction: purple, in the end",
	} {
		require.Contains(t, fear, name)
		assert.Less(t, fear[name], float32(0.3), name)
	}
}
