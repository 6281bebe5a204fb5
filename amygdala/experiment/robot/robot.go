// Package robot draws the 144 expressions of a robot head like that of Yau,
// Burn and Wermter, with the labels of their Table I.
//
// The paper's photographs are not public, so the drawings are our own. Its
// counts imply two brows with four positions and two lips with three, and the
// pattern of its labels implies that the lips change fastest.
package robot

import (
	"image"
	"image/draw"
	"slices"

	"git.sr.ht/~sbinet/gg"

	"github.com/limbic/limbic/amygdala/emotion"
)

// The size of a drawing gives the paper's 4980 inputs.
const (
	Width  = 60
	Height = 83
	Pixels = Width * Height
)

const (
	browPositions = 4
	lipPositions  = 3
	// Poses is the number of expressions. Pose 0 is the paper's image 1.
	Poses = browPositions * browPositions * lipPositions * lipPositions
)

// Label returns the category that Table I gives a pose.
func Label(pose int) emotion.Category {
	for category, images := range [...][]int{
		emotion.Excitement: {
			1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 14, 15, 17, 22, 23, 24, 26, 31, 32, 40, 41, 42, 44, 49, 50, 51, 53, 58, 59,
			67, 68, 69, 71, 72, 76, 77, 78, 80, 81, 85, 86, 94, 95, 96, 98, 99, 103, 104, 112, 113, 114, 116, 117,
			121, 122, 130, 131,
		},
		emotion.Calm:       {10, 19, 28, 37, 46, 55, 64, 73, 91, 109},
		emotion.Depression: {11, 12, 20, 21, 29, 30, 38, 39, 47, 48, 56, 57, 65, 66, 74, 75, 92, 93, 110, 111},
	} {
		if slices.Contains(images, pose+1) {
			return emotion.Category(category)
		}
	}
	return emotion.Stress
}

// Draw returns a pose, with the head moved by shift pixels.
func Draw(pose int, shift image.Point) *image.Gray {
	const backdrop, shell, ink = 0.25, 0.85, 0.1 // shades of grey
	var (
		tilts = [browPositions]float64{-30, -10, 10, 30} // degrees by which the inner end is lowered
		bows  = [lipPositions]float64{0, 7, -7}          // straight, smiling, frowning
	)
	lips, brows := pose%(lipPositions*lipPositions), pose/(lipPositions*lipPositions)

	c := gg.NewContext(Width, Height)
	c.SetRGB(backdrop, backdrop, backdrop)
	c.Clear()
	c.Translate(Width/2+float64(shift.X), float64(shift.Y))
	c.SetRGB(shell, shell, shell)
	c.DrawRoundedRectangle(-27, 3, 54, 77, 12)
	c.Fill()

	c.SetRGB(ink, ink, ink)
	c.SetLineWidth(2.5)
	drawEye(c, -1, tilts[brows/browPositions])
	drawEye(c, 1, tilts[brows%browPositions])
	c.DrawCircle(0, 44, 2)
	c.Fill()
	drawLip(c, 57, bows[lips/lipPositions])
	drawLip(c, 67, bows[lips%lipPositions])

	grey := image.NewGray(image.Rect(0, 0, Width, Height))
	draw.Draw(grey, grey.Bounds(), c.Image(), image.Point{}, draw.Src)
	return grey
}

// drawEye draws the eye and brow on one side: -1 is the picture's left.
func drawEye(c *gg.Context, side, tilt float64) {
	c.Push()
	defer c.Pop()
	c.Scale(side, 1)
	c.DrawCircle(12, 31, 5)
	c.Fill()
	c.RotateAbout(gg.Radians(-tilt), 12, 17)
	c.DrawLine(4, 17, 20, 17)
	c.Stroke()
}

func drawLip(c *gg.Context, y, bow float64) {
	c.MoveTo(-17, y)
	c.QuadraticTo(0, y+bow, 17, y)
	c.Stroke()
}
