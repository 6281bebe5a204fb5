package scene

import "math/rand/v2"

// NewFace paints a head seen from the front, which OpenCV's Haar cascades detect. Its face is about 0.7 of the
// thing's size. Each seed is another person; smile runs from -1, downcast, to 1, beaming.
func NewFace(seed uint64, smile float64) *Thing {
	rng := rand.New(rand.NewPCG(seed, 3))
	tan := rng.Float64()
	p := portrait{
		canvas: newCanvas(2, 2, 1/thingPerPixel),
		skin:   hsv(24, 0.28+0.22*tan, 0.95-0.25*tan),
		hair:   hsv(15+20*rng.Float64(), 0.55, 0.12+0.25*rng.Float64()),
		smile:  smile,
	}
	p.head()
	for _, side := range []float64{-1, 1} {
		p.eye(side)
	}
	p.nose()
	p.mouth()
	return thingFrom(p.canvas)
}

// Person is a face on a body.
type Person struct{ Face, Body *Thing }

// NewBody paints a roll-neck jumper of the given hue, in degrees.
func NewBody(hue float64) *Thing {
	c, wool := newCanvas(2, 2, 1/thingPerPixel), hsv(hue, 0.45, 0.55)
	knit := func(light float64) func(x, y float64) colour {
		return func(x, y float64) colour { return wool.times(light - 0.5*x*x + 0.04*grain(x*70, y*25)) }
	}
	c.texture(slab(-0.56, -0.8, 0.56, 1.4, 0.3), knit(0.9))
	c.texture(slab(-0.38, -0.82, 0.38, 1.4, 0.16), knit(1))
	c.texture(slab(-0.13, -0.98, 0.13, -0.74, 0.06), knit(0.8))
	return thingFrom(c)
}

// At places the person, with the face where Thing.At would put it, in a frame of this width over height.
func (p Person) At(x, y, size, aspect float64) []Prop {
	const bodySize, drop = 2.8, 1.62 // in sizes of the face
	return []Prop{p.Body.At(x, y+drop*size*aspect, bodySize*size), p.Face.At(x, y, size)}
}

type portrait struct {
	canvas
	skin, hair colour
	smile      float64
}

func (p portrait) head() {
	strands := func(x, y float64) colour { return p.hair.times(1 + 0.25*grain(x*40, y*4)) }
	p.texture(oval(0, -0.18, 0.74, 0.79), strands)
	for _, side := range []float64{-1, 1} {
		p.fill(oval(side*0.64, 0.08, 0.08, 0.15), p.skin.times(0.8))
	}
	p.texture(oval(0, 0.1, 0.63, 0.84), func(x, y float64) colour {
		return p.skin.times(1.02 - 0.5*x*x - 0.2*max(y, 0)*y)
	})
	p.texture(oval(0, -0.72, 0.55, 0.16).bent(-0.25), strands)
}

func (p portrait) eye(side float64) {
	const y = -0.08
	x, open := side*0.265, 0.058-0.012*max(p.smile, 0)
	p.wash(oval(x, y-0.02, 0.19, 0.12), p.skin.times(0.5), 0.65, 0.16)
	p.wash(oval(side*0.34, 0.22, 0.13, 0.11), p.skin.towards(colour{1, 0.7, 0.65}, 0.5), 0.6, 0.18)
	p.fill(oval(x, y-0.012, 0.128, open+0.008).bent(-0.02), p.hair.times(0.5))
	p.fill(oval(x, y, 0.11, open-0.008).bent(-0.01), white.times(0.85))
	p.fill(oval(x, y-0.004, 0.055, open), p.hair)
	p.fill(oval(x, y-0.004, 0.026, 0.026), black)
	p.fill(oval(x-0.018, y-0.022, 0.011, 0.011), white)
	p.wash(oval(x+side*0.01, y-0.18, 0.17, 0.03).bent(-0.04).turned(-side*0.3*min(p.smile, 0)), p.hair, 0.95, 0.025)
}

func (p portrait) nose() {
	p.wash(oval(0, 0.08, 0.045, 0.2), p.skin.towards(white, 0.3), 0.7, 0.07)
	p.wash(oval(0, 0.31, 0.13, 0.04).bent(0.04), p.skin.times(0.6), 0.8, 0.06)
	for _, side := range []float64{-1, 1} {
		p.wash(oval(side*0.065, 0.295, 0.03, 0.017), p.skin.times(0.3), 0.8, 0.025)
	}
}

func (p portrait) mouth() {
	grin := max(p.smile, 0)
	y, width, rise := 0.53+0.03*grin, 0.21+0.08*grin, 0.1*p.smile
	lips := p.skin.towards(colour{0.6, 0.2, 0.22}, 0.65)
	for _, side := range []float64{-1, 1} {
		p.wash(oval(side*0.27, 0.37, 0.018, 0.14).turned(-side*0.6), p.skin.times(0.55), 0.7*grin, 0.05)
	}
	p.wash(oval(0, y+0.008, width, 0.055+0.055*grin).bent(rise), lips, 1, 0.025)
	p.fill(oval(0, y, width, 0.012+0.06*grin).bent(rise), lips.times(0.3))
	p.wash(oval(0, y-0.015, 0.8*width, 0.01+0.035*grin).bent(0.65*rise), white.times(0.95), unit(4*grin), 0)
	p.wash(oval(0, y+0.14+0.04*grin, 0.12, 0.025), p.skin.times(0.65), 0.5, 0.07)
}
