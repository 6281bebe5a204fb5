// Package looming is the superior colliculus: an innate detector of things that rush towards the camera.
//
// It marks what has changed once the light and the head's own turning are discounted, follows the outline of each
// patch of change, and responds to one that keeps growing in most directions, if expansion explains its pixels
// better than sideways motion does.
package looming

import (
	"math"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

const (
	// Frames closer together than this show too little change, and are passed over.
	shortestStep = 28 * time.Millisecond
	// Enough glimpses for two spans at the shortest step.
	kept = 5

	fading = 150 * time.Millisecond // time constant of the response after an approach
	quiet  = 0.02                   // a weaker response is none

	habituationStep = 0.15             // the share of the response that one full, harmless approach removes
	recovery        = 60 * time.Second // time constant of its return
)

// Approach is the detector's response to one frame.
type Approach struct {
	Looming float32    // 0 to 1; 0.5 and up is on course to hit soon
	Startle float32    // Looming after habituation
	Box     region.Box // what is approaching, while Looming is above 0
}

// Detector watches one camera.
type Detector struct {
	glimpses        []*glimpse // newest first; the capacity holds the unused ones
	probes          []probe
	halved, scratch gocv.Mat
	now             time.Duration

	response    Approach
	peak        float32 // of the approach under way
	harmful     bool    // the approach under way ended badly
	habituation float32
}

// New makes a detector that has seen nothing. Close it after use.
func New() *Detector {
	d := &Detector{halved: gocv.NewMat(), scratch: gocv.NewMat(), probes: make([]probe, 0, mostSamples)}
	d.glimpses = make([]*glimpse, kept)
	for i := range d.glimpses {
		d.glimpses[i] = &glimpse{}
	}
	d.Reset()
	return d
}

// See takes in the frame that comes dt after the last.
func (d *Detector) See(sight *retina.Sight, dt time.Duration) Approach {
	d.now += dt
	d.response.Looming *= decay(dt, fading)
	if len(d.glimpses) == 0 || d.now-d.glimpses[0].time >= shortestStep {
		d.glimpse(sight)
		if found := find(d.glimpses, d.probes); found.Looming > d.response.Looming {
			d.response = found
		}
	}
	d.habituate(dt)
	d.response.Startle = d.response.Looming * (1 - d.habituation)
	return d.response
}

// glimpse keeps the sight in place of the oldest one.
func (d *Detector) glimpse(sight *retina.Sight) {
	d.glimpses = d.glimpses[:min(len(d.glimpses)+1, kept)]
	g := d.glimpses[len(d.glimpses)-1]
	copy(d.glimpses[1:], d.glimpses)
	d.glimpses[0] = g
	g.time, g.gaze, g.turn, g.changed = d.now, point{}, point{}, mask{}
	err := g.fill(sight.Colour, &d.halved, &d.scratch)
	if err != nil || len(d.glimpses) == 1 || g.width != d.glimpses[1].width || g.height != d.glimpses[1].height {
		d.glimpses = d.glimpses[:1]
		return
	}
	g.compare(d.glimpses[1], d.probes)
}

// habituate counts an approach once it is over, so that it never weakens its own startle.
func (d *Detector) habituate(dt time.Duration) {
	d.habituation *= decay(dt, recovery)
	d.peak = max(d.peak, d.response.Looming)
	if d.response.Looming >= quiet {
		return
	}
	if !d.harmful {
		d.habituation += habituationStep * d.peak * (1 - d.habituation)
	}
	d.response, d.peak, d.harmful = Approach{}, 0, false
}

func decay(dt, constant time.Duration) float32 {
	return float32(math.Exp(-dt.Seconds() / constant.Seconds()))
}

// Sensitise undoes habituation, because something bad has happened. An approach under way will not habituate.
func (d *Detector) Sensitise() { d.habituation, d.harmful = 0, true }

// Reset forgets the recent frames and the response to them. Habituation stays.
func (d *Detector) Reset() { d.glimpses, d.response = d.glimpses[:0], Approach{} }

// Close frees the detector's matrices.
func (d *Detector) Close() { _, _ = d.halved.Close(), d.scratch.Close() }
