package recording

import (
	"fmt"
	"path/filepath"
	"time"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/frame"
)

const (
	// autoRotate is OpenCV's CAP_PROP_ORIENTATION_AUTO, which GoCV does not name.
	autoRotate gocv.VideoCaptureProperties = 49
	// intactShare of the stated frames must play; the count is often an estimate.
	intactShare = 0.9
)

func openVideo(path string, options Options) (*Recording, error) {
	absolute, err := filepath.Abs(path) // so that FFmpeg takes no name with a colon for a URL
	if err != nil {
		return nil, err
	}
	video, err := gocv.VideoCaptureFileWithAPI(absolute, gocv.VideoCaptureFFmpeg)
	if err != nil || video.CodecString() == "ansi" { // FFmpeg would draw a text file
		video.Close()
		return nil, fmt.Errorf("%s is not a bag, an image or a video, or it is too damaged to read", path)
	}
	if err := frame.CheckSize(int(video.Get(gocv.VideoCaptureFrameWidth)), int(video.Get(gocv.VideoCaptureFrameHeight))); err != nil {
		video.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	video.Set(autoRotate, 1)
	if rate := video.Get(gocv.VideoCaptureFPS); rate > 0 {
		options.Rate = rate
	}
	stated := max(0, int(video.Get(gocv.VideoCaptureFrameCount)))

	events := func(yield func(Event) bool) {
		pixels := gocv.NewMat()
		defer pixels.Close()
		var at time.Duration
		played := 0
		for ; video.Read(&pixels) && !pixels.Empty(); played++ {
			if position := seconds(video.Get(gocv.VideoCapturePosMsec) / 1000); position > at {
				at = position
			} else if played > 0 { // a bare stream has no times
				at += seconds(1 / options.Rate)
			}
			if !yield(shot(path, at, frame.Frame{Pixels: pixels}, nil)) {
				return
			}
		}
		if reached := max(float64(played), at.Seconds()*options.Rate+1); reached < intactShare*float64(stated) {
			options.Warn(fmt.Sprintf("%s: truncated: the video ends after %d of its %d frames", path, played, stated))
		}
	}
	return &Recording{
		Cameras: []string{filepath.Base(path)}, Frames: stated, Files: []string{path},
		Events: events, Close: func() { video.Close() },
	}, nil
}
