// Package faces finds faces in a camera's frames and follows them under stable numbers.
//
// A detector is slow, so it runs only where the frame has changed and, a few times a second, around
// each known face. Between its looks a template of the eyes carries the face, also through tilts and
// a covered mouth. docs/faces.md gives the behaviour and its limits.
package faces

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
)

// MostFaces is the number of faces that one Tracker follows. Further ones are ignored.
const MostFaces = 32

// Face is a tracked face in one frame.
type Face struct {
	Track      int // counts from 0; a Tracker never gives the number to another track
	Box        region.Box
	Confidence float32 // that it is a face, from 0 to 1
	Coasting   bool    // it has just vanished: Box is where it last was, and its crop is not worth reading

	pose pose
}

// Tracker follows the faces of one camera. One goroutine at a time may use it.
type Tracker struct {
	detector detector // nil takes the whole frame as the face
	pyramid  *pyramid
	matcher  matcher
	lookout  lookout
	tracks   []*track
	nextID   int
}

// New makes a tracker with the detector "cascade", "yunet" or "none". An empty yunetPath is where
// "make models" puts that network.
func New(detector string, yunetPath string) (*Tracker, error) {
	t := &Tracker{}
	var err error
	switch detector {
	case "cascade":
		t.detector, err = newPanel()
	case "yunet":
		t.detector, err = newYuNet(yunetPath)
	case "none":
	default:
		err = fmt.Errorf("%.40q is not a face detector: use cascade, yunet or none", detector)
	}
	if err != nil {
		return nil, err
	}
	t.pyramid, t.matcher = newPyramid(), newMatcher()
	return t, nil
}

// Track gives the faces in the next 8-bit grey frame, oldest first. The first frame is searched in
// full. A new face is looked for sooner within hint, which may be empty.
func (t *Tracker) Track(grey gocv.Mat, now time.Duration, hint region.Box) ([]Face, error) {
	if err := checkGrey(grey); err != nil {
		return nil, err
	}
	if t.detector == nil {
		return []Face{{Box: region.Whole(), Confidence: 1}}, nil
	}
	if frame.Size(grey) != t.pyramid.size {
		t.Reset()
	}
	t.pyramid.build(grey)
	t.lookout.watch(t.pyramid)
	t.drop(func(face *track) bool { return face.expired(now) })
	t.follow(now)
	t.confirm(now)
	t.discover(now, hint)
	if err := t.pyramid.err; err != nil {
		t.Reset()
		return nil, fmt.Errorf("tracking faces: %w", err)
	}
	return t.report(now), nil
}

// follow moves each track to its template's match. Where two match one face, the likelier has it.
func (t *Tracker) follow(now time.Duration) {
	matches := make([]match, len(t.tracks))
	for i, face := range t.tracks {
		matches[i] = t.matcher.follow(t.pyramid, face.template, face.pose)
	}
	for i, face := range t.tracks {
		m, needed := matches[i], weakLikeness
		if t.lookout.cut {
			face.shownUntil, face.refuted = now, false
		}
		if t.lookout.cut || !face.seen || m.pose.distance(face.pose) > weakLeap {
			needed = strongLikeness // whatever hides a face, or stood behind it, is often weakly like it
		}
		beaten := slices.ContainsFunc(matches, func(other match) bool { return other.likeness > m.likeness && other.pose.covers(m.pose) })
		if face.seen = m.likeness >= needed && !beaten && t.inFrame(m.pose); face.seen {
			face.accept(m, now)
		}
	}
}

// confirm has the detector look at the tracks that are due.
func (t *Tracker) confirm(now time.Duration) {
	for _, face := range t.tracks {
		if face.unproven && face.seen && now-face.triedAt >= confirmEvery {
			face.triedAt, face.unproven = now, !t.detector.admit(t.pyramid, face.pose).found()
		}
		if !face.wantsLook(now) {
			continue
		}
		face.lookedAt, face.refuted = now, true
		found := t.detector.confirm(t.pyramid, face.pose)
		taken := func(other *track) bool { return other != face && other.seen && other.pose.covers(found.pose) }
		if found.found() && t.inFrame(found.pose) && !slices.ContainsFunc(t.tracks, taken) {
			if !face.sure() {
				face.doubt(now)
			}
			face.anchor(t.pyramid, found, now)
		}
	}
}

// discover searches for new faces, if it is time to.
func (t *Tracker) discover(now time.Duration, hint region.Box) {
	var known []pose
	expected := hint.Pixels(t.pyramid.size)
	for _, face := range t.tracks {
		if face.sure() {
			known = append(known, face.pose)
		} else if now-face.sureAt < coastFor {
			expected = expected.Union(face.pose.scaled(reclaimDistance).bounds())
		}
	}
	s := t.lookout.plan(t.pyramid.bounds(), expected, known, now)
	if s.area.Empty() {
		return
	}
	for _, found := range t.detector.scan(t.pyramid, s, known) {
		if !t.inFrame(found.pose) {
			continue
		}
		if face := t.trackFor(found.pose); face != nil {
			face.unproven = false
			face.anchor(t.pyramid, found, now)
		}
	}
}

// trackFor is the nearest doubtful track that a newly found face may be, else a new one if there is room.
func (t *Tracker) trackFor(found pose) *track {
	candidates := slices.DeleteFunc(slices.Clone(t.tracks), func(face *track) bool { return !face.mayBe(found) })
	if len(candidates) > 0 {
		return slices.MinFunc(candidates, func(a, b *track) int { return cmp.Compare(a.pose.distance(found), b.pose.distance(found)) })
	}
	t.drop(func(face *track) bool { return !face.sure() && (face.pose.covers(found) || len(t.tracks) == MostFaces) })
	if len(t.tracks) == MostFaces {
		return nil
	}
	face := &track{id: t.nextID, template: gocv.NewMat()}
	t.tracks = append(t.tracks, face)
	t.nextID++
	return face
}

func (t *Tracker) inFrame(face pose) bool {
	return image.Pt(int(face.x), int(face.y)).In(t.pyramid.bounds())
}

func (t *Tracker) report(now time.Duration) (faces []Face) {
	for _, face := range t.tracks {
		if now < face.shownUntil {
			faces = append(faces, Face{
				Track: face.id, Box: region.Of(face.pose.bounds(), t.pyramid.size),
				Confidence: float32(face.confidence * face.likeness), Coasting: !face.seen, pose: face.pose,
			})
		}
	}
	return faces
}

func (t *Tracker) drop(unwanted func(*track) bool) {
	t.tracks = slices.DeleteFunc(t.tracks, func(face *track) bool {
		gone := unwanted(face)
		if gone {
			_ = face.template.Close()
		}
		return gone
	})
}

// Reset forgets the faces, as when the camera restarts. The next frame is searched in full.
func (t *Tracker) Reset() {
	t.drop(func(*track) bool { return true })
	t.lookout = lookout{}
}

// Close frees the tracker.
func (t *Tracker) Close() {
	t.Reset()
	if t.detector != nil {
		t.detector.close()
	}
	t.pyramid.close()
	t.matcher.close()
}
