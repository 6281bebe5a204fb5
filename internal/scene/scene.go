// Package scene paints seeded rooms, objects and faces and films them with a noisy camera that can turn.
// The demo, the experiments, the benchmarks and the tests all take their pictures from it.
package scene

import (
	"math"

	"github.com/limbic/limbic/perception/region"
)

// focal is the focal length in frame widths: a lens that sees 60 degrees across.
const focal = 0.866

// Prop is a thing in a room. X and Y, its centre, are the fractions of the frame at which a camera that looks
// straight ahead sees it; Size is its width as a fraction of the frame's.
type Prop struct {
	Thing      *Thing
	X, Y, Size float64
}

// At places the thing.
func (t *Thing) At(x, y, size float64) Prop { return Prop{t, x, y, size} }

// Box is where a camera that looks straight ahead sees the prop, in a frame of this width over height.
func (p Prop) Box(aspect float64) region.Box {
	rx, ry := p.Size/2, p.Size/2*aspect
	return region.Box{X0: float32(p.X - rx), Y0: float32(p.Y - ry), X1: float32(p.X + rx), Y1: float32(p.Y + ry)}
}

// Shot is one moment in a room.
type Shot struct {
	Room      *Room
	Props     []Prop  // later ones are in front
	Pan, Tilt float64 // the camera's turn to the right and upwards, in radians; room and props both shift
	Dim       float64 // the share of the light that is lost: the gain is 1-Dim, so a negative Dim brightens
}

// With is a shot of the room, straight ahead and fully lit, with these props in it.
func (r *Room) With(props ...Prop) Shot { return Shot{Room: r, Props: props} }

// SizeAt is the Size of a prop whose half-width is this share of its distance. An object that approaches with a
// half-width over speed of l/v seconds has SizeAt(l/v / t) when contact is t seconds away.
func SizeAt(halfWidthOverDistance float64) float64 { return 2 * focal * halfWidthOverDistance }

// ray is a direction: right, down and ahead.
type ray [3]float64

// toRoom turns a direction in the camera's axes into the room's.
func (s Shot) toRoom(r ray) ray {
	r[1], r[2] = rotate(r[1], r[2], s.Tilt)
	r[0], r[2] = rotate(r[0], r[2], -s.Pan)
	return r
}

// toCamera undoes toRoom.
func (s Shot) toCamera(r ray) ray {
	r[0], r[2] = rotate(r[0], r[2], s.Pan)
	r[1], r[2] = rotate(r[1], r[2], -s.Tilt)
	return r
}

func rotate(a, b, angle float64) (float64, float64) {
	sin, cos := math.Sincos(angle)
	return a*cos - b*sin, a*sin + b*cos
}
