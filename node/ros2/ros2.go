// Package ros2 hosts the live node on ROS 2, with its parameter, lifecycle and memory services.
package ros2

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// commonFrame is the size of a 640x480 colour frame. A socket buffer that cannot hold one may lose
// every frame, so that is said at start-up, before any has to arrive.
const commonFrame = 640 * 480 * 3

// Host is the live node and its place in the ROS 2 graph.
type Host struct {
	Live *live.Node
	Log  *slog.Logger
	node *rcl.Node
}

// Open reads the parameters in options.Args and joins the graph. Run or Abandon must follow.
func Open(options rcl.Options) (*Host, error) {
	names, err := options.Args.Names(options.Name, options.Namespace)
	if err != nil {
		return nil, err
	}
	p := params.Default()
	if err := options.Args.Apply(&p, names); err != nil {
		return nil, err
	}
	node, err := rcl.Open(options)
	if err != nil {
		return nil, err
	}
	h := &Host{node: node, Log: node.Log}
	if h.Live, err = live.New(bus{node}, p, node.Log); err != nil {
		node.Close()
		return nil, err
	}
	if err := h.serve(p); err != nil {
		h.Abandon()
		return nil, err
	}
	h.Log.Info(fmt.Sprintf("joined ROS 2 domain %d as %s, with %s", node.Domain(), node.Name(), node.Vendor()))
	if warning := rcl.BufferWarning(commonFrame); warning != "" {
		h.Log.Warn(warning)
	}
	return h, nil
}

func (h *Host) serve(p params.Params) error {
	return cmp.Or(
		serveParameters(h.node, p, h.Live.Configure),
		serveLifecycle(h.node, p.Autostart, h.Live.SetActive),
		rcl.Serve(h.node, "~/save", trigger(h.Live.Save, "saved")),
		rcl.Serve(h.node, "~/forget", trigger(h.Live.Forget, "forgotten")),
	)
}

func trigger(act func() error, done string) func(*msgs.TriggerRequest) *msgs.TriggerResponse {
	return func(*msgs.TriggerRequest) *msgs.TriggerResponse {
		if err := act(); err != nil {
			return &msgs.TriggerResponse{Message: err.Error()}
		}
		return &msgs.TriggerResponse{Success: true, Message: done}
	}
}

// Run works until ctx ends. Then it rests the face, saves the memory and leaves the graph.
func (h *Host) Run(ctx context.Context) error {
	defer h.node.Close()
	return h.Live.Run(ctx)
}

// Abandon releases a host that will not run. It sends no motor command.
func (h *Host) Abandon() {
	h.Live.SetActive(false)
	ended, end := context.WithCancel(context.Background())
	end()
	_ = h.Run(ended) // the caller has a worse error to report
}
