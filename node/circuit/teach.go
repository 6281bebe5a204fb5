package circuit

import (
	"errors"
	"slices"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/faces"
)

// ErrBlind is the answer to teaching while no camera is delivering.
var ErrBlind = errors.New("nothing is in view: no camera is delivering frames")

// Subject is the kind of thing that a lesson is about.
type Subject string

// The subjects, in the order in which they are looked for.
const (
	SalientThing Subject = "the salient thing"
	AttendedFace Subject = "the attended face"
	WholeView    Subject = "the whole view"
)

// Subject writes to dst what Teach would bind now.
func (c *Circuit) Subject(dst *gocv.Mat) (Subject, error) {
	c.slow.working.Lock()
	defer c.slow.working.Unlock()
	return c.slow.subject(dst, c.clock.now)
}

func (s *slowRoute) teach(category emotion.Category, now time.Duration) (Subject, error) {
	s.working.Lock()
	defer s.working.Unlock()
	subject, err := s.subject(&s.crop, now)
	if err != nil {
		return "", err
	}
	defer s.lessons.Add(1)
	if subject == AttendedFace {
		return subject, s.appraiser.Teach(s.crop, category)
	}
	return subject, s.appraiser.TeachThing(s.crop, category)
}

func (s *slowRoute) subject(dst *gocv.Mat, now time.Duration) (Subject, error) {
	found := s.findings(now)
	var open []*watcher
	for camera, w := range s.watchers {
		if found.cameras[camera].scene > 0 {
			open = append(open, w)
		}
	}
	switch thing := slices.IndexFunc(open, (*watcher).attendsToThing); {
	case len(open) == 0:
		return "", ErrBlind
	case thing >= 0:
		return SalientThing, open[thing].view.thing.CopyTo(dst)
	case found.attended == nil:
		return WholeView, open[0].view.thing.CopyTo(dst)
	}
	w := s.watchers[found.camera]
	attended := slices.IndexFunc(w.people, func(p person) bool { return p.id == found.attended.ID })
	return AttendedFace, faces.Crop(dst, w.view.grey, w.people[attended].Face)
}
