// Package overlay draws what the circuit makes of a frame on that frame, for the dashboard and the debug topic.
package overlay

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/perception/region"
)

const (
	quality = 85

	font, fontScale = gocv.FontHersheySimplex, 0.5
	labelHeight     = 22
	padding         = 6
)

// JPEG is the picture's view with its faces, what has its attention, any threat, and the robot's feeling.
func JPEG(p circuit.Picture) ([]byte, error) {
	view, err := matOf(p.View, gocv.MatTypeCV8UC3)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	if err := draw(&view, p); err != nil {
		return nil, err
	}
	return encode(view, gocv.JPEGFileExt, gocv.IMWriteJpegQuality, quality)
}

// EdgesPNG is the picture's edges and motion, white on black.
func EdgesPNG(p circuit.Picture) ([]byte, error) {
	edges, err := matOf(p.Edges, gocv.MatTypeCV8UC1)
	if err != nil {
		return nil, err
	}
	defer edges.Close()
	return encode(edges, gocv.PNGFileExt, gocv.IMWritePngCompression, 1)
}

// matOf copies a bitmap, which other readers share.
func matOf(b circuit.Bitmap, kind gocv.MatType) (gocv.Mat, error) {
	mat := gocv.NewMatWithSize(b.Size.Y, b.Size.X, kind)
	pixels, err := mat.DataPtrUint8()
	if err != nil || len(pixels) != len(b.Pixels) {
		return gocv.Mat{}, errors.Join(fmt.Errorf("a bitmap of size %v cannot have %d bytes", b.Size, len(b.Pixels)), mat.Close())
	}
	copy(pixels, b.Pixels)
	return mat, nil
}

func encode(mat gocv.Mat, format gocv.FileExt, options ...int) ([]byte, error) {
	buffer, err := gocv.IMEncodeWithParams(format, mat, options)
	if err != nil {
		return nil, err
	}
	defer buffer.Close()
	return bytes.Clone(buffer.GetBytes()), nil
}

func draw(view *gocv.Mat, p circuit.Picture) error {
	pen := pen{view: view, size: p.View.Size}
	teal, amber, red := color.RGBA{R: 14, G: 140, B: 134}, color.RGBA{R: 176, G: 112}, color.RGBA{R: 222, G: 56, B: 66}
	slate := color.RGBA{R: 30, G: 38, B: 52}
	salient := p.Salient
	for _, face := range p.Faces {
		ink := slate
		if face.ID == p.Attended {
			ink = teal
		}
		pen.box(face.Box, ink, fmt.Sprintf("%s %.0f%%", face.Emotion, 100*face.Confidence))
		if face.Box == salient {
			salient = region.Box{}
		}
	}
	if p.Threat == nil || p.Threat.Overlap(salient) < 0.5 {
		pen.box(salient, amber, "attention")
	}
	if p.Threat != nil {
		pen.box(*p.Threat, red, "threat")
	}
	pen.label(image.Pt(padding, pen.size.Y-labelHeight-padding), slate, fmt.Sprintf("%s  fear %.2f", p.Emotion, p.Fear))
	return pen.err
}

// pen draws on a view and collects the errors.
type pen struct {
	view *gocv.Mat
	size image.Point
	err  error
}

func (p *pen) box(box region.Box, ink color.RGBA, text string) {
	if pixels := box.Pixels(p.size); !box.Empty() && !pixels.Empty() {
		p.err = errors.Join(p.err, gocv.RectangleWithParams(p.view, pixels, ink, 2, gocv.Line8, 0))
		p.label(pixels.Min.Sub(image.Pt(1, labelHeight)), ink, text)
	}
}

// label writes white text on a tag whose top left is at a corner, or as near as fits in the view.
func (p *pen) label(corner image.Point, ink color.RGBA, text string) {
	size := image.Pt(gocv.GetTextSize(text, font, fontScale, 1).X+2*padding, labelHeight)
	corner = image.Pt(max(min(corner.X, p.size.X-size.X), 0), max(corner.Y, 0))
	p.err = errors.Join(p.err,
		gocv.RectangleWithParams(p.view, image.Rectangle{corner, corner.Add(size)}, ink, -1, gocv.Line8, 0),
		gocv.PutTextWithParams(p.view, text, corner.Add(image.Pt(padding, labelHeight-padding-1)), font, fontScale,
			color.RGBA{R: 255, G: 255, B: 255}, 1, gocv.LineAA, false))
}
