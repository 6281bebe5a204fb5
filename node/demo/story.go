package demo

import (
	"iter"
	"math"
	"time"

	"github.com/limbic/limbic/internal/scene"
)

const (
	width, height = 640, 480
	frameRate     = 30
	roomSeed      = 2
)

// beat is a few seconds of the story.
type beat struct {
	title, text string // start a chapter, if set
	seconds     float64
	props       func(t float64) []scene.Prop // t seconds into the beat; nil leaves the room empty
	stimulus    bool                         // one comes at the start of the beat
	reading     string                       // if set, the robot's response to the beat is told under this name
}

// story is the script. It says only what happens in the room: how the robot responds is measured.
func story() []beat {
	neutral := scene.Person{Face: scene.NewFace(2, 0), Body: scene.NewBody(205)}
	smiling := scene.Person{Face: scene.NewFace(2, 1), Body: neutral.Body}
	ball := scene.NewThing(scene.Look{Hue: 355, Saturation: 0.85, Value: 0.8})
	purple := scene.NewThing(scene.Look{Hue: 285, Saturation: 0.75, Value: 0.8, Lobes: 7, Stripes: 3, Turn: 0.7})
	blue := scene.NewThing(scene.Look{Hue: 195, Saturation: 0.85, Value: 0.9, Lobes: 3, Stripes: 2, Turn: 2.1})
	toy := func(thing *scene.Thing, x, y float64) func(float64) []scene.Prop {
		return func(float64) []scene.Prop { return []scene.Prop{thing.At(x, y, 0.22)} }
	}
	pause := func(seconds float64) beat { return beat{seconds: seconds} }

	beats := []beat{
		{title: "A visitor", text: "Someone steps up and smiles. The robot looks at them and mirrors the face.", seconds: 0.5},
		{seconds: 4.5, reading: "the visitor", props: func(t float64) []scene.Prop {
			person, near := neutral, math.Sin(math.Pi/2*min(t/1.5, 1))
			if t > 2 {
				person = smiling
			}
			return person.At(1.1-0.52*near, 0.38, 0.26+0.05*near, float64(width)/height)
		}},
		pause(0.8),

		{title: "Startle", text: "A ball flies at its head. This fear is innate.", seconds: 1},
		{seconds: 1.3, reading: "the ball", props: func(t float64) []scene.Prop {
			return []scene.Prop{ball.At(0.36+0.04*t, 0.5-0.25*t*(1.3-t), scene.SizeAt(0.06/(1.42-t)))}
		}},
		pause(2.7),

		{title: "Learning to fear", text: "Each time the purple toy appears, something bad happens.", seconds: 0.3},
	}
	for _, reading := range []string{"the toy, at first sight", "after one pairing", "after two"} {
		beats = append(beats, beat{seconds: 1, props: toy(purple, 0.35, 0.6), reading: reading},
			beat{seconds: 0.4, props: toy(purple, 0.35, 0.6), stimulus: true}, pause(2))
	}
	beats = append(beats,
		pause(0.6),
		beat{title: "The test", text: "A blue toy takes its place, and the purple one turns up elsewhere.",
			seconds: 1.5, props: toy(blue, 0.35, 0.6), reading: "blue"},
		pause(0.4),
		beat{seconds: 2, props: toy(purple, 0.68, 0.55), reading: "purple"},
		beat{title: "Extinction", text: "The purple toy keeps coming back, and nothing bad happens.", seconds: 0.3},
	)
	for visit := range 7 {
		beats = append(beats, beat{seconds: 2, props: toy(purple, 0.32+0.18*float64(visit%3), 0.6)}, pause(0.3))
	}
	return append(beats, pause(2.4), beat{seconds: 1.5, props: toy(purple, 0.5, 0.6), reading: "purple, in the end"})
}

// cue is one frame of the story.
type cue struct {
	*beat
	at          time.Duration
	shot        scene.Shot
	first, last bool // of its beat
}

// cues films the beats in a room.
func cues(room *scene.Room, beats []beat) iter.Seq[cue] {
	return func(yield func(cue) bool) {
		played := 0
		for i := range beats {
			b := &beats[i]
			frames := int(math.Round(b.seconds * frameRate))
			for frame := range frames {
				c := cue{b, time.Duration(played) * time.Second / frameRate, room.With(), frame == 0, frame == frames-1}
				if b.props != nil {
					c.shot.Props = b.props(float64(frame) / frameRate)
				}
				if played++; !yield(c) {
					return
				}
			}
		}
	}
}
