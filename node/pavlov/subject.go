package pavlov

import (
	"math"
	"time"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
)

// A trial shows a cue for two seconds, with any stimulus near the end, and then the empty room for five.
const (
	cueFrames, readFrame, stimulusFrame = 20, 5, 15
	cuePeriod                           = 100 * time.Millisecond
	gapFrames, gapPeriod                = 5, time.Second // an empty room needs few frames

	width, height = 160, 120
	cueSize       = 0.25
)

// cue is the things that are shown together.
type cue []scene.Prop

// laboratory is one seed's room and cues: three objects of different colours, and the first in other hues.
type laboratory struct {
	seed    uint64
	room    *scene.Room
	a, b, c cue
	shifted map[float64]cue
}

func newLaboratory(seed uint64) *laboratory {
	first := scene.RandomLook(3 * seed)
	paint := func(look scene.Look, hueShift, x float64) cue {
		look.Hue = math.Mod(first.Hue+hueShift, 360)
		return cue{scene.NewThing(look).At(x, 0.5, cueSize)}
	}
	lab := &laboratory{
		seed: seed, room: scene.NewRoom(seed), shifted: map[float64]cue{},
		a: paint(first, 0, 0.3), b: paint(scene.RandomLook(3*seed+1), 120, 0.7), c: paint(scene.RandomLook(3*seed+2), 240, 0.3),
	}
	for _, shift := range hueShifts() {
		lab.shifted[shift] = paint(first, shift, 0.3)
	}
	return lab
}

// subject is one robot in the laboratory.
type subject struct {
	*laboratory
	circuit *circuit.Circuit
	camera  *scene.Camera
	now     time.Duration
	err     error // the first one
}

// test puts a new robot through a protocol.
func (lab *laboratory) test(p protocol) ([]float64, error) {
	c, err := circuit.New(params.Default())
	if err != nil {
		return nil, err
	}
	defer c.Close()
	s := &subject{laboratory: lab, circuit: c, camera: scene.NewCamera(width, height, lab.seed)}
	defer s.camera.Close()
	s.gap()
	fears := p(s)
	return fears, s.err
}

// frame shows a cue once, and gives the robot's fear.
func (s *subject) frame(c cue, period time.Duration) float64 {
	s.now += period
	response, err := s.circuit.Step(0, s.camera.Frame(s.room.With(c...)), circuit.Moment{Arrival: s.now, Stamp: s.now})
	s.note(err)
	return float64(response.Fear)
}

func (s *subject) note(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *subject) gap() {
	for range gapFrames {
		s.frame(nil, gapPeriod)
	}
}

// show presents a cue for some frames, and gives the fear of it before any stimulus.
func (s *subject) show(c cue, frames int, intensity float32) (fear float64) {
	for i := range frames {
		if level := s.frame(c, cuePeriod); i == readFrame {
			fear = level
		}
		if i == stimulusFrame {
			s.note(s.circuit.Stimulate(intensity, s.now))
		}
	}
	return fear
}

// trials gives the fear on each of some trials. An intensity of 0 is no stimulus, and a nil cue no cue.
func (s *subject) trials(count int, c cue, intensity float32) (fears []float64) {
	for range count {
		fears = append(fears, s.show(c, cueFrames, intensity))
		s.gap()
	}
	return fears
}

// probe gives the fear of a cue from a look so short that it extinguishes little.
func (s *subject) probe(c cue) float64 {
	defer s.gap()
	return s.show(c, readFrame+1, 0)
}

// train is trials, with a probe after the last.
func (s *subject) train(count int, c cue, intensity float32) []float64 {
	return append(s.trials(count, c, intensity), s.probe(c))
}

// freeze stops the maps from learning.
func (s *subject) freeze() {
	p := params.Default()
	p.FearLearning = false
	s.circuit.Configure(p)
}
