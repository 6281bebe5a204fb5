package attention

import (
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

const (
	recognised  = 0.6 // the likeness at which a patch of the view is the thing that is sought
	mostHeld    = 3
	leewayCount = 4

	// leastSoughtArea is in cells. A smaller patch shows no outline or grain, so any of the right colour would do.
	leastSoughtArea = 40

	// One guess is tried for each searchPace, so the search costs the same at any frame rate.
	searchPace  = 30 * time.Millisecond
	mostGuesses = 4 // in one frame

	// followTime is how long a thing is looked for after a turn of the camera has hidden it.
	followTime = 8 * time.Second
)

// leeway is how far a cell's colour may be from a palette's.
type leeway struct {
	tint          int
	darker, paler float32 // bounds of the ratio of levels
}

// leeways are tried in turn. A wide one finds a thing in other light, a narrow one parts it from a
// room of much the same colour.
func leeways() [leewayCount]leeway {
	return [...]leeway{{20, 0.25, 3}, {12, 0.72, 1.35}, {7, 0.88, 1.13}, {12, 0.35, 0.75}}
}

// quarry is a look that is sought.
type quarry struct {
	look    look.Look
	leeway  int           // the one that last found it
	arrived time.Duration // when it came, if it is followed
	found   time.Duration
}

// search finds known things by their colours and confirms them by their look. It needs no model of
// the room, so it works in a first frame and while the camera turns.
type search struct {
	held     []quarry // found in the last frame
	followed []quarry // arrivals that were in view when the camera turned
	guess    int      // counts through every look and leeway
	tints    []tint   // of this frame's cells, once they are needed
}

// follow keeps looking for an arrival that is about to become part of the room.
func (s *search) follow(thing *Thing, now time.Duration) {
	if !s.follows(&thing.Look) && len(s.followed) < mostHeld {
		q := quarry{look: thing.Look, arrived: now, found: now}
		s.followed = append(s.followed, q)
		s.hold(q)
	}
}

// follows reports whether a look is that of a followed thing.
func (s *search) follows(l *look.Look) bool {
	for i := range s.followed {
		if s.followed[i].look.Likeness(l) >= recognised {
			return true
		}
	}
	return false
}

func (s *search) hold(q quarry) {
	if len(s.held) < mostHeld {
		s.held = append(s.held, q)
	}
}

// run appends to things what it finds of the held, the followed and the wanted looks.
func (s *search) run(things []Thing, v *view, wanted []look.Look, now, dt time.Duration) []Thing {
	s.tints = s.tints[:0]
	held := s.held
	s.held = s.held[:0]
	for _, q := range held {
		if !s.follows(&q.look) && !slices.ContainsFunc(wanted, func(l look.Look) bool { return l.Likeness(&q.look) >= recognised }) {
			continue
		}
		for tries := leewayCount; tries > 0 && !among(things, &q.look); tries-- {
			things = s.try(things, v, q)
			q.leeway = (q.leeway + 1) % leewayCount
		}
	}
	if looks := len(s.followed) + len(wanted); looks > 0 {
		for range min(max(dt/searchPace, 1), mostGuesses) {
			s.guess = (s.guess + 1) % (looks * leewayCount)
			q := quarry{leeway: s.guess / looks}
			if i := s.guess % looks; i < len(wanted) {
				q.look = wanted[i]
			} else {
				q.look = s.followed[i-len(wanted)].look
			}
			if len(s.held) < mostHeld && !among(things, &q.look) {
				things = s.try(things, v, q)
			}
		}
	}
	for i := range s.followed {
		if among(things, &s.followed[i].look) {
			s.followed[i].found = now
		}
	}
	s.followed = slices.DeleteFunc(s.followed, func(q quarry) bool {
		return now-q.found > followTime || now-q.arrived > stayLimit
	})
	return things
}

func among(things []Thing, l *look.Look) bool {
	for i := range things {
		if things[i].Look.Likeness(l) >= recognised {
			return true
		}
	}
	return false
}

// try appends the quarry to things, and holds it, if one of the largest patches of its colours is it.
func (s *search) try(things []Thing, v *view, q quarry) []Thing {
	var buffer [3]piece
	var cells mask
	patches := buffer[:0]
	for rest := s.coloured(v, &q.look.Palette, leeways()[q.leeway]); rest.takePiece(&cells); {
		if bounds := cells.bounds(); bounds.Dx() < v.size.X*3/4 || bounds.Dy() < v.size.Y*3/4 {
			cells = cells.filled()
			patches = keepLargest(patches, &cells)
		}
	}
	for i := range patches {
		if patches[i].area < leastSoughtArea || !v.standsOut(&patches[i].cells) {
			continue
		}
		thing := v.thing(&patches[i].cells)
		if thing.Look.Likeness(&q.look) >= recognised {
			thing.Sought, thing.New = true, s.follows(&thing.Look)
			s.hold(q)
			return append(things, thing)
		}
	}
	return things
}

// standsOut reports whether most of a patch's rim is an edge, unlike that of a band cut from a shaded wall.
func (v *view) standsOut(cells *mask) bool {
	edges := 0
	length := v.border(cells, func(in, out int) {
		if distance(v.cells[in], v.cells[out]) > dimness+int(v.cells[in][1])/8 {
			edges++
		}
	})
	return 3*edges > 2*length
}

// coloured gives the solid patches of cells that have one of a palette's colours.
func (s *search) coloured(v *view, palette *look.Palette, within leeway) (cells mask) {
	if len(s.tints) == 0 {
		for _, colour := range v.cells {
			s.tints = append(s.tints, tintOf(colour))
		}
	}
	// Each table has a bit for each of the palette's colours, set at the values that suit it.
	var blues, reds, levels [256]uint8
	for i, colour := range palette.Colours[:palette.Count] {
		admit := func(table *[256]uint8, from, to int) {
			for value := max(from, 0); value <= min(to, 255); value++ {
				table[value] |= 1 << i
			}
		}
		t := tintOf(colour)
		admit(&blues, int(t.blue)-within.tint, int(t.blue)+within.tint)
		admit(&reds, int(t.red)-within.tint, int(t.red)+within.tint)
		admit(&levels, int(float32(t.level)*within.darker)-1, int(float32(t.level)*within.paler)+2)
	}
	for y := range v.size.Y {
		var row uint64
		for _, t := range s.tints[y*v.size.X:][:v.size.X] {
			row = row>>1 | -uint64(blues[t.blue]&reds[t.red]&levels[t.level])&(1<<63)
		}
		cells[y] = row >> (gridSide - v.size.X)
	}
	return cells.closed(1).opened()
}
