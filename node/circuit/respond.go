package circuit

import (
	"slices"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/head"
)

// answer is the response to the frame that a camera has just delivered.
func (c *Circuit) answer(camera int, at Moment) Response {
	r := c.respond(camera)
	r.Frame, r.Stamp = c.frames, at.Stamp.Seconds()
	c.frames++
	return r
}

// respond hands every camera's evidence to the ACC, and the feeling to the face. The response's
// boxes are in the given camera's frame.
func (c *Circuit) respond(camera int) Response {
	now := c.clock.now
	dt := now - c.answered
	c.answered = now
	found := c.slow.findings(now)

	r := Response{Camera: camera, Faces: append([]Face{}, found.cameras[camera].faces...)}
	evidence := acc.Evidence{Evoked: c.evoked(found)}
	var mood head.Mood
	blind := true
	for i, e := range c.eyes {
		if !e.open(now) {
			continue
		}
		blind = false
		danger, source := e.danger()
		evidence.Danger = max(evidence.Danger, danger)
		mood.Startle = max(mood.Startle, e.approach.Startle)
		r.Looming = max(r.Looming, e.approach.Looming)
		r.FearFast = max(r.FearFast, e.approach.Startle, e.assessment.Fast)
		r.FearSlow = max(r.FearSlow, e.assessment.Slow)
		if i == camera && !source.Empty() {
			r.Threat = &source
		}
		if i == gazeCamera {
			mood.Threat = source
		}
	}
	if found.attended != nil {
		r.Attended = found.attended.ID
		r.FearSlow = max(r.FearSlow, found.attended.label.Distress())
		if found.camera == gazeCamera {
			mood.Attended = found.attended.Box
		}
	}

	feeling := c.acc.Feel(evidence, dt)
	r.Fear, r.Emotion, r.Valence, r.Arousal = feeling.Fear, feeling.Emotion, feeling.Valence, feeling.Arousal
	mood.Fear, mood.Valence, mood.Arousal = feeling.Fear, feeling.Valence, feeling.Arousal
	r.Joints.Names = c.joints
	if blind && feeling.Fear < alarming {
		r.Joints.Positions = slices.Clone(c.face.Relax(dt))
	} else {
		r.Joints.Positions = slices.Clone(c.face.Express(mood, dt))
	}
	return r
}

// gazeCamera is the one whose picture the head profile relates to the gaze.
const gazeCamera = 0

// evoked is the response to what is in view: calm, or a mirror of the attended face, unless
// something is there that was taught.
func (c *Circuit) evoked(found *findings) emotion.Belief {
	now, evoked := c.clock.now, emotion.Certain(emotion.Calm)
	if found.attended != nil {
		evoked = acc.Correct(c.eyes[found.camera].glance.Belief, found.attended.label.Belief, now-found.cameras[found.camera].at)
	}
	for camera, e := range c.eyes {
		if !e.open(now) {
			continue
		}
		seen, guess := found.cameras[camera], e.glance
		if len(seen.faces) > 0 { // the glance was at a face
			guess = appraisal.Impression{}
		}
		evoked = acc.Correct(evoked.Towards(guess.Belief, guess.Taught), evoked.Towards(seen.thing.Belief, seen.thing.Taught), now-seen.at)
	}
	return evoked
}
