// Package soak runs the live node over real DDS for a long time, and checks that it neither leaks nor drifts.
package soak

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/limbic/limbic/node/ros2"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// LeastFrames is the shortest soak that can tell a leak from warming up.
const LeastFrames = 4 * roundFrames

// reports is how many lines of progress a soak prints.
const reports = 20

// Run pushes at least the given number of frames through a node, each as soon as the last is
// answered, on simulated time. The node is confined to loopback and its own namespace, and its
// memory is thrown away. The error names the checks that failed.
func Run(ctx context.Context, frames int, limits Limits, out io.Writer) (err error) {
	if frames < LeastFrames {
		return fmt.Errorf("a soak needs at least %d frames", LeastFrames)
	}
	folder, err := os.MkdirTemp("", "limbic-soak")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	namespace := fmt.Sprintf("/limbic_soak_%d", os.Getpid())
	args, err := rcl.ParseArgs([]string{
		"-r", "/clock:=clock", "-p", "use_sim_time:=true", "-p", "sandbox:=true",
		"-p", "memory.file:=" + filepath.Join(folder, "memory"), "--log-level", "error",
	})
	if err != nil {
		return err
	}
	host, err := ros2.Open(rcl.Options{Name: "limbic", Namespace: namespace, Args: args, Confined: true})
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() { stopped <- host.Run(running) }()
	defer func() {
		stop()
		err = errors.Join(err, <-stopped)
	}()

	w, err := newWorld(ctx, namespace)
	if err != nil {
		return err
	}
	defer w.close()
	rounds := (frames + roundFrames - 1) / roundFrames
	var history []usage
	fmt.Fprintln(out, usageHeading)
	for round := range rounds {
		if err := w.play(round); err != nil {
			return fmt.Errorf("at frame %d: %w", w.frames, err)
		}
		if round*reports/rounds != (round+1)*reports/rounds {
			used, err := measure(w)
			if err != nil {
				return err
			}
			history = append(history, used)
			fmt.Fprintln(out, used)
		}
	}
	return errors.Join(w.calibration(rounds, out), limits.check(history))
}
