package appraisal

import (
	"math/rand/v2"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
)

// imaginedViews are averaged into a lesson, which makes it tolerant of framing.
const imaginedViews = 16

// Teach binds a face, with the expression that it has in this 48x48 grey crop, to a category.
func (a *Appraiser) Teach(crop gocv.Mat, category emotion.Category) error {
	looks, err := a.senses.studyFace(crop)
	if err == nil {
		a.remember(a.lessons.withAll(looks, category, sameFace, &a.model.TypicalFace))
	}
	return err
}

// TeachThing binds a grey or BGR picture of something that is no face to a category.
func (a *Appraiser) TeachThing(picture gocv.Mat, category emotion.Category) error {
	looks, err := a.senses.studyThing(picture)
	if err == nil {
		a.remember(a.lessons.withAll(looks, category, sameThing, &a.model.TypicalFace))
	}
	return err
}

// Forget drops everything that was taught.
func (a *Appraiser) Forget() { a.remember(nil) }

// Lessons counts the taught views of each category.
func (a *Appraiser) Lessons() (counts [emotion.Count]int) {
	for _, l := range a.lessons {
		counts[l.Category]++
	}
	return counts
}

// MarshalBinary writes what was taught. It holds no image, and suits any cortex and model.
func (a *Appraiser) MarshalBinary() ([]byte, error) { return a.lessons.MarshalBinary() }

// UnmarshalBinary replaces what was taught. On an error nothing changes.
func (a *Appraiser) UnmarshalBinary(data []byte) error {
	var stored lessons
	if err := stored.UnmarshalBinary(data); err != nil {
		return err
	}
	a.remember(stored)
	return nil
}

func (a *Appraiser) remember(ls lessons) {
	a.lessons, a.memories.taught = ls, ls.recruit(&a.model.TypicalFace)
	a.publish()
}

func (s *senses) studyFace(crop gocv.Mat) ([]look, error) {
	percept, err := s.cortex.Read(crop)
	if err != nil {
		return nil, err
	}
	l, err := s.imagine(crop)
	return []look{{Edges: l.Edges, Expression: percept.Belief}}, err
}

func (s *senses) studyThing(picture gocv.Mat) (looks []look, err error) {
	err = eachFraming(picture, func(part gocv.Mat) error {
		l, err := s.imagine(part)
		looks = append(looks, l)
		return err
	})
	return looks, err
}

// imagine returns a picture's colours, and its mean edges over several views.
func (s *senses) imagine(picture gocv.Mat) (look, error) {
	seen, err := s.sketcher.Sketch(picture)
	if err != nil {
		return look{}, err
	}
	mean, random := look{Colours: seen.Colours}, rand.New(rand.NewPCG(0, 0))
	for range imaginedViews {
		view, err := s.reframe(picture, false, random)
		if err != nil {
			return look{}, err
		}
		if seen, err = s.sketcher.Sketch(view); err != nil {
			return look{}, err
		}
		viewed := lookOfThing(&seen)
		accumulate(mean.Edges[:], viewed.Edges[:], 1.0/imaginedViews)
	}
	return mean, nil
}

func accumulate(total, values []float32, weight float32) {
	for i, value := range values {
		total[i] += weight * value
	}
}
