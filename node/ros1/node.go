// Package ros1 runs the live node on ROS 1.
//
// It takes the master's and the peers' protocols from goroslib, and moves the messages itself:
// goroslib's own publishers wait for a stalled subscriber and cannot count their subscribers.
package ros1

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"sync/atomic"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/pubsub"
)

const rosoutDepth = 100

// Node is the live node, joined to a ROS 1 master.
type Node struct {
	Live *live.Node
	Log  *slog.Logger
	bus  *bus
}

// Start waits for the master, reads the node's parameters from it and opens the topics. Remaps are
// ROS 1's own arguments, such as "__ns:=robot", and rosArgs is what follows --ros-args. Run must follow.
func Start(ctx context.Context, remaps, rosArgs []string, console io.Writer) (*Node, error) {
	s, err := readSettings(remaps, rosArgs)
	if err != nil {
		return nil, err
	}
	if err := s.args.Apply(new(params.Default()), s.names); err != nil { // report a slip before waiting
		return nil, err
	}
	var rosout atomic.Pointer[pubsub.Publisher]
	n := &Node{Log: s.args.Logger(s.names, console, func(line *msgs.Log) error {
		if p := rosout.Load(); p != nil {
			line.Name = s.names.Name()
			return (*p).Publish(line.ROS1())
		}
		return nil
	})}
	if n.bus, err = join(ctx, s, n.Log); err != nil {
		return nil, err
	}
	if err := n.start(s, &rosout); err != nil {
		n.bus.close()
		return nil, err
	}
	return n, nil
}

func (n *Node) start(s settings, rosout *atomic.Pointer[pubsub.Publisher]) error {
	topic, err := n.bus.Resolve("/rosout")
	if err != nil {
		return err
	}
	log, err := n.bus.Advertise(topic, new(msgs.ROS1Log), pubsub.QoS{Depth: rosoutDepth, Latched: true})
	if err != nil {
		return err
	}
	rosout.Store(&log)
	p := params.Default()
	if err := n.bus.master.readParameters(&p); err != nil {
		return fmt.Errorf("reading the parameters from the master: %w", err)
	}
	if err := s.args.Apply(&p, s.names); err != nil {
		return err
	}
	n.Live, err = live.New(n.bus, p, n.Log)
	return err
}

// Run works until ctx ends or ROS tells the node to shut down, and then leaves the graph.
func (n *Node) Run(ctx context.Context) error {
	defer n.bus.close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(n.bus.dismissed, stop)()
	return n.Live.Run(ctx)
}
