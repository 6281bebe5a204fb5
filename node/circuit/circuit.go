// Package circuit wires perception, the amygdala and the face together. Frames, stimuli and time go
// in and a Response comes out; it does no I/O once built, and reads no clock.
//
// Step runs both routes in turn, and is deterministic. A live node instead calls Reflex and Offer
// on one goroutine and Reflect on another, so that the fast route never waits for the slow one.
// Methods belong to the fast route's goroutine unless they say otherwise.
package circuit

import (
	"fmt"
	"math"
	"time"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/threat"
	"github.com/limbic/limbic/perception/frame"
)

// Circuit is one robot's retinas, amygdala and face.
type Circuit struct {
	params  params.Params
	profile *head.Profile
	joints  []string // their names

	clock     clock
	eyes      []*eye
	threat    *threat.Route
	appraiser *appraisal.Appraiser
	slow      *slowRoute
	acc       *acc.ACC
	face      *head.Face

	frames, stimuli int           // how many so far
	answered        time.Duration // when the last response was made
}

// New builds a circuit with one retina for each of the image topics.
func New(p params.Params) (*Circuit, error) {
	profile, err := head.Load(p.HeadProfile)
	if err != nil {
		return nil, err
	}
	appraiser, err := appraisal.New(p)
	if err != nil {
		return nil, err
	}
	slow, err := newSlowRoute(p, appraiser)
	if err != nil {
		appraiser.Close()
		return nil, err
	}
	c := &Circuit{
		params: p, profile: profile, joints: profile.Names(), threat: threat.New(p), appraiser: appraiser, slow: slow,
		acc: acc.New(), face: head.NewFace(profile, uint64(p.Seed)),
	}
	for range p.ImageTopics {
		c.eyes = append(c.eyes, newEye())
	}
	return c, nil
}

// Profile describes the head that the circuit moves. Any goroutine may call it.
func (c *Circuit) Profile() *head.Profile { return c.profile }

// Configure applies the parameters that may change while the circuit runs.
func (c *Circuit) Configure(p params.Params) {
	c.params = p
	c.threat.Configure(p)
	c.slow.rehearses.Store(p.AmygdalaLearning)
}

// Step passes a frame through both routes.
func (c *Circuit) Step(camera int, f frame.Frame, at Moment) (Response, error) {
	if err := c.sense(camera, f, at); err != nil {
		return Response{}, err
	}
	if err := c.Offer(camera, f); err != nil {
		return Response{}, err
	}
	if err := c.Reflect(); err != nil {
		return Response{}, err
	}
	return c.answer(camera, at), nil
}

// Reflex passes a frame through the fast route, and answers with what the slow one has found so far.
func (c *Circuit) Reflex(camera int, f frame.Frame, at Moment) (Response, error) {
	if err := c.sense(camera, f, at); err != nil {
		return Response{}, err
	}
	return c.answer(camera, at), nil
}

// Offer leaves the frame that Reflex has just seen for Reflect, in place of any that still waits.
func (c *Circuit) Offer(camera int, f frame.Frame) error {
	e := c.eyes[camera]
	if err := e.view.fill(e, f); err != nil {
		return err
	}
	e.view = c.slow.offer(camera, e.view)
	return nil
}

// Reflect runs the slow route on the frames on offer. Any goroutine may call it.
func (c *Circuit) Reflect() error { return c.slow.reflect() }

// Idle lets time pass while no frames come: fear fades and the face returns to rest. It reports
// false, and does nothing else, while a camera is still delivering.
func (c *Circuit) Idle(arrival time.Duration) (Response, bool) {
	c.clock.advance(arrival)
	for _, e := range c.eyes {
		if e.open(c.clock.now) {
			return Response{}, false
		}
	}
	return c.respond(0), true
}

// Stimulate says that something bad has just happened, with an intensity from 0 to 1.
func (c *Circuit) Stimulate(intensity float32, arrival time.Duration) error {
	if intensity < 0 || math.IsNaN(float64(intensity)) || math.IsInf(float64(intensity), 0) {
		return fmt.Errorf("a stimulus runs from 0 to 1, not %g", intensity)
	}
	c.clock.advance(arrival)
	if intensity = min(intensity, 1); intensity > 0 {
		c.stimuli++
		c.acc.Hurt(intensity)
		c.threat.Stimulate(intensity, c.clock.now)
		for _, e := range c.eyes {
			e.looming.Sensitise()
		}
	}
	return nil
}

// Teach binds what is in view to a category.
func (c *Circuit) Teach(category emotion.Category, arrival time.Duration) error {
	_, err := c.Lesson(category, arrival)()
	return err
}

// Lesson is Teach with the work put off, for any goroutine to do. The work says what it bound.
func (c *Circuit) Lesson(category emotion.Category, arrival time.Duration) func() (Subject, error) {
	c.clock.advance(arrival)
	now := c.clock.now
	return func() (Subject, error) { return c.slow.teach(category, now) }
}

// Close frees the circuit's native memory.
func (c *Circuit) Close() {
	for _, e := range c.eyes {
		e.close()
	}
	c.slow.close()
	c.threat.Close()
	c.appraiser.Close()
}
