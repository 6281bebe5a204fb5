package tutor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/recording"
	"github.com/limbic/limbic/perception/faces"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// A photo is a face crop already if its longer side is at most cropSide, or the face covers cropShare of it.
const cropSide, cropShare = 64, 0.5

// verdict is one line of Classify.
type verdict struct {
	Name       string           `json:"name"`
	Fast       emotion.Category `json:"fast"`
	Slow       emotion.Category `json:"slow"`
	Fused      emotion.Category `json:"fused"`
	Confidence float32          `json:"confidence"`
	Face       bool             `json:"face"` // false if none was found, so that the whole photo was read
}

// Classify writes a JSON line for each image in a folder.
func (t *Tutor) Classify(ctx context.Context, folder string) error {
	a, err := t.appraiser()
	if err != nil {
		return err
	}
	defer a.Close()
	lines := json.NewEncoder(t.Stdout)
	lines.SetEscapeHTML(false)
	skipped, err := t.eachPhoto(ctx, folder, func(name string, e appraisal.Example) error {
		r, err := a.Appraise(e)
		if err != nil {
			return err
		}
		t.hideProgress()
		return lines.Encode(verdict{name, r.Fast.Best(), r.Slow.Best(), r.Fused.Best(), slices.Max(r.Fused[:]), !e.IsThing()})
	})
	if err == nil && skipped > 0 {
		err = fmt.Errorf("%d of the images could not be read", skipped)
	}
	return err
}

// eachPhoto visits the images of a folder, and warns of those that cannot be read.
func (t *Tutor) eachPhoto(ctx context.Context, folder string, visit func(name string, e appraisal.Example) error) (skipped int, err error) {
	if _, err := os.Stat(folder); err != nil {
		return 0, err
	}
	if isBag(folder) {
		return 0, fmt.Errorf("%s is a bag, not a folder of images", folder)
	}
	input, err := recording.Open(folder, recording.Options{Warn: t.warn})
	if err != nil {
		return 0, err
	}
	defer input.Close()
	tracker, err := faces.New(t.Params.FaceDetector, t.Params.YuNetModel)
	if err != nil {
		return 0, err
	}
	c := cropper{tracker, retina.New(), gocv.NewMat(), gocv.NewMat()}
	defer c.close()
	defer t.hideProgress()

	done := 0
	for photo := range input.Events {
		var e appraisal.Example
		if err = photo.Err; err == nil {
			e, err = c.example(photo.Frame)
		}
		if err != nil {
			t.warn(fmt.Sprintf("%s: skipped %s: %v", folder, photo.Source, err))
			skipped++
		} else if err = cmp.Or(ctx.Err(), visit(photo.Source, e)); err != nil {
			return skipped, err
		}
		done++
		t.progress(folder, done, cmp.Or(input.Frames, -1))
	}
	return skipped, nil
}

// cropper finds the subject of a photo.
type cropper struct {
	tracker    *faces.Tracker
	retina     *retina.Retina
	grey, crop gocv.Mat
}

func (c *cropper) close() {
	c.tracker.Close()
	c.retina.Close()
	_ = errors.Join(c.grey.Close(), c.crop.Close())
}

// example is the photo's largest face or, if it has none, all of it in colour.
func (c *cropper) example(photo frame.Frame) (appraisal.Example, error) {
	if err := c.retina.Detail(&c.grey, photo); err != nil {
		return appraisal.Example{}, err
	}
	if max(photo.Pixels.Cols(), photo.Pixels.Rows()) <= cropSide {
		return appraisal.NewExample(c.grey)
	}
	c.tracker.Reset()
	found, err := c.tracker.Track(c.grey, 0, region.Box{})
	if err != nil {
		return appraisal.Example{}, err
	}
	if len(found) == 0 {
		err = photo.ToBGR(&c.crop)
	} else if face := slices.MaxFunc(found, byArea); face.Box.Area() < cropShare {
		err = faces.Crop(&c.crop, c.grey, face)
	} else {
		err = c.grey.CopyTo(&c.crop)
	}
	if err != nil {
		return appraisal.Example{}, err
	}
	return appraisal.NewExample(c.crop)
}

func byArea(a, b faces.Face) int { return cmp.Compare(a.Box.Area(), b.Box.Area()) }
