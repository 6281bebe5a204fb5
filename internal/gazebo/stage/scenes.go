//go:build gazebo

package stage

import (
	"fmt"
	"time"

	"github.com/limbic/limbic/msgs"
)

// Prop is the name of a model in the room, and the cue that brings it before the head.
type Prop string

// The props. The ball is thrown a second after its cue.
const (
	Ball    Prop = "ball"
	Cube    Prop = "cube"
	Drum    Prop = "drum"
	Picture Prop = "picture"
)

const (
	wings        = -2.9 // metres along x: a prop behind this is off stage
	stimulusTime = 5 * FrameTime
	cueFrames    = 250 // a cue takes real time, so on a busy machine it may take many frames
)

// Take is a run of frames.
type Take []Moment

// Peak is the highest that a figure rose.
func (t Take) Peak(of func(Moment) float64) float64 {
	peak := of(t[0])
	for _, moment := range t {
		peak = max(peak, of(moment))
	}
	return peak
}

// Fear is the node's fear at a moment.
func Fear(m Moment) float64 { return float64(m.Affect.Fear) }

// Play lets some simulated time pass.
func (s *Stage) Play(duration time.Duration) (take Take, err error) {
	take = make(Take, duration/FrameTime)
	for i := range take {
		if take[i], err = s.Step(); err != nil {
			return nil, err
		}
	}
	return take, nil
}

// Bring puts a prop before the head, until Remove.
func (s *Stage) Bring(prop Prop) error { return s.await(string(prop), prop, true) }

// Remove takes it away.
func (s *Stage) Remove(prop Prop) error { return s.await("clear", prop, false) }

// Show brings a prop on for some time. Any stimuli follow, with the prop still in view.
func (s *Stage) Show(prop Prop, duration time.Duration, stimuli ...float32) (Take, error) {
	if err := s.Bring(prop); err != nil {
		return nil, err
	}
	take, err := s.Play(duration)
	for _, intensity := range stimuli {
		if err == nil {
			err = s.Publish("limbic/stimulus", &msgs.Float32{Data: intensity})
		}
		if err == nil {
			_, err = s.Play(stimulusTime)
		}
	}
	if err != nil {
		return nil, err
	}
	return take, s.Remove(prop)
}

// await gives a cue and steps until the prop is on or off stage.
func (s *Stage) await(cue string, prop Prop, on bool) error {
	if err := s.Publish("cue", &msgs.String{Data: cue}); err != nil {
		return err
	}
	for range cueFrames {
		if moment, err := s.Step(); err != nil || (moment.Places[string(prop)][0] > wings) == on {
			return err
		}
	}
	return fmt.Errorf("the cue %q did not move the %s", cue, prop)
}
