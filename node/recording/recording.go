// Package recording plays a bag, a video, a photo or a folder of images as one
// series of events: what a live node would have received.
package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/bag"
	"github.com/limbic/limbic/perception/frame"
)

// DefaultRate is the frames a second of a recording that states none.
const DefaultRate = 30

// The bounds of Options.Rate.
const (
	minRate = 0.01
	maxRate = 1000.0
)

// Kind says which of an Event's fields count.
type Kind int

// The kinds of Event.
const (
	Frame Kind = iota
	Stimulus
	Teach
)

// Event is one thing that happened in a recording. It is valid until the next.
type Event struct {
	Kind   Kind
	Time   time.Duration // a bag's record time, else the time since the start
	Source string        // the topic, or the file's name
	Err    error         // why it could not be read; the fields below then mean nothing

	Camera int    // an index into Recording.Cameras
	Name   string // of the image file, if the frame is one
	Header msgs.Header
	Frame  frame.Frame

	Intensity float32 // of a Stimulus
	Category  string  // of a Teach, as it was written
}

// Options says how to read a recording. The zero value will do.
type Options struct {
	Topics []string     // a bag's cameras; without any it must have just one
	Usual  []string     // settle the choice among several cameras, if the bag has them all
	Rate   float64      // frames a second of a folder of images
	Warn   func(string) // hears of what is missing or damaged
}

// Recording is an open input.
type Recording struct {
	Cameras []string // their topics, or the input's name
	Frames  int      // how many to expect; 0 if that is unknown
	Still   bool     // a single photo
	Files   []string // all that is read
	Events  iter.Seq[Event]
	Close   func()
}

// Open tells from its content what path is, and opens it.
func Open(path string, options Options) (*Recording, error) {
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	options.Rate = cmp.Or(options.Rate, DefaultRate)
	if !(options.Rate >= minRate && options.Rate <= maxRate) {
		return nil, fmt.Errorf("the frame rate runs from %g to %g, not %g", minRate, maxRate, options.Rate)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a file nor a folder", path)
	}
	switch b, err := bag.Open(path, options.Warn); {
	case err == nil:
		return openBag(path, b, options)
	case !errors.Is(err, bag.ErrNotBag):
		return nil, err
	case len(options.Topics) > 0:
		return nil, fmt.Errorf("%s is not a bag, so it has no topic %s", path, options.Topics[0])
	case info.IsDir():
		return openFolder(path, options)
	case isPhoto(path):
		return openImages(path, []string{path}, options), nil
	}
	return openVideo(path, options)
}

func isPhoto(path string) bool {
	if strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".mjp") { // Motion JPEG begins as a photo does
		return false
	}
	const magicSize = 512 // with room for the comments in a PNM header
	head, _ := readUpTo(path, magicSize)
	return frame.IsImageFile(head)
}

func readUpTo(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// shot is a frame from outside ROS, stamped with its own time.
func shot(path string, at time.Duration, f frame.Frame, err error) Event {
	return Event{Time: at, Source: filepath.Base(path), Err: err, Header: msgs.Header{Stamp: msgs.NewTime(at)}, Frame: f}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
