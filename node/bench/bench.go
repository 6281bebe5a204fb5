// Package bench times the code that the node runs, in CPU time on one thread.
package bench

import (
	"errors"
	"math"
	"time"

	"golang.org/x/sys/unix"

	"github.com/limbic/limbic/amygdala/helmholtz"
	"github.com/limbic/limbic/amygdala/maps"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/frame"
)

const (
	passes     = 3 // each figure is that of the quickest
	clipFrames = 60
	frameTime  = time.Second / 30
)

// Run gives the microseconds that each part takes, by name:
//
//   - fast_route: a raw 640x480 rgb8 message to fear and motor commands
//   - slow_route: tracking, reading and rehearsing the one face in that frame
//   - shm_cycle: wake and sleep of BLA and CeA at the sizes of Yau's experiment 3
//   - maps_step: one learning presentation to Pavlou's four maps
func Run() (map[string]float64, error) {
	fast, slow, err := routes()
	return map[string]float64{
		"fast_route": fast,
		"slow_route": slow,
		"shm_cycle":  repeat(helmholtz.Workload(), 1000),
		"maps_step":  repeat(maps.Workload(), 2660),
	}, err
}

func repeat(step func(), count int) float64 {
	quickest := time.Duration(math.MaxInt64)
	for range passes {
		start := cpuTime()
		for range count {
			step()
		}
		quickest = min(quickest, cpuTime()-start)
	}
	return microseconds(quickest, count)
}

// routes times a default circuit that has learned a fear, so that no part of it is idle.
func routes() (fast, slow float64, err error) {
	c, err := circuit.New(params.Default())
	if err != nil {
		return 0, 0, err
	}
	defer c.Close()
	var decoder frame.Decoder
	defer decoder.Close()
	motors, clip := head.NewMotors(c.Profile()), film()

	const count = 5 * clipFrames
	var now time.Duration
	fast, slow = math.Inf(1), math.Inf(1)
	for range passes {
		var fastTime, slowTime time.Duration
		for i := range count {
			now += frameTime
			start := cpuTime()
			image, decodeErr := decoder.Decode(clip[i%clipFrames])
			response, reflexErr := c.Reflex(0, image, circuit.Moment{Arrival: now, Stamp: now})
			motors.Command(response.Joints.Positions, now)
			answered := cpuTime()
			err = errors.Join(decodeErr, reflexErr, c.Offer(0, image), c.Reflect())
			fastTime, slowTime = fastTime+answered-start, slowTime+cpuTime()-answered
			if err == nil && i%clipFrames == clipFrames*2/3 {
				err = c.Stimulate(1, now)
			}
			if err != nil {
				return 0, 0, err
			}
		}
		fast, slow = min(fast, microseconds(fastTime, count)), min(slow, microseconds(slowTime, count))
	}
	return fast, slow, nil
}

// film shows a swaying face while an object crosses the room.
func film() (clip []*msgs.Image) {
	camera := scene.NewCamera(640, 480, 1)
	defer camera.Close()
	room, face, thing := scene.NewRoom(1), scene.NewFace(1, 1), scene.NewThing(scene.RandomLook(1))
	for i := range clipFrames {
		t := float64(i) / clipFrames
		clip = append(clip, camera.Image(room.With(face.At(0.35+0.03*math.Sin(2*math.Pi*t), 0.4, 0.35), thing.At(1.4*t-0.2, 0.82, 0.2))))
	}
	return clip
}

// cpuTime is the whole process's, so that garbage collection counts.
func cpuTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t) // this clock always exists
	return time.Duration(t.Nano())
}

func microseconds(total time.Duration, count int) float64 {
	return math.Round(float64(total)/float64(count)/10) / 100
}
