package frame

import (
	"errors"
	"fmt"
	"strings"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/msgs"
)

// The largest frame accepted is 8K, upright or on its side.
const (
	maxSide   = 8192
	maxPixels = maxSide * 4320
)

// ErrDepth marks a frame that holds distances rather than light.
var ErrDepth = errors.New("a depth image, which shows no faces: use a colour or grey topic")

// Decoder turns one camera's messages into frames. Its zero value is ready to use.
type Decoder struct {
	source    gocv.Mat // the pixels as they came; often a view of Go memory
	converted gocv.Mat
	rows      []byte // the pixels without their padding
	narrowed  []byte // 16-bit samples as 8-bit ones
	shift     int    // the low bits that narrowing drops
}

// Decode reads an Image or a CompressedImage. The frame is valid until the next
// call, and only while the message's data is left alone: unpadded rgb8, bgr8 and
// mono8 are not copied.
func (d *Decoder) Decode(m msgs.Message) (Frame, error) {
	if err := RefuseDepth(m); err != nil {
		return Frame{}, err
	}
	switch m := m.(type) {
	case *msgs.Image:
		return d.raw(m)
	case *msgs.CompressedImage:
		return d.DecodeFile(m.Data)
	}
	return Frame{}, fmt.Errorf("a %s is not an image", m.TypeName())
}

// Close frees the decoder's memory and ends its last frame.
func (d *Decoder) Close() {
	d.source.Close()
	d.converted.Close()
}

// RefuseDepth returns an ErrDepth if the message's label says that it holds depth.
func RefuseDepth(m msgs.Message) error {
	var label string
	switch m := m.(type) {
	case *msgs.Image:
		label = m.Encoding
	case *msgs.CompressedImage:
		label = m.Format
	}
	encoding, transport, _ := strings.Cut(label, ";")
	switch encoding {
	case "16UC1", "16SC1", "32FC1", "64FC1":
	default:
		if !strings.Contains(transport, "compressedDepth") {
			return nil
		}
	}
	return fmt.Errorf("%.64q is %w", label, ErrDepth)
}

// CheckSize refuses a frame that is empty or larger than 8K.
func CheckSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("the frame is empty (%dx%d)", width, height)
	case width > maxSide || height > maxSide || width*height > maxPixels:
		return fmt.Errorf("%dx%d is over the size limit of 8K (%dx%d)", width, height, maxSide, maxPixels/maxSide)
	}
	return nil
}

// hold makes m the decoder's source, in place of the last one.
func (d *Decoder) hold(m gocv.Mat) {
	d.source.Close()
	d.source = m
}
