package circuit

import (
	"image"
	"time"

	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/threat"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/looming"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

const (
	startling = 0.5  // from here up an approach is a startle
	alarming  = 0.15 // from here up a threat has a place, and the cortex is sent there
)

// eye is one camera's share of the fast route, and what it last saw.
type eye struct {
	retina  *retina.Retina
	looming *looming.Detector
	pace    pace
	size    image.Point
	scene   int // counts the breaks in the stream of frames
	faces   []region.Box
	view    *view // the next one to offer to the slow route

	sight      *retina.Sight
	approach   looming.Approach
	assessment threat.Assessment
	glance     appraisal.Impression
}

func newEye() *eye { return &eye{retina: retina.New(), looming: looming.New(), view: newView()} }

func (e *eye) close() {
	e.retina.Close()
	e.looming.Close()
	e.view.close()
}

// open reports whether the camera is delivering frames.
func (e *eye) open(now time.Duration) bool { return e.pace.seen && now-e.pace.at < silence }

// danger is the stronger of the innate and the conditioned threat, and where it is.
func (e *eye) danger() (float32, region.Box) {
	level, source := e.assessment.Fear, e.assessment.Source
	if e.approach.Startle > level {
		level, source = e.approach.Startle, e.approach.Box
	}
	if level < alarming {
		source = region.Box{}
	}
	return level, source
}

// sense runs the fast route: retina, colliculus, conditioning maps and the fast BLA and CeA.
func (c *Circuit) sense(camera int, f frame.Frame, at Moment) (err error) {
	e := c.eyes[camera]
	dt, continuous := e.pace.next(&c.clock, at)
	if size := frame.Size(f.Pixels); !continuous || size != e.size {
		e.size = size
		e.scene++
		e.retina.Reset()
		e.looming.Reset()
		c.threat.Reset(camera)
	}
	if e.sight, err = e.retina.See(f); err != nil {
		return err
	}

	found := c.slow.findings(c.clock.now)
	e.faces = e.faces[:0]
	for _, face := range found.cameras[camera].faces {
		if !face.hidden {
			e.faces = append(e.faces, face.Box)
		}
	}
	wasStartled := e.approach.Startle >= startling
	e.approach = e.looming.See(e.sight, dt)
	e.assessment = c.threat.See(camera, e.sight, e.faces, c.clock.now)
	if c.params.StartleConditions && !wasStartled && e.approach.Startle >= startling {
		c.threat.Stimulate(e.approach.Startle, c.clock.now)
	}

	subject := e.assessment.Salient
	if found.attended != nil && found.camera == camera {
		subject = found.attended.Box
	}
	e.glance = c.appraiser.Glance(e.sight, subject)
	return nil
}
