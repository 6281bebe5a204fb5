package scene

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
)

// The far wall stands one unit from the camera. A camera that looks past its ends sees it mirrored.
const (
	wallWidth  = 2.4
	wallHeight = 0.9
	wallScale  = 500  // pixels to the unit: about those of a 640x480 camera
	floorLine  = 0.24 // where the wall meets the floor
	bayWidth   = 0.36 // the wall is a row of bays, with one furnishing each
)

// Room is a backdrop. It never changes, so cameras may share it.
type Room struct{ wall *image.RGBA }

// NewRoom paints a furnished room. Each seed gives other colours and another arrangement.
func NewRoom(seed uint64) *Room {
	d := decorator{canvas: newCanvas(wallWidth, wallHeight, wallScale), rng: rand.New(rand.NewPCG(seed, 1))}
	d.hue = d.between(0, 360)
	d.wood = hsv(d.between(22, 36), d.between(0.35, 0.55), d.between(0.5, 0.75))
	d.shell()
	furnishings := []func(x float64){d.window, d.bookcase, d.plant, d.lamp, d.sideboard, d.door, d.armchair}
	first := -bayWidth*float64(len(furnishings)-1)/2 + d.between(-0.1, 0.1)
	for bay, which := range d.rng.Perm(len(furnishings)) {
		furnishings[which](first + float64(bay)*bayWidth)
	}
	return &Room{d.RGBA}
}

// RoomFrom uses a photograph as the room. Its height fills the view.
func RoomFrom(photo image.Image) *Room {
	wall := image.NewRGBA(image.Rectangle{Max: photo.Bounds().Size()})
	draw.Draw(wall, wall.Rect, photo, photo.Bounds().Min, draw.Src)
	return &Room{wall}
}

// decorator paints one room in one colour scheme.
type decorator struct {
	canvas
	rng  *rand.Rand
	hue  float64
	wood colour
}

func (d decorator) between(low, high float64) float64 { return low + (high-low)*d.rng.Float64() }

// accent is a muted colour that suits the walls.
func (d decorator) accent() colour {
	return hsv(d.hue+180*float64(d.rng.IntN(2))+d.between(-40, 40), d.between(0.25, 0.55), d.between(0.45, 0.85))
}

func (d decorator) timber(x, y float64) colour { return d.wood.times(1 + 0.07*grain(x*220, y*14)) }

// shell paints the papered wall, the floorboards and the skirting.
func (d decorator) shell() {
	paper := hsv(d.hue, d.between(0.08, 0.28), d.between(0.62, 0.92))
	stripes, depth := d.between(90, 200), d.between(0, 0.03)
	d.texture(slab(-wallWidth, -wallHeight, wallWidth, floorLine, 0), func(x, y float64) colour {
		return paper.times(0.96 - 0.14*y + depth*math.Sin(x*stripes) + 0.015*grain(x*70, y*70))
	})
	boards := d.between(2, 3.5)
	d.texture(slab(-wallWidth, floorLine, wallWidth, wallHeight, 0), func(x, y float64) colour {
		across := x / y * boards
		board := math.Floor(across)
		seam := 0.25 * unit(24*math.Abs(across-board-0.5)-11)
		return d.wood.times(0.62 + 0.8*y + 0.07*grain(board, 0) + 0.05*grain(across*9, 2/y) - seam)
	})
	d.fill(slab(-wallWidth, floorLine-0.022, wallWidth, floorLine, 0), paper.towards(white, 0.5))
	d.wash(slab(-wallWidth, floorLine, wallWidth, floorLine+0.006, 0), black, 0.25, 0.01)
}

// stand paints a piece of furniture's outline with its shadow.
func (d decorator) stand(s shape, ink func(x, y float64) colour) {
	shadow := s
	shadow.x, shadow.y = s.x+0.007, s.y+0.007
	d.wash(shadow, black, 0.25, 0.025)
	d.texture(s, ink)
}
