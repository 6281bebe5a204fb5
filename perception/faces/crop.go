package faces

import (
	"errors"
	"math"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/perception/cortex"
	"github.com/limbic/limbic/perception/frame"
)

const (
	sampleSpacing = 1.5 // pixels between the samples that a crop averages: bilinear ones then miss none
	mostSamples   = 4   // along one pixel of a crop
)

// Crop writes the face to dst as the cortex reads it: upright, and framed as the training faces are.
// The frame is the one that Track was given. A Face that holds only a Box is cut out as it stands.
func Crop(dst *gocv.Mat, grey gocv.Mat, face Face) error {
	if err := checkGrey(grey); err != nil {
		return err
	}
	var large gocv.Mat
	defer func() { _ = large.Close() }()
	if face.pose == (pose{}) {
		area := face.Box.Pixels(frame.Size(grey))
		if area.Empty() {
			return errors.New("the face's box holds none of the frame")
		}
		large = grey.Region(area)
	} else {
		side := cortex.Side * min(max(math.Round(face.pose.side/sampleSpacing/cortex.Side), 1), mostSamples)
		transform := newTransform()
		defer transform.Close()
		large = gocv.NewMat()
		if err := warp(&large, grey, view{face.pose, side, square(int(side))}, transform); err != nil {
			return err
		}
	}
	return gocv.Resize(large, dst, square(cortex.Side), 0, 0, gocv.InterpolationArea)
}

func checkGrey(grey gocv.Mat) error {
	if grey.Empty() || grey.Type() != gocv.MatTypeCV8UC1 {
		return errors.New("faces are found in 8-bit grey frames of at least one pixel")
	}
	return nil
}
