package recording

import (
	"fmt"
	"slices"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/perception/frame"
)

// camera decodes one image topic.
type camera struct {
	index   int
	message msgs.Message
	header  *msgs.Header // inside message
	decoder frame.Decoder
}

// newCamera returns nil for a topic that holds no images.
func newCamera(topic bag.Topic) *camera {
	switch raw, compressed := new(msgs.Image), new(msgs.CompressedImage); topic.Type {
	case raw.TypeName():
		return &camera{message: raw, header: &raw.Header}
	case compressed.TypeName():
		return &camera{message: compressed, header: &compressed.Header}
	}
	return nil
}

func (c *camera) read(record bag.Record, e *Event) {
	if e.Camera, e.Err = c.index, record.Unmarshal(c.message); e.Err == nil {
		e.Header = *c.header
		e.Frame, e.Err = c.decoder.Decode(c.message)
	}
}

func openBag(path string, b *bag.Bag, options Options) (*Recording, error) {
	chosen, err := chooseCameras(b, options.Topics)
	if err != nil && len(options.Topics) == 0 && len(options.Usual) > 0 {
		if usual, missing := chooseCameras(b, options.Usual); missing == nil {
			chosen, err = usual, nil
		}
	}
	if err != nil {
		b.Close()
		return nil, fmt.Errorf("%s %w", path, err)
	}
	r := &Recording{Files: b.Files()}
	cameras := map[string]*camera{}
	for i, topic := range chosen {
		cameras[topic.Name] = newCamera(topic)
		cameras[topic.Name].index = i
		r.Cameras, r.Frames = append(r.Cameras, topic.Name), r.Frames+topic.Count
	}
	var stimulus msgs.Float32
	var teach msgs.String
	stimuli := nodeInputs(b, "stimulus", &stimulus, r.Cameras[0], options.Warn)
	lessons := nodeInputs(b, "teach", &teach, r.Cameras[0], options.Warn)

	r.Events = func(yield func(Event) bool) {
		for record := range b.Records(slices.Concat(chosen, stimuli, lessons)...) {
			e := Event{Time: record.Time, Source: record.Topic}
			switch c := cameras[record.Topic]; {
			case c != nil:
				c.read(record, &e)
			case slices.ContainsFunc(stimuli, func(t bag.Topic) bool { return t.Name == record.Topic }):
				e.Kind, e.Err = Stimulus, record.Unmarshal(&stimulus)
				e.Intensity = stimulus.Data
			default:
				e.Kind, e.Err = Teach, record.Unmarshal(&teach)
				e.Category = teach.Data
			}
			if !yield(e) {
				return
			}
		}
	}
	r.Close = func() {
		for _, c := range cameras {
			c.decoder.Close()
		}
		b.Close()
	}
	return r, nil
}
