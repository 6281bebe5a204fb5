package circuit

import (
	"slices"
	"time"

	"github.com/limbic/limbic/node/appraisal"
)

// loyalty is how many times the area of the attended face another needs, to take the attention from it.
const loyalty = 1.6

// findings is all that the slow route knows. It is replaced, never changed.
type findings struct {
	cameras  []sighting
	attended *Face // nil if no face is in view
	camera   int   // the one that sees the attended face
}

// sighting is what the slow route made of one frame.
type sighting struct {
	at    time.Duration
	scene int
	faces []Face
	thing appraisal.Impression
}

// with replaces one camera's sighting, and chooses the face to attend to: the largest, which is
// likely the nearest.
func (f *findings) with(camera int, seen sighting) *findings {
	next := &findings{cameras: slices.Clone(f.cameras)}
	next.cameras[camera] = seen
	var strongest float32
	for camera, s := range next.cameras {
		for i, face := range s.faces {
			claim := face.Box.Area()
			if f.attended != nil && f.attended.ID == face.ID {
				claim *= loyalty
			}
			if claim > strongest {
				strongest, next.attended, next.camera = claim, &s.faces[i], camera
			}
		}
	}
	return next
}

// findings gives the latest ones, less those of cameras that have stopped. Any goroutine may call it.
func (s *slowRoute) findings(now time.Duration) *findings {
	found := s.latest.Load()
	for camera, seen := range found.cameras {
		if seen.scene > 0 && now-seen.at >= silence {
			found = found.with(camera, sighting{})
		}
	}
	return found
}
