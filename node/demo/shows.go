package demo

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/recording"
	"github.com/limbic/limbic/perception/frame"
)

// choose opens the input and gives its show, and what to call afterwards.
func choose(input string) (play show, release func(), err error) {
	if input == "" {
		return tellStory, func() {}, nil
	}
	if info, err := os.Stat(input); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		webcam, err := gocv.VideoCaptureFileWithAPI(input, gocv.VideoCaptureV4L2)
		if err != nil {
			_ = webcam.Close()
			return nil, nil, fmt.Errorf("%s is no camera, is in use, or needs membership of the group video", input)
		}
		return func(ctx context.Context, s *studio) error { return s.relay(ctx, webcam, input) }, func() { _ = webcam.Close() }, nil
	}
	clip, err := recording.Open(input, recording.Options{})
	if err != nil {
		return nil, nil, err
	}
	clip.Close()
	return func(ctx context.Context, s *studio) error { return s.replay(ctx, input) }, func() {}, nil
}

// tellStory plays the built-in story to a robot that has forgotten any earlier telling, and narrates it.
func tellStory(ctx context.Context, s *studio) error {
	if err := s.robot.Forget(); err != nil {
		return err
	}
	camera, beats := scene.NewCamera(width, height, 1), story()
	defer camera.Close()
	var caption dashboard.Caption
	for _, b := range beats {
		if b.title != "" {
			caption.Chapters++
		}
	}
	for c := range cues(scene.NewRoom(roomSeed), beats) {
		if c.first {
			s.takeFeeling()
			if c.title != "" {
				caption.Chapter, caption.Title, caption.Text = caption.Chapter+1, c.title, c.text
				s.page.Narrate(caption)
				fmt.Fprintf(s.out, "\n%d/%d %s. %s\n", caption.Chapter, caption.Chapters, c.title, c.text)
			}
			if c.stimulus {
				s.robot.Stimulate(1)
			}
		}
		if err := s.publish(ctx, camera.Image(c.shot), c.at); err != nil {
			return err
		}
		if c.last && c.reading != "" {
			felt := s.takeFeeling()
			fmt.Fprintf(s.out, "    %-24s fear %.2f, %s\n", c.reading, felt.fear, felt.emotion)
		}
	}
	s.page.Narrate(dashboard.Caption{Title: "The end", Text: "Try your own camera: limbic demo /dev/video0"})
	fmt.Fprintln(s.out, "\nThe end. Try your own camera: limbic demo /dev/video0")
	return nil
}

// relay shows a webcam until ctx ends.
func (s *studio) relay(ctx context.Context, webcam *gocv.VideoCapture, name string) error {
	s.page.Narrate(dashboard.Caption{Title: "Your camera", Text: "Smile at it, thrust something at it, or show it a thing and press Stimulus."})
	pixels := gocv.NewMat()
	defer pixels.Close()
	for start := time.Now(); webcam.Read(&pixels) && !pixels.Empty(); {
		if err := s.publish(ctx, imageOf(frame.Frame{Pixels: pixels}), time.Since(start)); err != nil {
			return err
		}
	}
	return fmt.Errorf("the camera %s has stopped", name)
}

// replay shows a recording's frames at its own speed. A photo is shown until ctx ends.
func (s *studio) replay(ctx context.Context, path string) error {
	clip, err := recording.Open(path, recording.Options{})
	if err != nil {
		return err
	}
	defer clip.Close()
	s.page.Narrate(dashboard.Caption{Title: "Playing", Text: path})
	frames, fault := 0, fmt.Errorf("%s holds no frame", path)
	s.takeFeeling()
	for e := range clip.Events {
		if e.Kind != recording.Frame || e.Err != nil {
			fault = cmp.Or(e.Err, fault)
			continue
		}
		image := imageOf(e.Frame)
		for at, again := e.Time, true; again; at, again = at+time.Second/frameRate, clip.Still {
			if err := s.publish(ctx, image, at); err != nil {
				return err
			}
		}
		frames++
	}
	if frames == 0 {
		return fault
	}
	fmt.Fprintf(s.out, "Played %d frames; the highest fear was %.2f.\n", frames, s.takeFeeling().fear)
	return nil
}

func imageOf(f frame.Frame) *msgs.Image {
	encoding := "bgr8"
	switch {
	case f.Pixels.Channels() == 1:
		encoding = "mono8"
	case f.RGB:
		encoding = "rgb8"
	}
	unpadded := f.Pixels.Clone()
	defer unpadded.Close()
	return &msgs.Image{
		Width: uint32(unpadded.Cols()), Height: uint32(unpadded.Rows()), Encoding: encoding,
		Step: uint32(unpadded.Step()), Data: unpadded.ToBytes(),
	}
}
