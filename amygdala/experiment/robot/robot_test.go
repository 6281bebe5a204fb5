package robot

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
)

func TestLabelsHaveTableIsCounts(t *testing.T) {
	var counts [emotion.Count]int
	for pose := range Poses {
		counts[Label(pose)]++
	}
	assert.Equal(t, [...]int{emotion.Excitement: 57, emotion.Calm: 10, emotion.Depression: 20, emotion.Stress: 57}, counts)
	assert.Equal(t, emotion.Calm, Label(9), "the paper's image 10")
}

func TestEveryPoseLooksDifferent(t *testing.T) {
	seen := map[string]bool{}
	for pose := range Poses {
		pixels := Draw(pose, image.Point{}).Pix
		require.Len(t, pixels, 4980)
		seen[string(pixels)] = true
	}
	assert.Len(t, seen, 144)
}

func TestShiftMovesTheWholeHead(t *testing.T) {
	centred, moved := Draw(77, image.Point{}), Draw(77, image.Pt(2, -1))
	for y := 1; y < Height; y++ {
		for x := range Width - 2 {
			require.InDelta(t, centred.GrayAt(x, y).Y, moved.GrayAt(x+2, y-1).Y, 16, "at %d, %d", x, y)
		}
	}
}
