package scene

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"
)

// A thing is painted in a square from -1 to 1, and kept at several sizes so that it does not shimmer when small.
const (
	thingPixels   = 384
	fewestPixels  = 12
	thingPerPixel = 2.0 / thingPixels
)

// Thing is an object or a face. It never changes, so cameras may share it.
type Thing struct{ sizes []*image.RGBA }

// Look describes an object. The zero Look is a plain black ball.
type Look struct {
	Hue               float64 // degrees
	Saturation, Value float64 // 0 to 1
	Lobes             int     // bumps on the outline; 0 is round
	Stripes           float64 // dark bands across it; 0 is plain
	Turn              float64 // of outline and bands, in radians
}

// RandomLook is a brightly coloured, lobed and striped object.
func RandomLook(seed uint64) Look {
	rng := rand.New(rand.NewPCG(seed, 2))
	return Look{
		Hue: 360 * rng.Float64(), Saturation: 0.8, Value: 0.85,
		Lobes: 3 + rng.IntN(5), Stripes: 2 + 3*rng.Float64(), Turn: math.Pi * rng.Float64(),
	}
}

// NewThing paints an object, lit from the upper left.
func NewThing(look Look) *Thing {
	c := newCanvas(2, 2, 1/thingPerPixel)
	bump := 0.0
	if look.Lobes > 0 {
		bump = 0.11
	}
	outline := shape{0, 0, 1, 1, func(x, y float64) float64 {
		return math.Hypot(x, y) - 0.98 + bump*(1-math.Cos(float64(look.Lobes)*math.Atan2(y, x)))
	}}
	ink := hsv(look.Hue, look.Saturation, look.Value)
	sin, cos := math.Sincos(look.Turn)
	c.texture(outline.turned(look.Turn), func(x, y float64) colour {
		band := unit(8 * math.Sin(math.Pi*look.Stripes*(x*cos+y*sin)))
		return ink.times((1 - 0.38*band) * (1.05 - 0.13*((x+0.3)*(x+0.3)+(y+0.35)*(y+0.35))))
	})
	return thingFrom(c)
}

func thingFrom(c canvas) *Thing {
	t := &Thing{sizes: []*image.RGBA{c.RGBA}}
	for larger := c.RGBA; larger.Rect.Dx() > fewestPixels; {
		half := image.NewRGBA(image.Rectangle{Max: larger.Rect.Max.Div(2)})
		draw.ApproxBiLinear.Scale(half, half.Rect, larger, larger.Rect, draw.Src, nil)
		t.sizes, larger = append(t.sizes, half), half
	}
	return t
}

// picture is the smallest picture of the thing that is at least so many pixels wide, or else the largest.
func (t *Thing) picture(pixels float64) *image.RGBA {
	best := t.sizes[0]
	for _, size := range t.sizes {
		if float64(size.Rect.Dx()) >= pixels {
			best = size
		}
	}
	return best
}
