package demo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/limbic/limbic/internal/tempo"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2"
	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	discoveryTimeout = 20 * time.Second
	answerTimeout    = time.Second // after which a frame counts as lost
	curtainUp        = time.Second // the clock at the start of a show; 0 would mean that there is none
	unreadAnswers    = 8
)

// studio is the robot's surroundings: a ROS 2 node that publishes a camera and a clock and hears the response.
type studio struct {
	node          *rcl.Node
	images, clock *rcl.Publisher
	answered      chan msgs.Time // the stamps of the frames that the robot has answered
	tempo         tempo.Tempo
	robot         *live.Node
	page          *dashboard.Dashboard
	out           io.Writer

	mu   sync.Mutex
	felt feeling
}

func openStudio(like rcl.Options, host *ros2.Host, options Options) (_ *studio, err error) {
	s := &studio{robot: host.Live, out: options.Out, answered: make(chan msgs.Time, unreadAnswers)}
	like.Name = "camera"
	if s.node, err = rcl.Open(like); err != nil {
		return nil, err
	}
	if s.images, err = s.node.Advertise(like.Namespace+"/camera/image_raw", new(msgs.Image), pubsub.QoS{Depth: 1}); err == nil {
		s.clock, err = s.node.Advertise(like.Namespace+"/clock", new(msgs.Clock), pubsub.QoS{Depth: 1})
	}
	if err == nil {
		_, err = s.node.Subscribe(like.Namespace+"/limbic/affect", new(msgs.Affect), pubsub.QoS{}, s.hear)
	}
	if err == nil {
		s.page, err = dashboard.Serve(host.Live, options.Port)
	}
	if err != nil {
		s.node.Close()
		return nil, err
	}
	return s, nil
}

func (s *studio) close() {
	s.page.Close()
	s.node.Close()
}

// awaitNode returns once the robot has subscribed to the camera and the clock.
func (s *studio) awaitNode(ctx context.Context) error {
	const poll = 20 * time.Millisecond
	for deadline := time.Now().Add(discoveryTimeout); ctx.Err() == nil; time.Sleep(poll) {
		watching, _ := s.images.Subscribers()
		timed, _ := s.clock.Subscribers()
		if watching > 0 && timed > 0 {
			return nil
		}
		if time.Now().After(deadline) {
			return errors.New("the demo's two nodes did not find each other: is UDP on 127.0.0.1 blocked?")
		}
	}
	return ctx.Err()
}

// publish sends an image once its time in the show has come, and waits for the answer. The show's time is the
// robot's clock, as in a simulation, so on a busy machine it runs slowly but turns out the same.
func (s *studio) publish(ctx context.Context, image *msgs.Image, at time.Duration) error {
	image.Header = msgs.Header{Stamp: msgs.NewTime(curtainUp + at), FrameID: "camera"}
	// The clock goes before the wait, so that the image does not overtake it.
	if err := cmp.Or(s.clock.Publish(&msgs.Clock{Clock: image.Header.Stamp}), s.tempo.Wait(ctx, at), s.images.Publish(image)); err != nil {
		return err
	}
	for timeout := time.After(answerTimeout); ; {
		select {
		case stamp := <-s.answered:
			if stamp == image.Header.Stamp {
				return nil
			}
		case <-timeout:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *studio) hear(d pubsub.Delivery) {
	if affect, ok := d.Message.(*msgs.Affect); ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.felt = feeling{max(s.felt.fear, affect.Fear), affect.Emotion}
		select {
		case s.answered <- affect.Header.Stamp:
		default:
		}
	}
}

// feeling is the highest fear that the robot has published over some time, and its last emotion.
type feeling struct {
	fear    float32
	emotion string
}

// takeFeeling is the feeling since the last call.
func (s *studio) takeFeeling() (felt feeling) {
	s.mu.Lock()
	defer s.mu.Unlock()
	felt, s.felt.fear = s.felt, 0
	return felt
}
