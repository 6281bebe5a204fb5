package scene_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/perception/region"
)

const width, height = 320, 240

func film(shot scene.Shot, noise float64) []byte {
	camera := scene.NewCamera(width, height, 1)
	defer camera.Close()
	camera.Noise = noise
	return camera.Image(shot).Data
}

// covered is the box around the pixels that a shot's props change.
func covered(shot scene.Shot) region.Box {
	with := film(shot, 0)
	shot.Props = nil
	var bounds image.Rectangle
	for i, level := range film(shot, 0) {
		if level != with[i] {
			bounds = bounds.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i/3%width, i/3/width)))
		}
	}
	return region.Of(bounds, image.Pt(width, height))
}

func TestSeedsDecideThePixels(t *testing.T) {
	shot := func(seed uint64) []byte {
		thing, face := scene.NewThing(scene.RandomLook(seed)), scene.NewFace(seed, 1)
		return film(scene.NewRoom(seed).With(thing.At(0.3, 0.5, 0.2), face.At(0.7, 0.5, 0.3)), 2)
	}
	first := shot(1)
	assert.Equal(t, first, shot(1))
	assert.NotEqual(t, first, shot(2))
}

func TestPropsLieWhereTheLensPutsThem(t *testing.T) {
	room, ball := scene.NewRoom(1), scene.NewThing(scene.Look{})
	prop := ball.At(0.3, 0.6, 0.25)
	assert.Greater(t, covered(room.With(prop)).Overlap(prop.Box(float64(width)/height)), float32(0.93))

	turned := room.With(ball.At(0.5, 0.5, 0.1))
	turned.Pan = 0.3
	x, _ := covered(turned).Centre()
	assert.InDelta(t, 0.5-math.Tan(0.3)/(2*math.Tan(math.Pi/6)), x, 0.005)
	turned.Pan, turned.Tilt = 0, 0.2
	_, y := covered(turned).Centre()
	assert.Greater(t, y, float32(0.7), "looking up moves things down")
}

func TestLightAndNoiseAreAsAsked(t *testing.T) {
	shot := scene.NewRoom(1).With()
	clean := film(shot, 0)
	shot.Dim = 0.5
	var residue []float64
	for i, level := range film(shot, 4) {
		residue = append(residue, float64(level)-float64(clean[i])/2)
	}
	mean, deviation := stat.MeanStdDev(residue, nil)
	assert.InDelta(t, 0, mean, 0.2)
	assert.InDelta(t, 4, deviation, 0.2)
}
