package faces

import (
	"time"

	"gocv.io/x/gocv"
)

// How like its template a face is.
const (
	sameLikeness   = 0.98 // nothing has changed, so the detector has nothing to add
	closeLikeness  = 0.93 // tilt and size are right
	strongLikeness = 0.8  // it is the face, whatever the detector says
	weakLikeness   = 0.6  // it is probably the face
)

const (
	confirmEvery = 300 * time.Millisecond // the detector's looks at a strong match
	retryEvery   = 100 * time.Millisecond // and at any other, after one has failed
	doubtFor     = 2 * time.Second        // a track lasts this long on weak matches, or none
	coastFor     = 400 * time.Millisecond // a face that vanishes is still reported
	correction   = 0.6                    // how far a sure detector moves a strong match

	// A template that was renewed on slight evidence may show the clutter that a face has left
	// behind. Its track lasts this long unless it is admitted again, and less if nothing moves in it.
	probation, stillProbation = 5 * time.Second, 700 * time.Millisecond

	weakLeap        = 0.15 // in sides: how far a weak match may move in one frame
	reclaimDistance = 2    // in sides: how far off a lost face may turn up and keep its number
	reclaimGrowth   = 1.6  // and how much larger or smaller
)

// track is one face over time.
type track struct {
	id       int
	template gocv.Mat // taken when the detector last saw the face
	match
	confidence float64
	seen       bool // in this frame
	refuted    bool // the detector's last look failed
	unproven   bool // it is on probation

	lookedAt   time.Duration // by the detector
	sureAt     time.Duration // the last detection or strong match
	shownUntil time.Duration

	doubtedAt, changedAt, triedAt time.Duration // on probation: its start, the last movement, the last admission tried
}

func (t *track) sure() bool { return t.seen && t.likeness >= strongLikeness }

// accept takes in the template's match.
func (t *track) accept(m match, now time.Duration) {
	t.match, t.seen, t.shownUntil = m, true, now+coastFor
	if t.sure() {
		t.sureAt = now
	}
	if t.likeness < closeLikeness {
		t.changedAt = now
	}
}

// anchor takes in a detection.
func (t *track) anchor(p *pyramid, face sighting, now time.Duration) {
	if t.sure() {
		tilt := face.pose.tilt
		face.pose = t.pose.towards(face.pose, correction*face.confidence)
		face.pose.tilt = tilt
	}
	t.accept(match{face.pose, 1}, now)
	t.confidence, t.lookedAt, t.refuted = face.confidence, now, false
	takeTemplate(&t.template, p, t.pose)
}

// doubt starts a probation, unless one is running.
func (t *track) doubt(now time.Duration) {
	if !t.unproven {
		t.unproven, t.doubtedAt, t.changedAt, t.triedAt = true, now, now, now
	}
}

// expired reports whether the track has gone too long without proof.
func (t *track) expired(now time.Duration) bool {
	return now-t.sureAt > doubtFor || t.unproven && (now-t.doubtedAt > probation || t.sure() && now-t.changedAt > stillProbation)
}

// wantsLook reports whether the detector should look for the face in this frame.
func (t *track) wantsLook(now time.Duration) bool {
	if t.sure() {
		return t.likeness < sameLikeness && now-t.lookedAt >= confirmEvery
	}
	return !t.refuted || now-t.lookedAt >= retryEvery
}

// mayBe reports whether a newly found face could be this one, after it was lost.
func (t *track) mayBe(face pose) bool {
	growth := max(face.side/t.pose.side, t.pose.side/face.side)
	return !t.sure() && t.pose.distance(face) < reclaimDistance && growth < reclaimGrowth
}
