// Package region describes parts of a frame independently of its resolution.
package region

import (
	"encoding/json"
	"image"
	"math"
)

// Box is a rectangle in fractions of the frame, from its top left. The zero Box means "none".
type Box struct{ X0, Y0, X1, Y1 float32 }

// Whole is the whole frame.
func Whole() Box { return Box{0, 0, 1, 1} }

// Of is the part of a frame of the given size that the pixels cover.
func Of(pixels image.Rectangle, size image.Point) Box {
	pixels = pixels.Intersect(image.Rectangle{Max: size})
	w, h := float32(size.X), float32(size.Y)
	return Box{float32(pixels.Min.X) / w, float32(pixels.Min.Y) / h, float32(pixels.Max.X) / w, float32(pixels.Max.Y) / h}
}

// Pixels is the box in a frame of the given size, cut to that frame. It may be empty.
func (b Box) Pixels(size image.Point) image.Rectangle {
	at := func(share float32, of int) int { return int(math.Round(float64(share) * float64(of))) }
	return image.Rect(at(b.X0, size.X), at(b.Y0, size.Y), at(b.X1, size.X), at(b.Y1, size.Y)).Intersect(image.Rectangle{Max: size})
}

// Empty reports whether the box covers nothing.
func (b Box) Empty() bool { return b.X1 <= b.X0 || b.Y1 <= b.Y0 }

// Centre is the middle of the box.
func (b Box) Centre() (x, y float32) { return (b.X0 + b.X1) / 2, (b.Y0 + b.Y1) / 2 }

// Area is the share of the frame that the box covers.
func (b Box) Area() float32 { return max(b.X1-b.X0, 0) * max(b.Y1-b.Y0, 0) }

// Intersect is what both boxes cover. It may be empty.
func (b Box) Intersect(other Box) Box {
	return Box{max(b.X0, other.X0), max(b.Y0, other.Y0), min(b.X1, other.X1), min(b.Y1, other.Y1)}
}

// Overlap is the area of the intersection over that of the union.
func (b Box) Overlap(other Box) float32 {
	shared := b.Intersect(other).Area()
	if shared == 0 {
		return 0
	}
	return shared / (b.Area() + other.Area() - shared)
}

// Corners is the box as xmin, ymin, xmax, ymax.
func (b Box) Corners() [4]float32 { return [4]float32{b.X0, b.Y0, b.X1, b.Y1} }

// MarshalJSON writes the Corners.
func (b Box) MarshalJSON() ([]byte, error) { return json.Marshal(b.Corners()) }

// UnmarshalJSON reads the Corners.
func (b *Box) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]*float32{&b.X0, &b.Y0, &b.X1, &b.Y1})
}
