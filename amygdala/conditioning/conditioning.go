// Package conditioning learns what to fear from what is seen before a stimulus.
//
// The fear is in the weights of Pavlou and Casey's four maps, where each known thing has one unit of
// each. Around them stand the parts that the paper lacks: a trace, a prediction error, a separate
// extinction memory that fades, and familiarity.
package conditioning

import (
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

// hunch is the weight of the LP route until VC has its evidence.
const hunch = 0.7

// Settings switch parts off, for experiments.
type Settings struct {
	Lesioned bool // the link from LP to AM is cut
	Frozen   bool // the maps do not learn
}

// Cue is a thing in view.
type Cue struct {
	Look look.Look
	// New is false of the furniture, which is not blamed for a stimulus unless it is feared already.
	New bool
	// Sought is true of what the cortex had to search for, which the LP route has not noticed.
	Sought bool
}

// Response is the conditioned fear of one frame, from 0 to 1.
type Response struct {
	Fast, Slow float32 // by the LP route and by the VC route
	Fear       float32 // first the one, then the other
	Cue        int     // the most feared; -1 if there is no fear
}

// Amygdala is the maps and all that they have learned. It is for one goroutine. Times are the
// caller's and must never go backwards.
type Amygdala struct {
	knowledge
	settings Settings
	cameras  []camera
	display  display

	wanted   []look.Look
	revision uint64
	relaxed  time.Duration // when extinction last faded

	stimulus    float32 // the last one
	stimulusEnd time.Duration
}

// New returns an amygdala that fears nothing.
func New(settings Settings) *Amygdala {
	a := &Amygdala{knowledge: knowledge{network: newNetwork()}}
	a.Configure(settings)
	return a
}

// Configure changes the settings and keeps what was learned.
func (a *Amygdala) Configure(settings Settings) {
	a.settings = settings
	for _, s := range a.sheets() {
		s.plastic = !settings.Frozen
	}
}

// See responds to the things in one frame of a camera. Cameras are numbered from 0.
func (a *Amygdala) See(camera int, cues []Cue, now time.Duration) Response {
	a.advance(now)
	c, response := a.camera(camera), Response{Cue: -1}
	a.display.clear()
	for i := range cues {
		e := c.encounter(&cues[i], now)
		evoked, evidence := a.appraise(&e.look), e.evidence()
		var quick float32
		if !a.settings.Lesioned && !cues[i].Sought {
			quick = evoked.fear(fast)
		}
		considered := evidence * evoked.fear(slow)
		fear := min((1-evidence)*hunch*quick+considered, 1)
		response.Fast, response.Slow = max(response.Fast, quick), max(response.Slow, considered)
		if fear > response.Fear {
			response.Fear, response.Cue = fear, i
		}
		a.display.add(&a.knowledge, evidence, fear)
		if evidence == 1 && !e.announced {
			e.announced = true
			a.reinforceHeralds(c, e, fear, now)
		}
	}
	c.lastFrame = now
	return response
}

func (a *Amygdala) camera(number int) *camera {
	for len(a.cameras) <= number {
		a.cameras = append(a.cameras, camera{})
	}
	return &a.cameras[number]
}

// advance lets extinction fade, and learns from the things that no stimulus has followed.
func (a *Amygdala) advance(now time.Duration) {
	const leastOmission = 0.1 // less is a flicker
	if elapsed := now - a.relaxed; elapsed >= time.Second {
		for i := range a.memories {
			a.memories[i].relax(approach(ratio(elapsed, recoveryTime)))
		}
		a.relaxed = now
	}
	for c := range a.cameras {
		encounters := a.cameras[c].encounters
		for i := len(encounters) - 1; i >= 0; i-- {
			e := &encounters[i]
			over := now-e.lastSeen >= traceEnd
			if e.omissions >= leastOmission && (over || now-e.waitingSince > patience) {
				if !a.settings.Frozen && a.omit(&e.look, e.omissions, now) {
					a.learned()
				}
				e.omissions = 0
			}
			if over {
				encounters = slices.Delete(encounters, i, i+1)
			}
		}
		a.cameras[c].encounters = encounters
	}
}

// learned notes a change that is worth saving.
func (a *Amygdala) learned() {
	a.revision++
	a.wanted = a.wanted[:0]
	for i := range a.memories {
		if m := &a.memories[i]; a.strength(m.assembly) >= feared {
			a.wanted = append(a.wanted, a.lookOf(m))
		}
	}
}

// Feared gives the looks that attention should search for. They are valid until the next call of any method.
func (a *Amygdala) Feared() []look.Look { return a.wanted }

// Revision grows whenever something worth saving is learned or forgotten.
func (a *Amygdala) Revision() uint64 { return a.revision }

// Reset forgets what one camera has just seen, and keeps what was learned.
func (a *Amygdala) Reset(camera int) { a.camera(camera).encounters = nil }

// DismissGlimpses drops the traces of what one camera lost sight of before VC had its evidence.
func (a *Amygdala) DismissGlimpses(camera int) {
	c := a.camera(camera)
	c.encounters = slices.DeleteFunc(c.encounters, func(e encounter) bool { return !e.announced && e.lastSeen < c.lastFrame })
}

// Forget unlearns everything.
func (a *Amygdala) Forget() { a.restore(nil) }
