package scene

import (
	"image"
	"math"
)

// colour is red, green and blue, each from 0 to 1.
type colour [3]float64

var (
	black = colour{}
	white = colour{1, 1, 1}
)

// hsv makes a colour from a hue in degrees, and a saturation and value from 0 to 1.
func hsv(hue, saturation, value float64) colour {
	var c colour
	for i, offset := range [3]float64{5, 3, 1} {
		k := math.Mod(offset+math.Mod(hue, 360)/60+6, 6)
		c[i] = value * (1 - saturation*unit(min(k, 4-k)))
	}
	return c
}

func (c colour) times(k float64) colour { return colour{c[0] * k, c[1] * k, c[2] * k} }

func (c colour) towards(d colour, k float64) colour {
	return colour{c[0] + k*(d[0]-c[0]), c[1] + k*(d[1]-c[1]), c[2] + k*(d[2]-c[2])}
}

func unit(v float64) float64 { return min(max(v, 0), 1) }

// grain is smooth, repeatable noise from -1 to 1 whose features are one unit wide.
func grain(x, y float64) float64 {
	corner := func(i, j float64) float64 {
		h := uint32(int32(i))*0x9e3779b1 ^ uint32(int32(j))*0x85ebca6b
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float64(h>>8)/(1<<23) - 1
	}
	i, j := math.Floor(x), math.Floor(y)
	u, v := x-i, y-j
	return (corner(i, j)*(1-u)+corner(i+1, j)*u)*(1-v) + (corner(i, j+1)*(1-u)+corner(i+1, j+1)*u)*v
}

// shape is a signed distance to an outline, negative inside, within a radius of a centre. y grows downwards.
type shape struct {
	x, y, rx, ry float64
	distance     func(dx, dy float64) float64
}

// slab is a rectangle from (x0, y0) to (x1, y1) with rounded corners.
func slab(x0, y0, x1, y1, round float64) shape {
	rx, ry := (x1-x0)/2, (y1-y0)/2
	return shape{x0 + rx, y0 + ry, rx, ry, func(dx, dy float64) float64 {
		u, v := math.Abs(dx)-rx+round, math.Abs(dy)-ry+round
		if u > 0 && v > 0 {
			return math.Hypot(u, v) - round
		}
		return max(u, v) - round
	}}
}

func oval(x, y, rx, ry float64) shape {
	return shape{x, y, rx, ry, func(dx, dy float64) float64 {
		return (math.Sqrt(dx*dx/(rx*rx)+dy*dy/(ry*ry)) - 1) * min(rx, ry)
	}}
}

// turned rotates the shape about its centre.
func (s shape) turned(angle float64) shape {
	sin, cos := math.Sincos(angle)
	r := math.Hypot(s.rx, s.ry)
	return shape{s.x, s.y, r, r, func(dx, dy float64) float64 { return s.distance(dx*cos+dy*sin, dy*cos-dx*sin) }}
}

// bent lifts the shape's two ends by rise.
func (s shape) bent(rise float64) shape {
	return shape{s.x, s.y, s.rx, s.ry + math.Abs(rise), func(dx, dy float64) float64 {
		return s.distance(dx, dy+rise*dx*dx/(s.rx*s.rx))
	}}
}

// canvas paints shapes on a picture whose centre is (0, 0), at scale pixels to the unit.
type canvas struct {
	*image.RGBA
	scale float64
}

func newCanvas(width, height, scale float64) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, int(width*scale), int(height*scale))), scale}
}

// fill paints a crisp shape in one colour.
func (c canvas) fill(s shape, ink colour) { c.wash(s, ink, 1, 0) }

// wash paints a see-through shape whose outline fades over blur: a shadow or a glow.
func (c canvas) wash(s shape, ink colour, opacity, blur float64) {
	c.paint(s, opacity, blur, func(_, _ float64) colour { return ink })
}

// texture paints a crisp shape whose colour depends on the place.
func (c canvas) texture(s shape, ink func(x, y float64) colour) { c.paint(s, 1, 0, ink) }

func (c canvas) paint(s shape, opacity, blur float64, ink func(x, y float64) colour) {
	blur = max(blur, 1.2/c.scale)
	midX, midY := float64(c.Rect.Dx())/2, float64(c.Rect.Dy())/2
	area := image.Rect(
		int(midX+(s.x-s.rx-blur)*c.scale), int(midY+(s.y-s.ry-blur)*c.scale),
		int(midX+(s.x+s.rx+blur)*c.scale)+1, int(midY+(s.y+s.ry+blur)*c.scale)+1).Intersect(c.Rect)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			x, y := (float64(column)+0.5-midX)/c.scale, (float64(row)+0.5-midY)/c.scale
			cover := unit(0.5 - s.distance(x-s.x, y-s.y)/blur)
			if cover == 0 {
				continue
			}
			cover *= cover * (3 - 2*cover) * opacity
			rgb, pixel := ink(x, y), c.Pix[c.PixOffset(column, row):]
			for i, v := range [4]float64{rgb[0], rgb[1], rgb[2], 1} {
				pixel[i] = uint8(255*unit(v)*cover + float64(pixel[i])*(1-cover) + 0.5)
			}
		}
	}
}
