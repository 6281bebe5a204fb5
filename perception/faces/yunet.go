package faces

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gocv.io/x/gocv"
)

const (
	yunetFile = "face_detection_yunet_2023mar.onnx"

	yunetScanSide  = 320 // the frame's longer side in a scan
	yunetPollSide  = 96  // the picture in which a face is confirmed
	yunetPollFace  = 44
	yunetAdmitting = 0.8 // scores
	yunetKeeping   = 0.6
	yunetOverlap   = 0.3 // boxes that overlap more are one face
	yunetMostBoxes = 500

	// FER2013's square against YuNet's box, measured on pasted faces: its side over the geometric
	// mean of the box's, and how much higher it lies, in sides.
	yunetScale, yunetRise = 1.1, 0.04
)

// The columns of YuNet's result.
const (
	boxX, boxY, boxWidth, boxHeight          = 0, 1, 2, 3
	rightEyeX, rightEyeY, leftEyeX, leftEyeY = 4, 5, 6, 7
	score                                    = 14
)

// yunet is the YuNet network. It is loaded twice, since a change of input size is slow.
type yunet struct {
	wide, narrow   gocv.FaceDetectorYN
	colour, result gocv.Mat
}

func newYuNet(path string) (detector, error) {
	if path == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("set faces.yunet_model: %w", err)
		}
		path = filepath.Join(cache, "limbic", "models", yunetFile)
	}
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("YuNet is missing; run 'make models' or set faces.yunet_model: %w", err)
	}
	y := &yunet{
		wide: loadYuNet(path, yunetAdmitting), narrow: loadYuNet(path, yunetKeeping),
		colour: gocv.Zeros(yunetPollSide, yunetPollSide, gocv.MatTypeCV8UC3), result: gocv.NewMat(),
	}
	var unloaded gocv.FaceDetectorYN
	if y.wide == unloaded || y.narrow == unloaded || y.narrow.Detect(y.colour, &y.result) == 0 {
		y.close()
		return nil, errors.Join(fmt.Errorf("%s is not YuNet's ONNX file", path), gocv.LastExceptionError())
	}
	return y, nil
}

func loadYuNet(path string, threshold float32) gocv.FaceDetectorYN {
	return gocv.NewFaceDetectorYNWithParams(path, "", square(yunetPollSide), threshold, yunetOverlap, yunetMostBoxes,
		int(gocv.NetBackendDefault), int(gocv.NetTargetCPU))
}

// scan always takes in the whole frame: the network is quick only while its input keeps one size.
func (y *yunet) scan(p *pyramid, s search, known []pose) (found []sighting) {
	v := viewOf(p.bounds(), max(float64(max(p.size.X, p.size.Y))/yunetScanSide, 1), 0)
	tilts := []float64{s.tilt}
	if s.thorough {
		tilts = append(tilts, scanTilt, -scanTilt)
	}
	known = slices.Clip(known)
	for _, v.pose.tilt = range tilts {
		for _, face := range y.detect(p, &y.wide, v) {
			if !slices.ContainsFunc(known, face.pose.covers) {
				found, known = append(found, face), append(known, face.pose)
			}
		}
	}
	return found
}

func (y *yunet) confirm(p *pyramid, near pose) (best sighting) {
	for _, face := range y.detect(p, &y.narrow, view{near, yunetPollFace, square(yunetPollSide)}) {
		if face.pose.covers(near) {
			best = best.orBetter(face)
		}
	}
	return best
}

func (y *yunet) admit(p *pyramid, near pose) sighting {
	if face := y.confirm(p, near); face.confidence >= yunetAdmitting {
		return face
	}
	return sighting{}
}

func (y *yunet) detect(p *pyramid, network *gocv.FaceDetectorYN, v view) (found []sighting) {
	p.note(gocv.CvtColor(p.renderBright(v), &y.colour, gocv.ColorGrayToBGR))
	if network.GetInputSize() != v.size {
		network.SetInputSize(v.size)
	}
	if network.Detect(y.colour, &y.result) == 0 {
		p.note(gocv.LastExceptionError())
		return nil
	}
	for row := range y.result.Rows() {
		at := func(column int) float64 { return float64(y.result.GetFloatAt(row, column)) }
		width, height := at(boxWidth), at(boxHeight)
		face := v.locate(at(boxX)+width/2, at(boxY)+height/2, yunetScale*math.Sqrt(width*height)).
			turned(math.Atan2(at(leftEyeY)-at(rightEyeY), at(leftEyeX)-at(rightEyeX))).
			shifted(0, -yunetRise)
		found = append(found, sighting{face, at(score)})
	}
	return found
}

func (y *yunet) close() {
	y.wide.Close()
	y.narrow.Close()
	closeAll(y.colour, y.result)
}
