package looming_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/limbic/limbic/internal/scene"
)

// bareRoom is a plain wall with a few plain panels, like a simulator's. It gives little to measure a turn by.
func bareRoom(rng *rand.Rand, panels int) *scene.Room {
	wall := image.NewRGBA(image.Rect(0, 0, 800, 300))
	paint := func(area image.Rectangle) {
		grey := uint8(90 + rng.IntN(120))
		draw.Draw(wall, area, image.NewUniform(color.RGBA{grey, grey, grey + uint8(rng.IntN(30)), 255}), image.Point{}, draw.Src)
	}
	paint(wall.Rect)
	for range panels {
		paint(image.Rect(0, 0, 10+rng.IntN(150), 10+rng.IntN(200)).Add(image.Pt(rng.IntN(750), rng.IntN(250)-30)))
	}
	return scene.RoomFrom(wall)
}

func TestApproachStartlesInABareRoom(t *testing.T) {
	for seed := range uint64(2) {
		checkRoom(t, bareRoom(rand.New(rand.NewPCG(seed, 0)), 4*int(seed)), seed)
	}
}

// A head that pans while tilted also rolls the picture.
func TestNoTurnStartles(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: 40 clips")
	}
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		room, e := bareRoom(rng, 3+rng.IntN(12)), newEye(t, float64(15+5*rng.IntN(4)))
		signed := func(most float64) float64 { return most * (2*rng.Float64() - 1) }
		speed := 0.2 * math.Pow(16, rng.Float64()) // up to 3.2 rad/s
		seconds := min(1, 1.2/speed)
		sin, cos := math.Sincos(signed(math.Pi))
		tilt := signed(0.35)
		turn := clip{seconds + 0.2, func(t float64) scene.Shot {
			angle := speed * (min(t, seconds) - seconds/2)
			return scene.Shot{Room: room, Pan: angle * cos, Tilt: tilt + 0.4*angle*sin}
		}}
		assert.Less(t, e.watch(turn).Looming, float32(calm), "seed %d, %.1f rad/s, %v fps", seed, speed, e.fps)
	}
}
