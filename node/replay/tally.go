package replay

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/recording"
)

// tally counts what a replay has met, for its summary.
type tally struct {
	frames, skipped, withFaces int
	stimuli, lessons, refused  int
	emotions                   [emotion.Count]int
	first, last                time.Duration
	peak                       circuit.Response // the first with the most fear
}

func (t *tally) add(e recording.Event, r circuit.Response, err error) {
	switch {
	case err != nil && e.Kind == recording.Frame:
		t.skipped++
	case err != nil:
		t.refused++
	case e.Kind == recording.Stimulus:
		t.stimuli++
	case e.Kind == recording.Teach:
		t.lessons++
	default:
		if t.frames == 0 {
			t.first = e.Time
		}
		t.frames, t.last = t.frames+1, max(t.last, e.Time)
		t.emotions[r.Emotion]++
		if len(r.Faces) > 0 {
			t.withFaces++
		}
		if r.Fear > t.peak.Fear {
			t.peak = r
		}
	}
}

func (t *tally) summarise(out io.Writer, cameras []string) {
	var shares []string
	for category, count := range t.emotions {
		if count > 0 {
			shares = append(shares, fmt.Sprintf("%s %.0f%%", emotion.Category(category), 100*float64(count)/float64(t.frames)))
		}
	}
	fmt.Fprintf(out, "frames:  %d played, %d skipped, over %.1f s of %s\n",
		t.frames, t.skipped, (t.last - t.first).Seconds(), strings.Join(cameras, ", "))
	fmt.Fprintf(out, "faces:   in %d of the frames\n", t.withFaces)
	fmt.Fprintf(out, "emotion: %s\n", strings.Join(shares, ", "))
	fmt.Fprintf(out, "fear:    at most %.2f, in frame %d\n", t.peak.Fear, t.peak.Frame)
	if t.stimuli+t.lessons+t.refused > 0 {
		fmt.Fprintf(out, "inputs:  %d stimulus and %d teach messages played, %d skipped\n", t.stimuli, t.lessons, t.refused)
	}
}
