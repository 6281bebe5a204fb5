// Package cvlog silences OpenCV and its FFmpeg, whose failures Limbic reports in its own words.
package cvlog

// #cgo pkg-config: opencv4
// void cvlog_silence(void);
import "C"

import "os"

// Silence turns off each of the two logs, unless its environment variable asks for it.
func Silence() {
	if os.Getenv("OPENCV_LOG_LEVEL") == "" {
		C.cvlog_silence() // the variable is read before Go starts, and GoCV has no call for this
	}
	if os.Getenv("OPENCV_FFMPEG_LOGLEVEL") == "" {
		_ = os.Setenv("OPENCV_FFMPEG_LOGLEVEL", "-8") // AV_LOG_QUIET
	}
}
