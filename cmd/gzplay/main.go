//go:build gazebo

// Command gzplay runs the head in Gazebo and plays it a short story. "make sim" builds and starts it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/limbic/limbic/internal/gazebo/stage"
)

const interval = 3 * time.Second // between acts

// act shows a prop.
type act struct {
	title    string
	prop     stage.Prop
	duration time.Duration
	stimuli  []float32
}

func story() []act {
	pairing := act{"the red cube, then a stimulus", stage.Cube, time.Second, []float32{1}}
	return []act{
		{"a ball is thrown", stage.Ball, 3 * time.Second, nil},
		{"a picture", stage.Picture, 4 * time.Second, nil},
		pairing, pairing, pairing, pairing,
		{"the blue drum alone", stage.Drum, 2 * time.Second, nil},
		{"the red cube alone", stage.Cube, 2 * time.Second, nil},
	}
}

func main() {
	options := stage.Options{Log: os.Stderr}
	flag.StringVar(&options.Gazebo, "gazebo", "", "the `folder` that holds bin/gz")
	flag.StringVar(&options.World, "world", "", "the absolute path of launch/gazebo, or of a copy")
	flag.StringVar(&options.Limbic, "limbic", "bin/limbic", "the node's `program`; what follows -- goes to its run command")
	flag.StringVar(&options.Bridge, "bridge", "bin/gzbridge", "the bridge's `program`")
	flag.BoolVar(&options.Window, "window", false, "open Gazebo's window")
	flag.Parse()
	options.NodeFlags = flag.Args()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := play(ctx, options); err != nil && ctx.Err() == nil {
		fmt.Fprintln(os.Stderr, "gzplay:", err)
		os.Exit(1)
	}
}

func play(ctx context.Context, options stage.Options) error {
	s, err := stage.Start(ctx, options)
	if err != nil {
		return err
	}
	defer s.Close()
	for _, a := range story() {
		if _, err := s.Play(interval); err != nil {
			return err
		}
		take, err := s.Show(a.prop, a.duration, a.stimuli...)
		if err != nil {
			return err
		}
		fmt.Printf("%-30s peak fear %.2f, then %s\n", a.title, take.Peak(stage.Fear), take[len(take)-1].Affect.Emotion)
	}
	return nil
}
