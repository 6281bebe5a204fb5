package bench

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/native"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/frame"
)

// load is what the circuit is given.
type load struct {
	size           image.Point
	jpeg           bool
	faces, cameras int
}

// clip shows the faces swaying, in rows of five.
func (l load) clip(b *testing.B) (clip []msgs.Message) {
	const frames = 20
	camera, bgr := scene.NewCamera(l.size.X, l.size.Y, 1), gocv.NewMat()
	defer camera.Close()
	defer bgr.Close()
	room, face := scene.NewRoom(3), scene.NewFace(2, 1)
	for i := range frames {
		shot := room.With()
		for n := range l.faces {
			shot.Props = append(shot.Props, face.At(0.12+0.19*float64(n%5)+0.01*math.Sin(2*math.Pi*float64(i)/frames), 0.3+0.4*float64(n/5), 0.18))
		}
		if !l.jpeg {
			clip = append(clip, camera.Image(shot))
			continue
		}
		require.NoError(b, camera.Frame(shot).ToBGR(&bgr))
		encoded, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, bgr, []int{gocv.IMWriteJpegQuality, 80})
		require.NoError(b, err)
		clip = append(clip, &msgs.CompressedImage{Data: append([]byte(nil), encoded.GetBytes()...)})
		encoded.Close()
	}
	return clip
}

// run times one frame from every camera, from its message through both routes.
func (l load) run(b *testing.B) {
	p := params.Default()
	p.ImageTopics = make([]string, l.cameras)
	c, err := circuit.New(p)
	require.NoError(b, err)
	defer c.Close()
	var decoder frame.Decoder
	defer decoder.Close()
	clip := l.clip(b)

	var now time.Duration
	var response circuit.Response
	step := func() {
		now += frameTime
		for camera := range l.cameras {
			image, err := decoder.Decode(clip[int(now/frameTime)%len(clip)])
			require.NoError(b, err)
			response, err = c.Step(camera, image, circuit.Moment{Arrival: now, Stamp: now})
			require.NoError(b, err)
		}
	}
	step() // the first frame is searched in full
	start := cpuTime()
	for b.Loop() {
		step()
	}
	b.ReportMetric(microseconds(cpuTime()-start, b.N), "cpu-us/op")
	require.Len(b, response.Faces, l.faces)
}

func BenchmarkScale(b *testing.B) {
	native.Prepare()
	vga := image.Pt(640, 480)
	for _, size := range []image.Point{{320, 240}, vga, {1280, 720}, {1920, 1080}, {3840, 2160}} {
		b.Run(fmt.Sprintf("%dx%d/raw", size.X, size.Y), load{size, false, 1, 1}.run)
		b.Run(fmt.Sprintf("%dx%d/jpeg", size.X, size.Y), load{size, true, 1, 1}.run)
	}
	for _, faces := range []int{0, 5, 10} {
		b.Run(fmt.Sprintf("%d faces", faces), load{vga, false, faces, 1}.run)
	}
	for _, cameras := range []int{2, 4} {
		b.Run(fmt.Sprintf("%d cameras", cameras), load{vga, false, 1, cameras}.run)
	}
}
