//go:build gazebo

// Command gzbridge stands in for ros_gz_bridge where ROS is not installed. It reads the same file.
//
//	gzbridge bridge.yaml [--ros-args -r __ns:=/sim]
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/limbic/limbic/internal/gazebo"
	"github.com/limbic/limbic/internal/gazebo/transport"
	"github.com/limbic/limbic/internal/throttle"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gzbridge:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	own, ros := rcl.SplitArgs(os.Args[1:])
	if len(own) != 1 {
		return errors.New("usage: gzbridge FILE.yaml [--ros-args ...]")
	}
	routes, err := gazebo.LoadRoutes(own[0])
	if err != nil {
		return err
	}
	args, err := rcl.ParseArgs(ros)
	if err != nil {
		return err
	}

	b := bridge{gazebo: transport.Open()}
	defer b.gazebo.Close()
	if b.ros, err = rcl.Open(rcl.Options{Name: "gzbridge", Args: args}); err != nil {
		return err
	}
	defer b.ros.Close()
	b.warner = throttle.New(b.ros.Log)
	for _, route := range routes {
		if err := b.open(route); err != nil {
			return err
		}
	}
	<-ctx.Done()
	return nil
}

type bridge struct {
	gazebo *transport.Node
	ros    *rcl.Node
	warner *throttle.Warner
}

func (b *bridge) open(route gazebo.Route) error {
	topic, err := b.ros.Resolve(route.ROSTopic)
	if err != nil {
		return err
	}
	if route.FromGazebo() {
		return b.toROS(route, topic)
	}
	return b.toGazebo(route, topic)
}

func (b *bridge) toROS(route gazebo.Route, topic string) error {
	publisher, err := b.ros.Advertise(topic, route.Prototype(), pubsub.QoS{})
	if err != nil {
		return err
	}
	return b.gazebo.Subscribe(route.GazeboTopic, route.GazeboType(), func(data []byte) {
		message, err := route.ToROS(data)
		if err == nil {
			err = publisher.Publish(message)
		}
		b.report(topic, err)
	})
}

func (b *bridge) toGazebo(route gazebo.Route, topic string) error {
	publisher, err := b.gazebo.Advertise(route.GazeboTopic, route.GazeboType())
	if err != nil {
		return err
	}
	_, err = b.ros.Subscribe(topic, route.Prototype(), pubsub.QoS{}, func(delivery pubsub.Delivery) {
		if delivery.Err != nil {
			b.report(topic, delivery.Err)
			return
		}
		data, err := route.ToGazebo(delivery.Message)
		if err == nil {
			err = publisher.Publish(data)
		}
		b.report(topic, err)
	})
	return err
}

func (b *bridge) report(topic string, err error) {
	if err != nil && !errors.Is(err, rcl.ErrClosed) {
		b.warner.Warnf("a message on %s did not cross: %v", topic, err)
	}
}
