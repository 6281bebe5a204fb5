package circuit

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/faces"
)

// slowRoute finds and reads faces. It shares only the offered views and its findings with the fast route.
type slowRoute struct {
	offering  sync.Mutex // held only to swap a pointer
	offers    []offer
	latest    atomic.Pointer[findings]
	rehearses atomic.Bool
	lessons   atomic.Uint64 // counts the changes to what was taught

	working   sync.Mutex // guards the rest, and the appraiser's slow side
	appraiser *appraisal.Appraiser
	watchers  []*watcher
	crop      gocv.Mat
	named     int // how many faces have had an id
}

type offer struct {
	view  *view
	fresh bool
}

// watcher is one camera's share of the slow route.
type watcher struct {
	tracker *faces.Tracker
	view    *view
	people  []person
	seen    sighting
}

// person is a tracked face and its steadied reading.
type person struct {
	faces.Face
	id    string
	label acc.Label
}

func newSlowRoute(p params.Params, appraiser *appraisal.Appraiser) (*slowRoute, error) {
	s := &slowRoute{appraiser: appraiser, crop: gocv.NewMat()}
	for range p.ImageTopics {
		tracker, err := faces.New(p.FaceDetector, p.YuNetModel)
		if err != nil {
			s.close()
			return nil, err
		}
		s.watchers = append(s.watchers, &watcher{tracker: tracker, view: newView()})
		s.offers = append(s.offers, offer{view: newView()})
	}
	s.rehearses.Store(p.AmygdalaLearning)
	s.latest.Store(&findings{cameras: make([]sighting, len(s.watchers))})
	return s, nil
}

func (s *slowRoute) close() {
	for camera, w := range s.watchers {
		w.tracker.Close()
		w.view.close()
		s.offers[camera].view.close()
	}
	_ = s.crop.Close()
}

// offer takes a filled view and gives back a spare one.
func (s *slowRoute) offer(camera int, filled *view) *view {
	s.offering.Lock()
	defer s.offering.Unlock()
	spare := s.offers[camera].view
	s.offers[camera] = offer{filled, true}
	return spare
}

// accept takes the view on offer, if there is a new one.
func (s *slowRoute) accept(camera int) bool {
	s.offering.Lock()
	defer s.offering.Unlock()
	o, w := &s.offers[camera], s.watchers[camera]
	if !o.fresh {
		return false
	}
	w.view, o.view, o.fresh = o.view, w.view, false
	return true
}

func (s *slowRoute) reflect() error {
	s.working.Lock()
	defer s.working.Unlock()
	var failures error
	for camera, w := range s.watchers {
		if !s.accept(camera) {
			continue
		}
		failures = errors.Join(failures, s.watch(w))
		s.latest.Store(s.findings(w.seen.at).with(camera, w.seen))
		if s.rehearses.Load() {
			s.appraiser.Rehearse()
		}
	}
	return failures
}

// watch tracks and reads the faces in a watcher's view, and asks whether the salient thing was taught.
func (s *slowRoute) watch(w *watcher) error {
	v, dt := w.view, w.view.at-w.seen.at
	if v.scene != w.seen.scene {
		w.tracker.Reset()
		w.people = nil
	}
	known := w.people
	w.people, w.seen = nil, sighting{at: v.at, scene: v.scene}
	tracked, err := w.tracker.Track(v.grey, v.at, v.threat)
	if err != nil {
		return err
	}
	for _, face := range tracked {
		p := person{Face: face}
		if i := slices.IndexFunc(known, func(k person) bool { return k.Track == face.Track }); i >= 0 {
			p.id, p.label = known[i].id, known[i].label
		}
		if err := s.read(&p, v.grey, dt); err != nil {
			return err
		}
		w.people, w.seen.faces = append(w.people, p), append(w.seen.faces, p.report())
	}
	if w.attendsToThing() || len(w.people) == 0 {
		w.seen.thing, err = s.appraiser.Recognise(v.thing)
	}
	return err
}

// read updates a person's label, or gives a new one an id. A hidden face keeps its last reading.
func (s *slowRoute) read(p *person, grey gocv.Mat, dt time.Duration) error {
	if p.Coasting && p.id != "" {
		return nil
	}
	if err := faces.Crop(&s.crop, grey, p.Face); err != nil {
		return err
	}
	reading, err := s.appraiser.Read(s.crop)
	if err != nil {
		return err
	}
	if p.id == "" {
		p.id, p.label = fmt.Sprintf("f%05d", s.named), acc.NewLabel(reading.Fused)
		s.named++
	}
	p.label.Update(reading.Fused, dt)
	return nil
}

// attendsToThing reports whether something is salient that is not a face or the body around one.
func (w *watcher) attendsToThing() bool {
	salient := w.view.salient
	return !salient.Empty() && !slices.ContainsFunc(w.people, func(p person) bool {
		return salient.Intersect(p.Box).Area() > min(salient.Area(), p.Box.Area())/2
	})
}

func (p *person) report() Face {
	face := Face{
		ID: p.id, Box: p.Box, Emotion: p.label.Category, Confidence: p.label.Confidence(), Detection: p.Confidence,
		label: p.label, hidden: p.Coasting,
	}
	face.Valence, face.Arousal = p.label.Belief.Affect()
	return face
}
