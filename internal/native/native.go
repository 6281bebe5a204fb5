// Package native sets up the C and C++ libraries of the process.
package native

// #cgo pkg-config: opencv4
// void native_silence_opencv(void);
import "C"

import (
	"os"

	"gocv.io/x/gocv"
)

// Prepare keeps OpenCV to the calling thread, since the images are too small for a pool to pay. It
// also turns off the logs of OpenCV and its FFmpeg, whose failures Limbic reports in its own words,
// unless their environment variables ask for them.
func Prepare() {
	gocv.SetNumThreads(0)
	if os.Getenv("OPENCV_LOG_LEVEL") == "" {
		C.native_silence_opencv() // the variable is read before Go starts, and GoCV has no call for this
	}
	if os.Getenv("OPENCV_FFMPEG_LOGLEVEL") == "" {
		_ = os.Setenv("OPENCV_FFMPEG_LOGLEVEL", "-8") // AV_LOG_QUIET
	}
}
