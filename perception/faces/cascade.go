package faces

import (
	"fmt"
	"image/color"
	"math"

	"gocv.io/x/gocv"
)

const (
	smallestPixels = 24  // a smaller face shows no expression
	scanRatio      = 1.2 // between the sizes that a scan tries
	scanReach      = 0.7 // in sides: how far a face may stick out of the area searched

	framing = 0.95 // FER2013's square against the mean window that passes, measured on pasted faces

	pollRatio  = 1.1
	pollRange  = 1.3  // a face may be this much larger or smaller than expected
	pollMargin = 1.55 // the side of a poll's picture, in faces

	// A poll shows the face at this many times the cascade's window. OpenCV slides the window by two
	// pixels, but by one once it has halved the picture, so a dense poll has four times the votes.
	sparse, dense = 1.3, 2.65
)

// cascade is one of the Viola-Jones classifiers that come with OpenCV.
type cascade struct {
	classifier gocv.CascadeClassifier
	window     int // the side of the square that it judges
}

func loadCascade(name string, window int) (*cascade, error) {
	path, err := openCVData("haarcascades/haarcascade_frontalface_" + name + ".xml")
	if err != nil {
		return nil, err
	}
	c := &cascade{gocv.NewCascadeClassifier(), window}
	if !c.classifier.Load(path) {
		c.close()
		return nil, fmt.Errorf("%s is not a cascade that OpenCV can load", path)
	}
	return c, nil
}

// propose gives every window of a sparse grid that passes. Known faces are painted out first: their
// windows would run through every stage, and flat ones run through none.
func (c *cascade) propose(p *pyramid, s search, known []pose) (proposals []pose) {
	const midGrey, filled = 128, -1
	smallest := max(s.smallest*float64(max(p.size.X, p.size.Y)), smallestPixels)
	smallest *= math.Pow(scanRatio, float64(s.round%3)/3)
	for side := smallest; side <= float64(min(p.size.X, p.size.Y))*pollRatio; side *= scanRatio {
		step := side / float64(c.window)
		overhang := int(step * float64(2+s.round/2%2)) // a face may touch the frame's edge
		area := s.area.Inset(-int(side * scanReach)).Intersect(p.bounds()).Inset(-overhang)
		v := viewOf(area, step, s.tilt)
		picture := p.renderBright(v)
		for _, face := range known {
			p.note(gocv.Circle(&picture, v.place(face), int(face.side/2/step), color.RGBA{B: midGrey}, filled))
		}
		proposals = append(proposals, c.detect(picture, v, c.window, c.window)...)
	}
	return proposals
}

// poll gives the windows around a pose that pass.
func (c *cascade) poll(p *pyramid, near pose, density float64) []pose {
	pixels := density * float64(c.window)
	v := view{near.scaled(1 / framing), pixels, square(int(pixels * pollMargin))}
	return c.detect(p.renderBright(v), v, int(pixels/pollRange), int(pixels*pollRange))
}

// detect gives the windows of a view's picture, from smallest to largest pixels wide, that pass.
func (c *cascade) detect(picture gocv.Mat, v view, smallest, largest int) (hits []pose) {
	const ungrouped, noFlags = 0, 0
	for _, hit := range c.classifier.DetectMultiScaleWithParams(picture, pollRatio, ungrouped, noFlags, square(smallest), square(largest)) {
		centre := hit.Min.Add(hit.Max)
		hits = append(hits, v.locate(float64(centre.X)/2, float64(centre.Y)/2, framing*float64(hit.Dx())))
	}
	return hits
}

func (c *cascade) close() { _ = c.classifier.Close() }
