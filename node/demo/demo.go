// Package demo runs the live node beside a camera of its own, with the dashboard on. It cannot reach a real robot:
// both nodes are bound to loopback, keep to a namespace made for the run, and save no memory.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/ros2"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// browserWait is how long the show is held for someone to open the dashboard.
const browserWait = 6 * time.Second

// Options says what to show.
type Options struct {
	Input string // a webcam's device or a recording; empty is the built-in story
	Loop  bool   // start again at the end
	Head  string // a head profile; empty is the default
	Port  uint16 // the dashboard's
	Out   io.Writer
}

// show plays once through a studio's camera.
type show func(ctx context.Context, s *studio) error

// Run plays the show to its end, or until ctx ends, which is no error.
func Run(ctx context.Context, options Options) error {
	play, release, err := choose(options.Input)
	if err != nil {
		return err
	}
	defer release()
	return stage(ctx, play, options)
}

// stage sets up the robot and its studio, and plays a show there.
func stage(ctx context.Context, play show, options Options) error {
	node, err := confinement(options.Head)
	if err != nil {
		return err
	}
	host, err := ros2.Open(node)
	if err != nil {
		return err
	}
	s, err := openStudio(node, host, options)
	if err != nil {
		host.Abandon()
		return err
	}
	defer s.close()

	running, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() { stopped <- host.Run(running) }()
	err = s.perform(running, play, options.Loop)
	stop()
	if errors.Is(err, ctx.Err()) {
		err = nil
	}
	return cmp.Or(err, <-stopped)
}

// confinement is the options of a node that nothing outside the demo listens to.
func confinement(head string) (rcl.Options, error) {
	arguments := []string{
		"-p", "sandbox:=true", "-p", "memory.persist:=false", "-p", "use_sim_time:=true",
		"-r", "/clock:=clock", "-r", "/diagnostics:=diagnostics", "--log-level", "error", "--disable-rosout-logs",
	}
	if head != "" {
		arguments = append(arguments, "-p", fmt.Sprintf("head.profile:=%q", head))
	}
	args, err := rcl.ParseArgs(arguments)
	return rcl.Options{Name: "limbic", Namespace: fmt.Sprintf("/limbic_demo_%d", os.Getpid()), Args: args, Confined: true}, err
}

func (s *studio) perform(ctx context.Context, play show, loop bool) error {
	fmt.Fprintf(s.out, "Watch it at %s (Ctrl-C stops)\n", s.page.URL())
	s.page.Narrate(dashboard.Caption{Title: "Starting"})
	waiting, done := context.WithTimeout(ctx, browserWait)
	defer done()
	s.page.AwaitViewer(waiting)
	if err := s.awaitNode(ctx); err != nil {
		return err
	}
	for {
		if err := play(ctx, s); err != nil || !loop {
			return err
		}
	}
}
