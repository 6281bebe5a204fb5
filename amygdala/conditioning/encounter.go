package conditioning

import (
	"time"

	"github.com/limbic/limbic/perception/look"
)

const (
	sameThing      = 0.5 // the likeness at which a look continues an encounter
	mostEncounters = 16  // for each camera

	evidenceTime = 100 * time.Millisecond // that VC needs
	blink        = 200 * time.Millisecond // a longer absence makes the next sight a new appearance
	longestFrame = 250 * time.Millisecond // a stalled camera has not been looking

	// The trace of a thing that has gone falls to traceLeft in traceTime, and to nothing by traceEnd.
	traceTime, traceEnd = 2 * time.Second, 2600 * time.Millisecond
	traceLeft           = 0.65

	// The first sight of this length is one omission. Time after that counts for less, so that a threat
	// which stays in view is not soon taken for harmless.
	omissionTime, lingering = 2 * time.Second, 0.2
	// patience is how long a thing that stays in view is given to be followed by a stimulus.
	patience = 6 * time.Second
	// novelty is how long a thing stays new after attention last called it so.
	novelty = 10 * time.Second
)

// encounter is a thing that one camera sees or has just seen. It is told by its look, not its place.
type encounter struct {
	look     look.Look // averaged over about the evidence time
	newUntil time.Duration

	appeared, lastSeen time.Duration
	watched            time.Duration // since it appeared
	announced          bool          // whether VC has passed its verdict on this appearance

	omissions    float32       // not yet learned from, since a stimulus may still come
	waitingSince time.Duration // when they began
	excusedUntil time.Duration // what follows a stimulus is no omission
}

// camera is the encounters of one camera.
type camera struct {
	encounters []encounter
	lastFrame  time.Duration
}

// encounter finds or starts the encounter that a cue belongs to, and adds this frame to it.
func (c *camera) encounter(cue *Cue, now time.Duration) *encounter {
	var e *encounter
	best := float32(sameThing)
	for i := range c.encounters {
		if likeness := c.encounters[i].look.Likeness(&cue.Look); likeness >= best {
			e, best = &c.encounters[i], likeness
		}
	}
	switch {
	case e == nil:
		e = c.vacancy()
		*e = encounter{look: cue.Look, appeared: now}
	case e.lastSeen < c.lastFrame && now-e.lastSeen > blink:
		e.look, e.appeared, e.watched, e.announced = cue.Look, now, 0, false
	case e.lastSeen < now:
		e.watch(&cue.Look, min(now-c.lastFrame, longestFrame), now)
	}
	if e.lastSeen = now; cue.New {
		e.newUntil = now + novelty
	}
	return e
}

// isNew is false of furniture, and of a thing that has stayed until it became that.
func (e *encounter) isNew() bool { return e.lastSeen < e.newUntil }

// vacancy is a new place in the list or, when that is full, the place of the weakest encounter.
func (c *camera) vacancy() *encounter {
	if len(c.encounters) < mostEncounters {
		c.encounters = append(c.encounters, encounter{})
		return &c.encounters[len(c.encounters)-1]
	}
	weakest := &c.encounters[0]
	for i := range c.encounters {
		if e := &c.encounters[i]; e.lastSeen+min(e.watched, traceTime) < weakest.lastSeen+min(weakest.watched, traceTime) {
			weakest = e
		}
	}
	return weakest
}

func (e *encounter) watch(l *look.Look, dt, now time.Duration) {
	e.look.Blend(l, approach(ratio(dt, evidenceTime)))
	e.watched += dt
	if now < e.excusedUntil {
		return
	}
	if e.omissions == 0 {
		e.waitingSince = now
	}
	if e.watched > omissionTime {
		e.omissions += lingering * ratio(dt, omissionTime)
	} else {
		e.omissions += ratio(dt, omissionTime)
	}
}

// excuse notes that the thing did lead to something.
func (e *encounter) excuse(now time.Duration) { e.omissions, e.excusedUntil = 0, now+traceEnd }

// evidence is how far VC has made up its mind.
func (e *encounter) evidence() float32 { return look.Ramp(ratio(e.watched, evidenceTime), 0.5, 0.99) }

// trace is what is left of the thing.
func (e *encounter) trace(now time.Duration) float32 {
	gone := ratio(now-e.lastSeen, traceTime)
	return (1 - (1-traceLeft)*min(gone, 1)) * (1 - look.Ramp(gone, 1, ratio(traceEnd, traceTime)))
}

// suspicion is how well the thing explains a stimulus: best if it came lately, is still there and
// was more than glimpsed.
func (e *encounter) suspicion(now time.Duration) float32 {
	const stale, glimpse = 8 * time.Second, 400 * time.Millisecond
	return e.trace(now) * (1 + min(ratio(e.watched, glimpse), 1)) / (1 + ratio(now-e.appeared, stale))
}
