// Package threat is the route of conditioned fear: it shows what each camera attends to to the one
// set of conditioning maps, and sends attention looking for what they fear.
package threat

import (
	"time"

	"github.com/limbic/limbic/amygdala/conditioning"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/attention"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

// Assessment is the conditioned fear of one frame, from 0 to 1. It is not smoothed over time.
type Assessment struct {
	Fast, Slow float32    // by the link from LP to AM, and from VC to AM
	Fear       float32    // Fast at first sight, Slow once VC has its evidence
	Source     region.Box // what is feared most, if anything
	Salient    region.Box // what stands out most, if anything
}

// Route is for one goroutine. Its Stimulate, Reset, Forget, Maps, Revision and saved form are the
// amygdala's. Attention needs no reset: it takes a break in the frames as it takes a turn.
type Route struct {
	*conditioning.Amygdala
	cameras []*attention.Attention
	cues    []conditioning.Cue
}

// New makes a route that fears nothing. Close it after use.
func New(p params.Params) *Route { return &Route{Amygdala: conditioning.New(settings(p))} }

func settings(p params.Params) conditioning.Settings {
	return conditioning.Settings{Lesioned: !p.DirectRoute, Frozen: !p.FearLearning}
}

// Configure applies changed parameters.
func (r *Route) Configure(p params.Params) { r.Amygdala.Configure(settings(p)) }

// See assesses one frame of a camera, given the faces in it. Cameras are numbered from 0.
func (r *Route) See(camera int, sight *retina.Sight, faces []region.Box, now time.Duration) Assessment {
	eye := r.attention(camera)
	things := eye.See(sight, faces, r.Feared(), now)
	r.cues = r.cues[:0]
	for i := range things {
		r.cues = append(r.cues, conditioning.Cue{Look: things[i].Look, New: things[i].New, Sought: things[i].Sought})
	}
	response := r.Amygdala.See(camera, r.cues, now)
	if eye.Turning() {
		r.DismissGlimpses(camera) // they were furniture, at the start of the turn
	}
	assessment := Assessment{Fast: response.Fast, Slow: response.Slow, Fear: response.Fear, Salient: attention.Salient(things, faces)}
	if response.Cue >= 0 {
		assessment.Source = things[response.Cue].Box
	}
	return assessment
}

func (r *Route) attention(camera int) *attention.Attention {
	for len(r.cameras) <= camera {
		r.cameras = append(r.cameras, attention.New())
	}
	return r.cameras[camera]
}

// Close frees the cameras' pictures.
func (r *Route) Close() {
	for _, camera := range r.cameras {
		camera.Close()
	}
}
