// Package frame turns camera messages into pixels.
package frame

import (
	"image"

	"gocv.io/x/gocv"
)

// Frame is a view of one camera image, valid until its source makes the next.
type Frame struct {
	Pixels gocv.Mat // 8 bits, with one channel or three
	RGB    bool     // three channels are in this order, and not OpenCV's BGR
}

// Size is the width and height of a matrix.
func Size(m gocv.Mat) image.Point { return image.Pt(m.Cols(), m.Rows()) }

// ToBGR writes the frame to dst in OpenCV's colour order.
func (f Frame) ToBGR(dst *gocv.Mat) error {
	switch {
	case f.Pixels.Channels() == 1:
		return gocv.CvtColor(f.Pixels, dst, gocv.ColorGrayToBGR)
	case f.RGB:
		return gocv.CvtColor(f.Pixels, dst, gocv.ColorRGBToBGR)
	}
	return f.Pixels.CopyTo(dst)
}

// ToGrey writes the frame's brightness to dst.
func (f Frame) ToGrey(dst *gocv.Mat) error {
	switch {
	case f.Pixels.Channels() == 1:
		return f.Pixels.CopyTo(dst)
	case f.RGB:
		return gocv.CvtColor(f.Pixels, dst, gocv.ColorRGBToGray)
	}
	return gocv.CvtColor(f.Pixels, dst, gocv.ColorBGRToGray)
}
