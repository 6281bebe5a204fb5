package soak

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
)

const (
	pauseFrames, visitFrames, cueFrames, throwFrames = 120, 240, 45, 38

	roundFrames = 4*pauseFrames + visitFrames + 2*cueFrames + throwFrames

	rooms            = 8
	trainedAfter     = 3 // rounds
	calm, frightened = 0.2, 0.5
)

// cast is all that the camera films. It is small, since it counts towards the resident memory.
type cast struct {
	room                           *scene.Room
	person, harmful, harmless, toy *scene.Thing
}

func newCast() cast {
	return cast{
		person:   scene.NewFace(1, 1),
		harmful:  scene.NewThing(scene.Look{Hue: 0, Saturation: 0.9, Value: 0.9, Lobes: 5, Stripes: 3}),
		harmless: scene.NewThing(scene.Look{Hue: 150, Saturation: 0.9, Value: 0.8, Lobes: 3}),
		toy:      scene.NewThing(scene.Look{}),
	}
}

// play is one round of the robot's day. Every round should get the same responses.
func (w *world) play(round int) error {
	if round%3 == 0 { // another bag begins
		w.now, w.room = time.Second, scene.NewRoom(uint64(1+round/3%rooms))
	}
	room := w.room
	w.restartCamera(320+160*(round%2), 240+30*(round%2), room)
	w.pause(room)
	w.visit(room, 1+round%3)
	w.pause(room)

	fear := w.present(room, w.harmless)
	w.score(fear < calm, "the harmless thing was feared")
	w.send(w.teacher, &msgs.String{Data: emotion.Excitement.String()})
	w.pause(room)

	for i := range throwFrames {
		contact := 1.5 - float64(i)*frameTime.Seconds()
		fear = w.show(room.With(w.toy.At(0.5, 0.5, scene.SizeAt(0.1/contact)))).Fear
	}
	w.score(fear >= frightened, "an approach did not startle")
	w.pause(room)

	fear = w.present(room, w.harmful)
	w.score(fear >= frightened || round < trainedAfter, "the harmful thing was not feared")
	w.send(w.bumper, &msgs.Float32{Data: 1})
	for range cueFrames / 3 {
		w.show(room.With(w.harmful.At(0.5, 0.5, 0.25)))
	}
	return w.err
}

func (w *world) score(right bool, miss string) {
	if !right {
		w.misses[miss]++
	}
}

// calibration reports the misses. The two routes race as they would on a robot, so no two rounds
// are quite alike, and each kind of miss is allowed once and then in one round of fifty.
func (w *world) calibration(rounds int, out io.Writer) error {
	for _, miss := range slices.Sorted(maps.Keys(w.misses)) {
		line := fmt.Sprintf("%s: %d in %d rounds", miss, w.misses[miss], rounds)
		fmt.Fprintln(out, line)
		w.expect(w.misses[miss] <= 1+rounds/50, "%s", line)
	}
	return w.err
}

// pause shows the empty room, with bad frames among the good.
func (w *world) pause(room *scene.Room) {
	bad := []*msgs.Image{
		{},
		{Width: 640, Height: 480, Step: 1920, Encoding: "rgb8", Data: []byte{1, 2, 3}},
		{Width: 1, Height: 1, Step: 1, Encoding: "unknown", Data: []byte{0}},
		{Width: 1 << 30, Height: 1 << 30, Step: 1 << 30, Encoding: "mono8", Data: []byte{0}},
	}
	var fear float32
	for i := range pauseFrames {
		if i < len(bad) {
			w.send(w.images, bad[i])
		}
		fear = w.show(room.With()).Fear
	}
	w.score(fear < calm, "the empty room was feared")
}

// visit shows people swaying side by side. They stay longer if the slow route has fallen behind.
func (w *world) visit(room *scene.Room, people int) {
	most := 0
	for i := 0; i < visitFrames || most < people && i < 10*visitFrames; i++ {
		shot := room.With()
		for n := range people {
			shot.Props = append(shot.Props, w.person.At(0.2+0.3*float64(n)+0.02*math.Sin(float64(i)/20), 0.5, 0.28))
		}
		most = max(most, len(w.show(shot).Faces))
	}
	w.score(most >= people, "a face was missed")
	w.score(most <= people, "a face too many was reported")
}

// present shows a thing and gives the fear of it.
func (w *world) present(room *scene.Room, thing *scene.Thing) (fear float32) {
	for range cueFrames {
		fear = w.show(room.With(thing.At(0.5, 0.5, 0.25))).Fear
	}
	return fear
}
