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

// Subject writes to dst what Teach would bind now, and reports whether that is a face.
func (c *Circuit) Subject(dst *gocv.Mat) (isFace bool, err error) {
	c.slow.working.Lock()
	defer c.slow.working.Unlock()
	return c.slow.subject(dst, c.clock.now)
}

func (s *slowRoute) teach(category emotion.Category, now time.Duration) error {
	s.working.Lock()
	defer s.working.Unlock()
	isFace, err := s.subject(&s.crop, now)
	if err != nil {
		return err
	}
	defer s.lessons.Add(1)
	if isFace {
		return s.appraiser.Teach(s.crop, category)
	}
	return s.appraiser.TeachThing(s.crop, category)
}

// subject crops a salient thing, else the attended face, else the whole of the first camera's frame.
func (s *slowRoute) subject(dst *gocv.Mat, now time.Duration) (isFace bool, err error) {
	found := s.findings(now)
	var open []*watcher
	for camera, w := range s.watchers {
		if found.cameras[camera].scene > 0 {
			open = append(open, w)
		}
	}
	if len(open) == 0 {
		return false, ErrBlind
	}
	thing := slices.IndexFunc(open, (*watcher).attendsToThing)
	if thing >= 0 || found.attended == nil {
		return false, open[max(thing, 0)].view.thing.CopyTo(dst)
	}
	w := s.watchers[found.camera]
	attended := slices.IndexFunc(w.people, func(p person) bool { return p.id == found.attended.ID })
	return true, faces.Crop(dst, w.view.grey, w.people[attended].Face)
}
