package scene

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"gocv.io/x/gocv"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/perception/frame"
)

const (
	defaultNoise = 2  // grey levels, as from a fair webcam
	grainRows    = 64 // the stored noise is this much taller than a frame, and each frame starts at another row
	grainZero    = 128
	grainSigma   = 24
)

// Camera films shots. Equal seeds and shots give equal pixels. It is for one goroutine.
type Camera struct {
	// Noise is the standard deviation of the sensor's noise, in grey levels.
	Noise float64

	width, height    int
	rng              *rand.Rand
	aim              Shot        // the room and turn that backdrop shows
	backdrop, staged *image.RGBA // the empty room, and the room with its props
	grain, pixels    gocv.Mat
}

// NewCamera makes a camera with a 60 degree lens and a little noise. Close it after use.
func NewCamera(width, height int, seed uint64) *Camera {
	bounds := image.Rect(0, 0, width, height)
	c := &Camera{
		Noise: defaultNoise, width: width, height: height, rng: rand.New(rand.NewPCG(seed, 4)),
		backdrop: image.NewRGBA(bounds), staged: image.NewRGBA(bounds),
		grain:  gocv.NewMatWithSize(height+grainRows, width, gocv.MatTypeCV8UC3),
		pixels: gocv.NewMat(),
	}
	levels := bytesOf(c.grain)
	for i := range levels {
		levels[i] = uint8(min(max(grainZero+0.5+grainSigma*c.rng.NormFloat64(), 0), math.MaxUint8))
	}
	return c
}

// Close frees the camera's pictures.
func (c *Camera) Close() { must(errors.Join(c.grain.Close(), c.pixels.Close())) }

// Frame films a shot in RGB. The frame is valid until the camera films again.
func (c *Camera) Frame(shot Shot) frame.Frame {
	if shot.Room != c.aim.Room || shot.Pan != c.aim.Pan || shot.Tilt != c.aim.Tilt {
		c.turnTo(shot)
	}
	copy(c.staged.Pix, c.backdrop.Pix)
	for _, prop := range shot.Props {
		c.place(prop)
	}
	staged := matOf(c.staged)
	defer staged.Close()
	first := c.rng.IntN(grainRows)
	grain := c.grain.RowRange(first, first+c.height)
	defer grain.Close()
	noise := c.Noise / grainSigma
	must(gocv.CvtColor(staged, &c.pixels, gocv.ColorBGRAToBGR))
	must(gocv.AddWeighted(c.pixels, 1-shot.Dim, grain, noise, -noise*grainZero, &c.pixels))
	return frame.Frame{Pixels: c.pixels, RGB: true}
}

// Image films a shot as an rgb8 message with no stamp. The message owns its pixels.
func (c *Camera) Image(shot Shot) *msgs.Image {
	message := c.Borrow(shot)
	message.Data = bytes.Clone(message.Data)
	return message
}

// Borrow is Image without the copy. The message is valid until the camera films again.
func (c *Camera) Borrow(shot Shot) *msgs.Image {
	return &msgs.Image{
		Width: uint32(c.width), Height: uint32(c.height), Encoding: "rgb8", Step: uint32(3 * c.width),
		Data: bytesOf(c.Frame(shot).Pixels),
	}
}

// turnTo redraws the empty room in true perspective.
func (c *Camera) turnTo(shot Shot) {
	c.aim = Shot{Room: shot.Room, Pan: shot.Pan, Tilt: shot.Tilt}
	wall, view, toWall := matOf(shot.Room.wall), matOf(c.backdrop), gocv.NewMatWithSize(3, 3, gocv.MatTypeCV64F)
	defer wall.Close()
	defer view.Close()
	defer toWall.Close()
	f, scale := focal*float64(c.width), float64(wall.Rows())/wallHeight
	for column, axis := range []ray{{1, 0, 0}, {0, 1, 0}, {-float64(c.width) / 2, -float64(c.height) / 2, f}} {
		r := shot.toRoom(axis)
		toWall.SetDoubleAt(0, column, r[0]*scale+r[2]*float64(wall.Cols())/2)
		toWall.SetDoubleAt(1, column, r[1]*scale+r[2]*float64(wall.Rows())/2)
		toWall.SetDoubleAt(2, column, r[2])
	}
	must(gocv.WarpPerspectiveWithParams(wall, &view, toWall, c.backdrop.Rect.Max,
		gocv.InterpolationLinear|gocv.WarpInverseMap, gocv.BorderReflect, color.RGBA{}))
}

// place draws a prop with the stretch that the camera's turn gives its centre.
func (c *Camera) place(prop Prop) {
	width, height := float64(c.width), float64(c.height)
	f, span := focal*width, prop.Size*width
	centre := c.aim.toCamera(ray{(prop.X - 0.5) * width, (prop.Y - 0.5) * height, f})
	if span <= 0 || centre[2] <= 0 {
		return
	}
	picture := prop.Thing.picture(span)
	side := float64(picture.Rect.Dx())
	right, down := c.aim.toCamera(ray{span / side, 0, 0}), c.aim.toCamera(ray{0, span / side, 0})
	var toView f64.Aff3
	for axis, middle := range []float64{width / 2, height / 2} {
		at := centre[axis] / centre[2]
		a, b := f*(right[axis]-at*right[2])/centre[2], f*(down[axis]-at*down[2])/centre[2]
		copy(toView[3*axis:], []float64{a, b, middle + f*at - (a+b)*side/2})
	}
	draw.ApproxBiLinear.Transform(c.staged, toView, picture, picture.Rect, draw.Over, nil)
}

// matOf views a picture's own pixels as a Mat.
func matOf(picture *image.RGBA) gocv.Mat {
	mat, err := gocv.NewMatFromBytes(picture.Rect.Dy(), picture.Rect.Dx(), gocv.MatTypeCV8UC4, picture.Pix)
	must(err)
	return mat
}

func bytesOf(mat gocv.Mat) []byte {
	data, err := mat.DataPtrUint8()
	must(err)
	return data
}

// must panics on an OpenCV error. The package takes no outside data, so only a caller's mistake can cause one.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
