package tutor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/recording"
)

type example struct {
	appraisal.Example
	duplicate bool // it also stands in another split of FER+
}

// load reads every input, whichever kind it is. The split applies to FER+.
func (t *Tutor) load(ctx context.Context, inputs []string, split string) (all []example, err error) {
	for _, input := range inputs {
		var examples []example
		switch info, statErr := os.Stat(input); {
		case statErr != nil:
			err = fmt.Errorf("%s: %w", input, errors.Unwrap(statErr))
		case dataset.IsFERPlus(input, split):
			examples, err = loadFERPlus(input, split)
		case isBag(input):
			examples, err = t.loadBag(ctx, input)
		case info.IsDir():
			examples, err = t.loadFolders(ctx, input)
		default:
			err = fmt.Errorf("%s is neither a bag nor a folder with a subfolder for each category", input)
		}
		if err != nil {
			return nil, err
		}
		if len(examples) == 0 {
			return nil, fmt.Errorf("%s holds no example that can be used", input)
		}
		all = append(all, examples...)
	}
	return all, nil
}

func loadFERPlus(folder, split string) (examples []example, err error) {
	faces, err := dataset.FERPlus(folder, split)
	for _, face := range faces {
		examples = append(examples, example{appraisal.Example{Pixels: face.Pixels, Votes: face.Votes}, face.Duplicate})
	}
	return examples, err
}

func (t *Tutor) loadFolders(ctx context.Context, root string) (examples []example, err error) {
	folders, err := dataset.Folders(root)
	faceless := 0
	for _, folder := range folders {
		if _, err := t.eachPhoto(ctx, folder.Path, func(_ string, e appraisal.Example) error {
			e.Votes = emotion.Certain(folder.Category)
			examples = append(examples, example{Example: e})
			if e.IsThing() {
				faceless++
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	if faceless > 0 {
		t.warn(fmt.Sprintf("%s: no face was found in %d of %d images, which are taken whole", root, faceless, len(examples)))
	}
	return examples, err
}

// isBag is also true of a damaged bag, so that opening it says what is wrong.
func isBag(path string) bool {
	b, err := bag.Open(path, func(string) {})
	if err == nil {
		b.Close()
	}
	return !errors.Is(err, bag.ErrNotBag)
}

// loadBag plays a bag through the circuit, and takes what each teach message would have bound.
func (t *Tutor) loadBag(ctx context.Context, path string) (examples []example, err error) {
	input, err := recording.Open(path, recording.Options{Topics: t.Topics, Warn: t.warn})
	if err != nil {
		return nil, err
	}
	defer input.Close()
	settings := t.Params
	settings.ImageTopics = input.Cameras
	c, err := circuit.New(settings)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	defer t.hideProgress()

	frames, skipped, firstErr := 0, 0, error(nil)
	for e := range input.Events {
		switch err = e.Err; {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil && e.Kind == recording.Frame:
			_, err = c.Step(e.Camera, e.Frame, circuit.Moment{Arrival: e.Time, Stamp: e.Header.Stamp.Duration()})
			frames++
			t.progress(path, frames, cmp.Or(input.Frames, -1))
		case err == nil && e.Kind == recording.Teach:
			examples, err = appendSubject(examples, c, e.Category)
		}
		if err != nil {
			skipped, firstErr = skipped+1, cmp.Or(firstErr, err)
		}
	}
	if skipped > 0 {
		t.warn(fmt.Sprintf("%s: skipped %d messages; the first: %v", path, skipped, firstErr))
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s holds no message on /limbic/teach that names a category after a frame", path)
	}
	return examples, nil
}

func appendSubject(examples []example, c *circuit.Circuit, name string) ([]example, error) {
	category, err := emotion.Parse(name)
	if err != nil {
		return examples, err
	}
	crop := gocv.NewMat()
	defer crop.Close()
	if _, err := c.Subject(&crop); err != nil {
		return examples, err
	}
	e, err := appraisal.NewExample(crop)
	if err != nil {
		return examples, err
	}
	e.Votes = emotion.Certain(category)
	return append(examples, example{Example: e}), nil
}
