package appraisal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/sketch"
)

const (
	// MaxLessons is the number of views that are remembered.
	MaxLessons = 512

	// A lesson replaces those that it matches as well as repetition. One that is taught on the job
	// also corrects those of another category that are so alike as to be the same face or thing.
	repetition, sameFace, sameThing = 0.99, 0.94, 0.88

	// Stored lessons are this version, a 16-bit count and then the lessons themselves.
	lessonsVersion = 1
	headerBytes    = 3
)

// lesson is a look, rounded to a byte for each value, and what it should evoke. Its fields
// are the stored format: a change to them, or to what a sketch means, needs a new version.
type lesson struct {
	Category   emotion.Category
	Edges      [sketch.EdgeCount]uint8
	Expression [emotion.Count]uint8
	Colours    [sketch.ColourCount]uint8
}

func newLesson(l look, category emotion.Category) lesson {
	rounded := lesson{Category: category}
	rounded.pairUp(&l, func(stored *uint8, value *float32) { *stored = uint8(*value*math.MaxUint8 + 0.5) })
	return rounded
}

func (l *lesson) cue(typical *sketch.Edges) cue {
	var restored look
	l.pairUp(&restored, func(stored *uint8, value *float32) { *value = float32(*stored) / math.MaxUint8 })
	return restored.cue(typical)
}

func (l *lesson) pairUp(with *look, visit func(stored *uint8, value *float32)) {
	values := [][]float32{with.Edges[:], with.Expression[:], with.Colours[:]}
	for part, stored := range [][]uint8{l.Edges[:], l.Expression[:], l.Colours[:]} {
		for i := range stored {
			visit(&stored[i], &values[part][i])
		}
	}
}

// lessons run from the oldest to the newest.
type lessons []lesson

func (ls lessons) withAll(looks []look, category emotion.Category, correction float32, typical *sketch.Edges) lessons {
	for _, l := range looks {
		ls = ls.with(newLesson(l, category), correction, typical)
	}
	return ls
}

// with adds a lesson. When there is no room it takes the place of the most
// similar one, or of the oldest if it resembles none.
func (ls lessons) with(added lesson, correction float32, typical *sketch.Edges) lessons {
	var kept lessons
	cue, evicted, closest := added.cue(typical), 0, float32(thingResemblance)
	for _, old := range ls {
		oldCue := old.cue(typical)
		match := dot(cue[:], oldCue[:])
		if match > repetition || match > correction && old.Category != added.Category {
			continue
		}
		if match > closest {
			evicted, closest = len(kept), match
		}
		kept = append(kept, old)
	}
	if len(kept) == MaxLessons {
		kept = slices.Delete(kept, evicted, evicted+1)
	}
	return append(kept, added)
}

func (ls lessons) recruit(typical *sketch.Edges) *association.Recruits {
	imprints := make([]association.Imprint, len(ls))
	for i, l := range ls {
		cue := l.cue(typical)
		imprints[i] = association.Imprint{Cue: cue[:], Response: l.Category, Threshold: faceResemblance}
		if l.Expression == [emotion.Count]uint8{} {
			imprints[i].Threshold = thingResemblance
		}
	}
	return association.Recruit(imprints)
}

func (ls lessons) MarshalBinary() ([]byte, error) {
	header := binary.LittleEndian.AppendUint16([]byte{lessonsVersion}, uint16(len(ls)))
	return binary.Append(header, binary.LittleEndian, ls)
}

func (ls *lessons) UnmarshalBinary(data []byte) error {
	if len(data) < headerBytes {
		return errors.New("the lessons' header is cut short")
	}
	if data[0] != lessonsVersion {
		return fmt.Errorf("the lessons have version %d, and this release reads version %d", data[0], lessonsVersion)
	}
	count, data := int(binary.LittleEndian.Uint16(data[1:])), data[headerBytes:]
	if count > MaxLessons || len(data) != count*binary.Size(lesson{}) {
		return fmt.Errorf("%d bytes do not hold %d lessons of at most %d", len(data), count, MaxLessons)
	}
	stored := make(lessons, count)
	if _, err := binary.Decode(data, binary.LittleEndian, stored); err != nil {
		return err
	}
	if slices.ContainsFunc(stored, func(l lesson) bool { return l.Category >= emotion.Count }) {
		return errors.New("a lesson has an unknown category")
	}
	*ls = stored
	return nil
}
