package appraisal

import (
	"errors"
	"fmt"
	"image"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/cortex"
	"github.com/limbic/limbic/perception/frame"
)

// Example is a labelled picture, [cortex.Side] pixels square.
type Example struct {
	// Pixels are grey for a face, and BGR for a thing or a photo in which no face was found.
	Pixels []byte
	Votes  emotion.Belief
}

// NewExample scales a face's grey crop, or a thing's BGR picture, to an Example that has no votes yet.
func NewExample(picture gocv.Mat) (Example, error) {
	scaled := gocv.NewMat()
	defer scaled.Close()
	err := gocv.Resize(picture, &scaled, image.Pt(cortex.Side, cortex.Side), 0, 0, gocv.InterpolationArea)
	return Example{Pixels: scaled.ToBytes()}, err
}

// Census counts the examples of each category.
func Census(examples []Example) (counts [emotion.Count]int) {
	for _, e := range examples {
		counts[e.Votes.Best()]++
	}
	return counts
}

// IsThing reports whether the example is anything but a face.
func (e Example) IsThing() bool { return len(e.Pixels) > cortex.Side*cortex.Side }

// open calls use with the example as it is, and in grey.
func (e Example) open(use func(picture, grey gocv.Mat) error) error {
	kind, channels := gocv.MatTypeCV8UC1, 1
	if e.IsThing() {
		kind, channels = gocv.MatTypeCV8UC3, 3
	}
	if len(e.Pixels) != channels*cortex.Side*cortex.Side {
		return fmt.Errorf("an example of %d bytes is not %dx%[2]d pixels", len(e.Pixels), cortex.Side)
	}
	picture, err := gocv.NewMatFromBytes(cortex.Side, cortex.Side, kind, e.Pixels)
	if err != nil {
		return err
	}
	grey := gocv.NewMat()
	if err = (frame.Frame{Pixels: picture}).ToGrey(&grey); err == nil {
		err = use(picture, grey)
	}
	return errors.Join(err, picture.Close(), grey.Close())
}

// Appraise reads an example as a face. If it may be a thing, lessons about things count too.
func (a *Appraiser) Appraise(e Example) (r Reading, err error) {
	err = e.open(func(picture, grey gocv.Mat) error {
		if r, err = a.Read(grey); err != nil || !e.IsThing() {
			return err
		}
		thing, err := a.Recognise(picture)
		r.Fused, r.Taught = r.Fused.Towards(thing.Belief, thing.Taught), max(r.Taught, thing.Taught)
		return err
	})
	return r, err
}

func (s *senses) study(e Example) (looks []look, err error) {
	err = e.open(func(picture, _ gocv.Mat) error {
		if e.IsThing() {
			looks, err = s.studyThing(picture)
		} else {
			looks, err = s.studyFace(picture)
		}
		return err
	})
	return looks, err
}
