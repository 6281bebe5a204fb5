package faces

import (
	"image"
	"math"
)

const degree = math.Pi / 180

// pose is a square on the frame, in pixels: its centre, its side, and its clockwise tilt in radians.
// A face's pose runs from its forehead to its chin, as FER2013's crops do.
type pose struct{ x, y, side, tilt float64 }

// shifted moves along the pose's own axes, by shares of its side.
func (p pose) shifted(right, down float64) pose {
	sin, cos := math.Sincos(p.tilt)
	p.x += p.side * (right*cos - down*sin)
	p.y += p.side * (right*sin + down*cos)
	return p
}

func (p pose) scaled(factor float64) pose {
	p.side *= factor
	return p
}

func (p pose) turned(angle float64) pose {
	p.tilt += angle
	return p
}

// towards goes a share of the way to another pose.
func (p pose) towards(other pose, share float64) pose {
	mix := func(from, to float64) float64 { return from + share*(to-from) }
	return pose{mix(p.x, other.x), mix(p.y, other.y), mix(p.side, other.side), mix(p.tilt, other.tilt)}
}

// distance is that between the centres, in sides of the larger pose.
func (p pose) distance(other pose) float64 {
	return math.Hypot(p.x-other.x, p.y-other.y) / max(p.side, other.side)
}

// covers reports whether two poses are too close to be two faces in view.
func (p pose) covers(other pose) bool { return p.distance(other) < 0.5 }

// bounds is the square without its tilt.
func (p pose) bounds() image.Rectangle {
	round := func(v float64) int { return int(math.Round(v)) }
	half := p.side / 2
	return image.Rect(round(p.x-half), round(p.y-half), round(p.x+half), round(p.y+half))
}

// view is an upright picture of part of the frame, in which a pose lies at the centre.
type view struct {
	pose   pose
	pixels float64 // the pose's side in the picture
	size   image.Point
}

func square(side int) image.Point { return image.Pt(side, side) }

// viewOf holds all of an area, however it is tilted, with each pixel standing for step of the frame's.
func viewOf(area image.Rectangle, step, tilt float64) view {
	sin, cos := math.Sincos(math.Abs(tilt))
	w, h, centre := float64(area.Dx())/step, float64(area.Dy())/step, area.Min.Add(area.Max)
	return view{
		pose:   pose{float64(centre.X) / 2, float64(centre.Y) / 2, step, tilt},
		pixels: 1,
		size:   image.Pt(int(math.Ceil(w*cos+h*sin)), int(math.Ceil(w*sin+h*cos))),
	}
}

// locate gives the pose on the frame of a square in the picture.
func (v view) locate(x, y, side float64) pose {
	return v.pose.shifted((x-float64(v.size.X)/2)/v.pixels, (y-float64(v.size.Y)/2)/v.pixels).scaled(side / v.pixels)
}

// place gives the point of the picture that shows a pose's centre.
func (v view) place(p pose) image.Point {
	sin, cos := math.Sincos(v.pose.tilt)
	x, y, zoom := p.x-v.pose.x, p.y-v.pose.y, v.pixels/v.pose.side
	return image.Pt(int(zoom*(x*cos+y*sin)), int(zoom*(y*cos-x*sin))).Add(v.size.Div(2))
}
