//go:build gazebo

// Package stage runs Gazebo, the bridge and an unchanged "limbic run" as three processes, and
// advances the world one camera frame at a time. A slow machine then slows the world down instead
// of dulling the robot's reflexes.
package stage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/limbic/limbic/internal/gazebo"
	"github.com/limbic/limbic/internal/gazebo/transport"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	// FrameTime is the camera's period in simulated time.
	FrameTime     = 40 * time.Millisecond
	stepsPerFrame = 4 // of the physics

	patience = 2 * time.Minute // of real time, for anything at all
)

// Options says where the parts are.
type Options struct {
	Gazebo         string // the folder that holds bin/gz
	World          string // a folder like launch/gazebo, as an absolute path
	Limbic, Bridge string // the programs
	NodeFlags      []string
	Window         bool // open Gazebo's own window too
	Log            io.Writer
}

// Moment is the world just after the node has answered a frame. Its maps are never changed.
type Moment struct {
	Time   time.Duration
	Affect *msgs.Affect
	Joints map[string]float64    // as the physics has them
	Places map[string][3]float64 // of the models, in metres
}

// Stage is a running simulation.
type Stage struct {
	ctx      context.Context
	stop     context.CancelCauseFunc
	dismiss  context.CancelFunc // ends the children, which outlast ctx so that no request is left hanging
	children sync.WaitGroup
	gazebo   *transport.Node
	ros      *rcl.Node

	publishers map[string]*rcl.Publisher
	now        time.Duration

	heard              chan struct{}
	mu                 sync.Mutex
	latest             Moment
	jointsAt, placesAt time.Duration
}

// Start returns once the loop is closed. Close must follow. It sets this process's Gazebo and ROS variables.
func Start(ctx context.Context, o Options) (*Stage, error) {
	environment, err := confine(o)
	if err != nil {
		return nil, err
	}
	s := &Stage{gazebo: transport.Open(), publishers: map[string]*rcl.Publisher{}, heard: make(chan struct{}, 1), latest: Moment{Affect: &msgs.Affect{}}}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	for _, step := range []func() error{func() error { return s.launch(o, environment) }, s.connect, s.warmUp} {
		if err := step(); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close ends the processes and waits for them.
func (s *Stage) Close() {
	if s.ros != nil {
		s.ros.Close()
	}
	s.gazebo.Close()
	s.stop(nil)
	s.dismiss()
	s.children.Wait()
}

func (s *Stage) connect() (err error) {
	if s.ros, err = rcl.Open(rcl.Options{Name: "stage", Namespace: namespace, Confined: true}); err != nil {
		return err
	}
	return errors.Join(
		listen(s, "/limbic/affect", &msgs.Affect{}, func(affect *msgs.Affect) { s.latest.Affect = affect }),
		listen(s, "/joint_states", &msgs.JointState{}, s.hearJoints),
		s.gazebo.Subscribe("/world/room/pose/info", "gz.msgs.Pose_V", func(data []byte) {
			if poses, err := gazebo.ParseProto(data); err == nil {
				s.hear(func() { s.hearPlaces(poses) })
			}
		}),
	)
}

// Publish sends a message on a ROS topic in the simulation's namespace, once something listens there.
func (s *Stage) Publish(topic string, message msgs.Message) (err error) {
	publisher := s.publishers[topic]
	if publisher == nil {
		if publisher, err = s.ros.Advertise(namespace+"/"+topic, message, pubsub.QoS{}); err != nil {
			return err
		}
		s.publishers[topic] = publisher
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) && s.ctx.Err() == nil; time.Sleep(FrameTime) {
		if listeners, _ := publisher.Subscribers(); listeners > 0 {
			return publisher.Publish(message)
		}
	}
	return errors.Join(context.Cause(s.ctx), fmt.Errorf("nothing listens on %s", topic))
}

func listen[M msgs.Message](s *Stage, topic string, prototype M, note func(M)) error {
	_, err := s.ros.Subscribe(namespace+topic, prototype, pubsub.QoS{}, func(delivery pubsub.Delivery) {
		if delivery.Err == nil {
			s.hear(func() { note(delivery.Message.(M)) })
		}
	})
	return err
}

func (s *Stage) hear(note func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	note()
	select {
	case s.heard <- struct{}{}:
	default:
	}
}

func (s *Stage) hearJoints(state *msgs.JointState) {
	s.jointsAt, s.latest.Joints = state.Header.Stamp.Duration(), map[string]float64{}
	for i, position := range state.Position[:min(len(state.Position), len(state.Name))] {
		s.latest.Joints[state.Name[i]] = position
	}
}

func (s *Stage) hearPlaces(poses gazebo.Proto) {
	const each, name, position, x, y, z = 2, 2, 4, 2, 3, 4
	at := gazebo.HeaderOf(poses).Stamp.Duration()
	if at == s.placesAt && s.latest.Places != nil {
		return
	}
	s.placesAt, s.latest.Places = at, map[string][3]float64{}
	for _, pose := range poses.Messages(each) {
		if _, taken := s.latest.Places[pose.Text(name)]; !taken { // models come before their parts
			p := pose.Message(position)
			s.latest.Places[pose.Text(name)] = [3]float64{p.Double(x), p.Double(y), p.Double(z)}
		}
	}
}

// warmUp offers frames until everyone has found everyone, and the node has moved the face off its zeros.
func (s *Stage) warmUp() error {
	if err := s.until(patience, func() bool { return s.latest.Places != nil }); err != nil {
		return fmt.Errorf("waiting for Gazebo: %w", err)
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		moment, err := s.step(time.Second)
		if err != nil && !errors.Is(err, errSilence) {
			return err
		}
		if err == nil && moment.Joints["lower_lip"] > 0.01 {
			return nil
		}
	}
	return errors.New("the loop from Gazebo's camera through the node to the joints did not close")
}

var errSilence = errors.New("the simulation has gone silent")

// Step advances the world by a frame and waits for the node's answer to it.
func (s *Stage) Step() (Moment, error) { return s.step(patience) }

func (s *Stage) step(wait time.Duration) (Moment, error) {
	const pause, multiStep = 2, 4
	request := gazebo.AppendNumber(gazebo.AppendNumber(nil, pause, 1), multiStep, stepsPerFrame)
	if err := s.gazebo.Request("/world/room/control", "gz.msgs.WorldControl", request, patience/4); err != nil {
		return Moment{}, err
	}
	s.now += FrameTime
	var moment Moment
	err := s.until(wait, func() bool {
		moment = s.latest
		return moment.Affect.Header.Stamp.Duration() > s.now-FrameTime && min(s.jointsAt, s.placesAt) >= s.now
	})
	if moment.Time = s.now; err != nil {
		return moment, fmt.Errorf("at %v, with the node at %v: %w", s.now, moment.Affect.Header.Stamp.Duration(), err)
	}
	return moment, nil
}

// until waits for what has been heard to meet a condition.
func (s *Stage) until(wait time.Duration, condition func() bool) error {
	for timeout := time.After(wait); s.ctx.Err() == nil; {
		s.mu.Lock()
		met := condition()
		s.mu.Unlock()
		if met {
			return nil
		}
		select {
		case <-s.heard:
		case <-s.ctx.Done():
		case <-timeout:
			return errSilence
		}
	}
	return context.Cause(s.ctx)
}
