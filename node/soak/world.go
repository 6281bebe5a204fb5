package soak

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	frameTime = time.Second / 30
	patience  = time.Minute // for any one thing that the node should do
)

// world is a second ROS node that plays camera, clock and bumper, and hears the answers.
type world struct {
	ctx                            context.Context
	node                           *rcl.Node
	images, clock, bumper, teacher *rcl.Publisher
	answers                        chan *msgs.Affect
	camera                         *scene.Camera
	cast

	now    time.Duration
	frames int
	misses map[string]int // wrong responses, by kind
	err    error          // the first failure; nothing more is done after it
}

func newWorld(ctx context.Context, namespace string) (*world, error) {
	node, err := rcl.Open(rcl.Options{Name: "world", Namespace: namespace, Confined: true})
	if err != nil {
		return nil, err
	}
	w := &world{ctx: ctx, node: node, answers: make(chan *msgs.Affect, 16), cast: newCast(), misses: map[string]int{}}
	_, w.err = node.Subscribe(namespace+"/limbic/affect", &msgs.Affect{}, pubsub.QoS{Depth: 10}, func(d pubsub.Delivery) {
		if answer, ok := d.Message.(*msgs.Affect); ok && len(w.answers) < cap(w.answers) {
			w.answers <- answer
		}
	})
	w.clock = w.advertise("clock", &msgs.Clock{})
	w.bumper = w.advertise("limbic/stimulus", &msgs.Float32{})
	w.teacher = w.advertise("limbic/teach", &msgs.String{})
	return w, nil
}

func (w *world) close() {
	w.node.Close()
	if w.camera != nil {
		w.camera.Close()
	}
}

// advertise starts a publisher, and waits for the node to subscribe.
func (w *world) advertise(name string, prototype msgs.Message) (p *rcl.Publisher) {
	if w.err == nil {
		p, w.err = w.node.Advertise(w.node.Namespace+"/"+name, prototype, pubsub.QoS{Depth: 2})
	}
	w.await("the node did not subscribe to "+name, func() bool {
		now, _ := p.Subscribers()
		return now > 0
	})
	return p
}

func (w *world) await(failure string, done func() bool) {
	for deadline := time.Now().Add(patience); w.err == nil && !done(); time.Sleep(10 * time.Millisecond) {
		w.err = w.ctx.Err()
		w.expect(time.Now().Before(deadline), "%s", failure)
	}
}

func (w *world) expect(holds bool, failure string, args ...any) {
	if w.err == nil && !holds {
		w.err = fmt.Errorf(failure, args...)
	}
}

func (w *world) send(p *rcl.Publisher, message msgs.Message) {
	if w.err == nil {
		w.err = p.Publish(message)
	}
}

// restartCamera replaces the camera, as a driver that is restarted does, and sends frames until
// the first is answered.
func (w *world) restartCamera(width, height int, room *scene.Room) {
	if w.camera != nil {
		w.camera.Close()
		w.err = errors.Join(w.err, w.images.Close())
	}
	w.camera, w.images = scene.NewCamera(width, height, uint64(w.frames)), w.advertise("camera/image_raw", &msgs.Image{})
	w.await("a restarted camera was not heard", func() bool { return w.exchange(room.With(), time.Second) != nil })
}

// show films a shot and gives the node's answer, which must be in range.
func (w *world) show(shot scene.Shot) *msgs.Affect {
	answer := w.exchange(shot, patience)
	if answer == nil {
		w.expect(false, "a frame was not answered")
		return &msgs.Affect{}
	}
	sound := answer.Fear >= 0 && answer.Fear <= 1 && answer.Looming >= 0 && answer.Looming <= 1 &&
		math.Abs(float64(answer.Valence)) <= 1 && math.Abs(float64(answer.Arousal)) <= 1
	for _, position := range answer.JointPositions {
		sound = sound && math.Abs(position) < math.Pi
	}
	if !sound {
		w.expect(false, "an answer is out of range: %+v", answer)
	}
	return answer
}

func (w *world) exchange(shot scene.Shot, wait time.Duration) *msgs.Affect {
	if w.err != nil {
		return nil
	}
	w.now += frameTime
	w.frames++
	w.send(w.clock, &msgs.Clock{Clock: msgs.NewTime(w.now)})
	image := w.camera.Borrow(shot)
	image.Header = msgs.Header{Stamp: msgs.NewTime(w.now), FrameID: "camera"}
	w.send(w.images, image)
	for timeout := time.After(wait); ; {
		select {
		case answer := <-w.answers:
			if answer.Header == image.Header {
				return answer
			}
		case <-timeout:
			return nil
		case <-w.ctx.Done():
			w.err = w.ctx.Err()
			return nil
		}
	}
}
