// Package attention picks out the things in a camera's view and describes how they look.
//
// A thing is something that has arrived in front of the room, a face, or a patch that matches a
// look that is being searched for. The room is learned as the camera runs, and anew when it turns.
package attention

import (
	"image"
	"slices"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/look"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// The most things of each kind in one frame.
const mostArrivals, mostFaces = 4, 5

const (
	// turnTail is how long after the last sign of a turn an arrival may be furniture swinging into view.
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
	trial      room // a copy of that, which may be spoiled by relighting it to another view
	homeUntil  time.Duration

	size     image.Point // of the room; zero before the first frame
	last     time.Duration
	arrivals []arrival // of the last frame
	things   []Thing
}

// arrival is a thing in front of the room.
type arrival struct {
	Thing
	absent time.Duration // when it was last not there
}

// lasted reports whether the arrival is too old to be furniture at the start of a turn.
func (a *arrival) lasted(now time.Duration) bool { return now-a.absent > turnTail }

// New makes an Attention that knows no room. Close it after use.
func New() *Attention { return &Attention{view: view{shrunk: gocv.NewMat()}} }

// Close frees its picture.
func (a *Attention) Close() { _ = a.view.shrunk.Close() }

// Turning reports whether the camera was moving in or just before the last frame.
func (a *Attention) Turning() bool { return a.last < a.steadyFrom }

// See returns the things in a sight: arrivals by falling size, then the faces, then what a search for
// the wanted looks has found. The list is valid until the next call.
func (a *Attention) See(sight *retina.Sight, faces []region.Box, wanted []look.Look, now time.Duration) []Thing {
	v, dt := &a.view, min(now-a.last, time.Second) // a stalled camera has not been watching
	if v.take(sight) != nil {
		return nil // only a sight that no retina has made can fail, and it shows nothing
	}
	if v.size != a.size {
		*a, dt = Attention{view: *v, room: newRoom(v), size: v.size}, 0
	}
	a.last = now
	a.keepRoom(now, dt)
	a.keepArrivals(now - dt)

	scene := &a.scene
	a.things = a.things[:0]
	for i := range a.arrivals {
		if !a.Turning() || a.arrivals[i].lasted(now) {
			a.things = append(a.things, a.arrivals[i].Thing)
		}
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

// keepArrivals describes this frame's arrivals. Each is as old as the oldest of the last frame's that it touches.
func (a *Attention) keepArrivals(lastFrame time.Duration) {
	var buffer [mostArrivals]arrival
	before := append(buffer[:0], a.arrivals...)
	a.arrivals = a.arrivals[:0]
	for i := range a.scene.count {
		next := arrival{a.view.thing(&a.scene.arrivals[i].cells), lastFrame}
		next.New = true
		for k := range before {
			if !before[k].Box.Intersect(next.Box).Empty() {
				next.absent = min(next.absent, before[k].absent)
			}
		}
		a.arrivals = append(a.arrivals, next)
	}
}

// keepRoom compares the view with the room. When the camera turns it slides the room along, or failing
// that starts a new one. When the camera turns back, as a startled head does, it takes up the old room.
func (a *Attention) keepRoom(now, dt time.Duration) {
	v, scene := &a.view, &a.scene
	if now < a.homeUntil && a.room.dueToSettle(dt) {
		a.trial.copyFrom(&a.home)
		if a.trial.compare(scene, v, a.trial.changes(v), leastSlidArea); a.trial.fits(v, scene) {
			a.room, a.trial, a.homeUntil = a.trial, a.room, 0
			a.search.followed = a.search.followed[:0] // those that are things now stand out as arrivals
			a.room.adopt(v, v.whole.without(scene.occupied))
			return
		}
	}
	wasSteady := !a.Turning()
	a.room.compare(scene, v, a.room.changes(v), leastArea)
	a.room.hearNoise(v, dt)
	if a.room.turnedFrom(v, scene) {
		a.steadyFrom = now + turnTail
	} else if wasSteady || scene.count == 0 {
		return
	}
	if a.room.watched > settleTime && (now >= a.homeUntil || a.room.watched > a.home.watched && !a.room.blank(v)) {
		a.home.copyFrom(&a.room)
		a.homeUntil = now + homeTime
	}
	a.room.watched = 0
	a.room.slide(v)
	a.room.compare(scene, v, a.room.strangers(v), leastSlidArea)
	scene.dismiss(func(cells *mask) bool { return a.room.holdsNearby(v, cells) })
	lost := !a.room.fits(v, scene)
	for i := range a.arrivals {
		if (wasSteady || lost) && a.arrivals[i].lasted(now) {
			a.search.follow(&a.arrivals[i].Thing, now)
		}
	}
	if lost {
		*scene = comparison{}
	}
	a.room.adopt(v, v.whole.without(scene.occupied))
}

// Salient gives the box of the largest new thing that is no part of a person, else of the first thing.
func Salient(things []Thing, faces []region.Box) region.Box {
	for i := range things {
		x, y := things[i].Box.Centre()
		personal := func(face region.Box) bool {
			hair := (face.X1 - face.X0) / 3
			return x > face.X0-hair && x < face.X1+hair && y > face.Y0-hair || things[i].Box.Intersect(face).Area() > face.Area()/2
		}
		if things[i].New && !slices.ContainsFunc(faces, personal) {
			return things[i].Box
		}
	}
	if len(things) == 0 {
		return region.Box{}
	}
	return things[0].Box
}

func (v *view) thing(cells *mask) Thing {
	return Thing{Look: v.describe(cells), Box: region.Of(cells.bounds(), v.size)}
}
