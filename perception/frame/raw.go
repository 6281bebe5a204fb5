package frame

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/msgs"
)

// jpegMagic begins every JPEG file.
const jpegMagic = "\xff\xd8\xff"

func (d *Decoder) raw(m *msgs.Image) (Frame, error) {
	if bytes.HasPrefix(m.Data, []byte(jpegMagic)) { // usb_cam sends MJPEG under a raw encoding's name
		if f, err := d.DecodeFile(m.Data); err == nil {
			return f, nil
		}
	}
	if err := CheckSize(int(m.Width), int(m.Height)); err != nil {
		return Frame{}, err
	}
	e, known := encodings[m.Encoding]
	if !known {
		return Frame{}, fmt.Errorf("unknown encoding %.64q", m.Encoding)
	}
	step, err := checkLayout(m, e)
	if err != nil {
		return Frame{}, err
	}
	width, height := e.usable(int(m.Width), int(m.Height))
	if width == 0 || height == 0 {
		return Frame{}, fmt.Errorf("%dx%d is too small for %s", m.Width, m.Height, m.Encoding)
	}

	var data []byte
	if e.planar() {
		data = d.planes(m.Data, e, width, int(m.Height), step)
		height += height / 2
	} else {
		data = d.unpadded(m.Data, width*e.pixelSize(), height, step)
	}
	if e.wide {
		data = d.narrow(data, m.IsBigendian != 0)
	}
	view, err := gocv.NewMatFromBytes(height, width, gocv.MatTypeCV8U+gocv.MatType(e.channels-1)*gocv.MatChannels2, data)
	if err != nil {
		return Frame{}, err
	}
	d.hold(view)
	if e.conversion == 0 {
		return Frame{Pixels: d.source, RGB: e.rgb}, nil
	}
	if d.converted.Closed() {
		d.converted = gocv.NewMat()
	}
	if err := gocv.CvtColor(d.source, &d.converted, e.conversion); err != nil {
		return Frame{}, fmt.Errorf("converting %dx%d %s: %w", m.Width, m.Height, m.Encoding, err)
	}
	return Frame{Pixels: d.converted}, nil
}

// checkLayout makes sure that the data holds every row, and returns the first plane's step.
func checkLayout(m *msgs.Image, e encoding) (int, error) {
	width, height, step := int(m.Width), int(m.Height), int(m.Step)
	if row := width * e.pixelSize(); step < row {
		return 0, fmt.Errorf("a step of %d bytes is too short for a row of %d %s pixels (%d bytes)", step, width, m.Encoding, row)
	}
	if e.planar() && len(m.Data) == step*height && len(m.Data) == e.dataSize(width, height, width) {
		return width, nil // the driver counted the chroma in the step
	}
	if need := e.dataSize(width, height, step); len(m.Data) < need {
		return 0, fmt.Errorf("the data is too short for its header: %dx%d %s needs %d bytes and has %d",
			width, height, m.Encoding, need, len(m.Data))
	}
	return step, nil
}

// unpadded returns the rows one after the other, copying only if they are not so already.
func (d *Decoder) unpadded(data []byte, rowSize, rows, step int) []byte {
	if step == rowSize {
		return data[:rows*rowSize]
	}
	d.rows = appendRows(d.rows[:0], data, rowSize, rows, step)
	return d.rows
}

// planes returns an NV image as OpenCV takes it: unpadded 4:2:0 of an even size.
func (d *Decoder) planes(data []byte, e encoding, width, height, step int) []byte {
	pairs, chroma := height/2, data[height*step:]
	if e.sampling == yuv420 && height%2 == 0 {
		return d.unpadded(data, width, 3*pairs, step)
	}
	d.rows = appendRows(d.rows[:0], data, width, 2*pairs, step)
	if e.sampling == yuv420 {
		d.rows = appendRows(d.rows, chroma, width, pairs, step)
		return d.rows
	}
	for y := range pairs {
		row := chroma[4*y*step:] // every other row of a plane twice as wide
		for x := 0; x < 2*width; x += 4 {
			d.rows = append(d.rows, row[x], row[x+1])
		}
	}
	return d.rows
}

func appendRows(dst, data []byte, rowSize, rows, step int) []byte {
	dst = slices.Grow(dst, rows*rowSize)
	for y := range rows {
		dst = append(dst, data[y*step:][:rowSize]...)
	}
	return dst
}

// narrow keeps the top eight of the bits that the camera has been seen to use.
// Many sensors put 10, 12 or 14 bits at the bottom of a sample, and would be black by its top byte.
func (d *Decoder) narrow(data []byte, bigEndian bool) []byte {
	d.narrowed = slices.Grow(d.narrowed[:0], len(data)/2)[:len(data)/2]
	used := narrowSamples(d.narrowed, data, bigEndian, d.shift)
	if shift := (bits.Len16(used)+1)&^1 - 8; shift > d.shift {
		d.shift = shift
		narrowSamples(d.narrowed, data, bigEndian, d.shift)
	}
	return d.narrowed
}

// narrowSamples shifts each sample into dst, and returns every bit that was set in one.
func narrowSamples(dst, data []byte, bigEndian bool, shift int) (used uint16) {
	for i := range dst {
		sample := binary.LittleEndian.Uint16(data[2*i:])
		if bigEndian {
			sample = bits.ReverseBytes16(sample)
		}
		used |= sample
		dst[i] = byte(sample >> (shift & 15))
	}
	return used
}
