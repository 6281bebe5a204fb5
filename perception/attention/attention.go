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
	search search

	size     image.Point // of the room; zero before the first frame
	last     time.Duration
	things   []Thing
	arrivals int // how many of things, from the first, have arrived
}

// New makes an Attention that knows no room. Close it after use.
func New() *Attention { return &Attention{view: view{shrunk: gocv.NewMat()}} }

// Close frees its picture.
func (a *Attention) Close() { _ = a.view.shrunk.Close() }

// Reset forgets the room.
func (a *Attention) Reset() {
	a.size, a.search, a.arrivals = image.Point{}, search{}, 0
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

	var buffer [mostArrivals]piece
	var occupied mask
	changed := a.room.changes(v)
	arrivals := a.room.arrivals(buffer[:0], v, &changed)
	for i := range arrivals {
		occupied = occupied.or(arrivals[i].cells)
	}
	occupied = occupied.grown()
	if unexplained := changed.without(occupied); scattered(&unexplained, v) {
		for i := range a.arrivals {
			a.search.follow(&a.things[i], now)
		}
		a.room.adopt(v)
		arrivals, changed, occupied = nil, mask{}, mask{}
	}

	a.things, a.arrivals = a.things[:0], len(arrivals)
	for i := range arrivals {
		thing := v.thing(&arrivals[i].cells)
		thing.New = true
		a.things = append(a.things, thing)
	}
	for _, face := range faces[:min(len(faces), mostFaces)] {
		if cells := oval(face.Pixels(v.size)); cells.area() >= leastArea {
			a.things = append(a.things, Thing{Look: v.describe(&cells), Box: face, New: alive(cells, changed, occupied)})
		}
	}
	a.things = a.search.run(a.things, v, wanted, now, dt)
	a.room.settle(v, &changed, &occupied, dt)
	return a.things
}

// alive tells a face that has come or is moving from a portrait on the wall, even one that is partly hidden.
func alive(face, changed, occupied mask) bool {
	stirring := face.and(changed)
	return 2*stirring.area() > face.area() || 12*stirring.without(occupied).area() > face.area()
}

func (v *view) thing(cells *mask) Thing {
	return Thing{Look: v.describe(cells), Box: region.Of(cells.bounds(), v.size)}
}
