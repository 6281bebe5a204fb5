// Package attention picks out the things in a camera's view and describes how they look.
//
// A thing is something that has arrived in front of the room, a face, or a patch that matches a
// look that is being searched for. The room is learned as the camera runs, and anew when it turns.
package attention

import (
	"image"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/look"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// The most things of each kind in one frame.
const mostArrivals, mostFaces = 4, 5

const (
	// turnTail is how long after the last sign of a turn an arrival is taken for furniture swinging into view.
	turnTail = 250 * time.Millisecond
	// homeTime is how long a room is kept after the camera has turned away from it.
	homeTime = 30 * time.Second
)

// Thing is something in view.
type Thing struct {
	Look look.Look
	Box  region.Box
	// New is true of what came or moved while the camera watched, and false of the furniture.
	New bool
	// Sought is true of what did not catch the eye, but was found by searching for its look.
	Sought bool
}

// Attention watches one camera. It is for one goroutine.
type Attention struct {
	view   view
	room   room
	scene  comparison // of the two
	search search

	steadyFrom time.Duration
	home       room // the one that the camera has turned away from
	homeUntil  time.Duration

	size      image.Point // of the room; zero before the first frame
	last      time.Duration
	things    []Thing
	arrivals  int           // how many of things, from the first, have arrived
	lastEmpty time.Duration // when none had
}

// New makes an Attention that knows no room. Close it after use.
func New() *Attention { return &Attention{view: view{shrunk: gocv.NewMat()}} }

// Close frees its picture.
func (a *Attention) Close() { _ = a.view.shrunk.Close() }

// Reset forgets the room.
func (a *Attention) Reset() {
	a.size, a.search, a.arrivals, a.homeUntil = image.Point{}, search{}, 0, 0
}

// See returns the things in a sight: arrivals by falling size, then the faces, then what a search for
// the wanted looks has found. The list is valid until the next call.
func (a *Attention) See(sight *retina.Sight, faces []region.Box, wanted []look.Look, now time.Duration) []Thing {
	v, dt := &a.view, now-a.last
	if v.take(sight) != nil {
		return nil // only a sight that no retina has made can fail, and it shows nothing
	}
	if v.size != a.size {
		a.Reset()
		a.room.adopt(v)
		a.size, dt = v.size, 0
	}
	a.last = now
	a.keepRoom(now, dt)

	scene := &a.scene
	if scene.count == 0 {
		a.lastEmpty = now
	}
	a.things, a.arrivals = a.things[:0], scene.count
	for i := range scene.count {
		thing := v.thing(&scene.arrivals[i].cells)
		thing.New = true
		a.things = append(a.things, thing)
	}
	for _, face := range faces[:min(len(faces), mostFaces)] {
		if cells := oval(face.Pixels(v.size)); cells.area() >= leastArea {
			a.things = append(a.things, Thing{Look: v.describe(&cells), Box: face, New: scene.alive(cells)})
		}
	}
	a.things = a.search.run(a.things, v, wanted, now, dt)
	a.room.settle(v, scene, dt)
	return a.things
}

// keepRoom compares the view with the room. If the camera has turned it starts a new room, and if it
// has turned back, as a startled head does, it takes up the old one again.
func (a *Attention) keepRoom(now, dt time.Duration) {
	v := &a.view
	if now < a.homeUntil && a.room.dueToSettle(dt) {
		if a.home.compare(&a.scene, v, a.home.differences(v)); a.scene.fits(v) {
			a.room, a.home, a.homeUntil = a.home, a.room, 0
			return
		}
	}
	if a.room.compare(&a.scene, v, a.room.changes(v)); a.scene.turned {
		a.steadyFrom = now + turnTail
	} else if now >= a.steadyFrom || a.scene.count == 0 {
		return
	}
	if now-a.lastEmpty > turnTail { // or else they may be the first signs of this turn
		for i := range a.arrivals {
			a.search.follow(&a.things[i], now)
		}
	}
	if a.room.watched > settleTime && (now >= a.homeUntil || a.room.watched > a.home.watched) {
		a.room, a.home, a.homeUntil = a.home, a.room, now+homeTime
		a.room.noise = a.home.noise
	}
	a.room.adopt(v)
	a.scene = comparison{}
}

func (v *view) thing(cells *mask) Thing {
	return Thing{Look: v.describe(cells), Box: region.Of(cells.bounds(), v.size)}
}
