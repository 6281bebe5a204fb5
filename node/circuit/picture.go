package circuit

import (
	"errors"
	"image"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/conditioning"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// pictureSide is the longer side of a Picture's View.
const pictureSide = 640

// Picture shows the circuit at work on one frame. It shares nothing with the circuit.
type Picture struct {
	Response
	View    Bitmap // BGR
	Edges   Bitmap // grey: 255 on an edge, and dimmer where something moves
	Salient region.Box
	Maps    [4]conditioning.Activity
	Stimuli int // how many there have been
}

// Bitmap is an image of 8-bit channels in unpadded rows.
type Bitmap struct {
	Size   image.Point
	Pixels []byte
}

func bitmapOf(m gocv.Mat) Bitmap { return Bitmap{frame.Size(m), m.ToBytes()} }

// Picture pictures the frame that the circuit has just answered with r.
func (c *Circuit) Picture(f frame.Frame, r Response) (Picture, error) {
	e, scaled, view, edges := c.eyes[r.Camera], gocv.NewMat(), gocv.NewMat(), gocv.NewMat()
	defer scaled.Close()
	defer view.Close()
	defer edges.Close()
	if err := errors.Join(
		gocv.Resize(f.Pixels, &scaled, retina.Fit(e.size, pictureSide), 0, 0, gocv.InterpolationLinear),
		frame.Frame{Pixels: scaled, RGB: f.RGB}.ToBGR(&view),
		retina.Edges(&edges, e.sight.Grey),
		gocv.Add(edges, e.sight.Motion, &edges),
	); err != nil {
		return Picture{}, err
	}
	return Picture{
		Response: r, View: bitmapOf(view), Edges: bitmapOf(edges),
		Salient: e.assessment.Salient, Maps: c.threat.Maps(), Stimuli: c.stimuli,
	}, nil
}
