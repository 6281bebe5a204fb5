package frame

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // these read a file's header, and OpenCV its pixels
	_ "image/png"
	"regexp"
	"strconv"

	"gocv.io/x/gocv"
	_ "golang.org/x/image/bmp" // and so do these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// The circuit looks at no more detail than this, so a JPEG two, four or eight
// times as large is shrunk as it is decoded, which saves much of the work.
const (
	detailWidth  = 960
	detailHeight = 540
)

var (
	errNotImage = errors.New("the data is not a JPEG, PNG, TIFF, BMP, WebP or PNM image")

	// pnmHeader matches a PBM, PGM or PPM file's width and height, between spaces and comments.
	pnmHeader = regexp.MustCompile(`^P[1-6](?:\s|#.*\n)+(\d{1,9})(?:\s|#.*\n)+(\d{1,9})\s`)

	reductions = []gocv.IMReadFlag{gocv.IMReadReducedGrayscale2, gocv.IMReadReducedGrayscale4, gocv.IMReadReducedGrayscale8}
)

// IsImageFile reports whether a file that begins with head is of a kind that DecodeFile reads.
func IsImageFile(head []byte) bool {
	_, _, err := measure(head)
	return len(head) > 0 && !errors.Is(err, errNotImage)
}

// DecodeFile reads the bytes of an image file, whose kind it tells from their
// content, and turns it upright by its EXIF orientation.
func (d *Decoder) DecodeFile(data []byte) (Frame, error) {
	size, kind, err := measure(data)
	if err != nil {
		return Frame{}, err
	}
	if err := CheckSize(size.Width, size.Height); err != nil {
		return Frame{}, err
	}
	if kind == "png" && bytes.LastIndex(data, []byte("IEND")) < 0 { // or libpng prints a line for each such frame
		return Frame{}, errors.New("the png data is cut short")
	}
	flags := gocv.IMReadAnyColor
	for i, reduction := range reductions {
		if scale := 2 << i; kind == "jpeg" && size.Width >= scale*detailWidth && size.Height >= scale*detailHeight {
			flags = gocv.IMReadAnyColor | reduction
		}
	}
	// A fresh matrix, since a failure would leave the last picture in a reused one. The error is
	// left aside: it is the last of any thread, and an empty result tells of ours.
	pixels, _ := gocv.IMDecode(data, flags)
	d.hold(pixels)
	if pixels.Empty() {
		return Frame{}, fmt.Errorf("the %s data is damaged or cut short", kind)
	}
	return Frame{Pixels: pixels}, nil
}

// measure reads a file's size and kind from its header alone.
func measure(data []byte) (size image.Config, kind string, err error) {
	if len(data) == 0 {
		return size, "", errors.New("the frame is empty (0 bytes)")
	}
	if match := pnmHeader.FindSubmatch(data); match != nil {
		size.Width, _ = strconv.Atoi(string(match[1]))
		size.Height, _ = strconv.Atoi(string(match[2]))
		return size, "pnm", nil
	}
	size, kind, err = image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) || kind == "gif": // a GIF is a video
		err = errNotImage
	case err != nil:
		err = fmt.Errorf("the %s header is damaged: %w", kind, err)
	}
	return size, kind, err
}
