package region

import (
	"encoding/json"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPixelsSurviveTheRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		size := image.Pt(1+random.IntN(8000), 1+random.IntN(8000))
		corner := image.Pt(random.IntN(size.X), random.IntN(size.Y))
		pixels := image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(9000), 1+random.IntN(9000)))}
		require.Equal(t, pixels.Intersect(image.Rectangle{Max: size}), Of(pixels, size).Pixels(size))
	}
}

func TestOverlap(t *testing.T) {
	left := Box{0, 0, 0.5, 1}
	require.InDelta(t, 0.5, left.Overlap(Whole()), 1e-6)
	require.Zero(t, left.Overlap(Box{0.6, 0, 1, 1}))
	require.Zero(t, Box{}.Overlap(Box{}))
}

func TestJSONIsTheCorners(t *testing.T) {
	text, err := json.Marshal(Box{0.4, 0.2, 0.6, 0.7})
	require.NoError(t, err)
	require.JSONEq(t, "[0.4, 0.2, 0.6, 0.7]", string(text))
	var box Box
	require.NoError(t, json.Unmarshal(text, &box))
	require.Equal(t, Box{0.4, 0.2, 0.6, 0.7}, box)
}
