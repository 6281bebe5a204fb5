package ros2

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// attempts allows for a machine so busy that it starves the node, which then rightly drops frames.
const attempts = 6

// answers is what the peer heard.
type answers struct {
	Fears, Trajectories int
}

// circling renders a loop of 640x480 frames in which faces move in circles.
func circling(faces int, radius float64) (clip []*msgs.Image) {
	const length = 60
	room, camera := scene.NewRoom(1), scene.NewCamera(640, 480, 1)
	defer camera.Close()
	var people []*scene.Thing
	for i := range faces {
		people = append(people, scene.NewFace(uint64(i), float64(i%3-1)))
	}
	for frame := range length {
		down, across := math.Sincos(2 * math.Pi * float64(frame) / length)
		var props []scene.Prop
		for i, person := range people {
			rows := min(faces, 2)
			x, y := float64(i+1)/float64(faces+1), float64(i%rows+1)/float64(rows+1)
			props = append(props, person.At(x+radius*across, y+radius*down, 0.22))
		}
		image := *camera.Image(room.With(props...))
		image.Data = slices.Clone(image.Data)
		clip = append(clip, &image)
	}
	return clip
}

func fullHD() []*msgs.Image { return []*msgs.Image{picture(1920, 1080, 0)} }

// peer builds the Fast DDS program in testdata, unless it is up to date, and gives its command line.
func peer(t *testing.T, clip []*msgs.Image, frames int, more ...string) *exec.Cmd {
	t.Helper()
	const target = "bin/test/peer"
	run(t, "make", "-C", testenv.Root(t), target)
	args := []string{fmt.Sprint(clip[0].Width), fmt.Sprint(clip[0].Height), fmt.Sprint(frames)}
	command := exec.Command(filepath.Join(testenv.Root(t), target), append(args, more...)...)
	var pixels bytes.Buffer
	for _, image := range clip {
		pixels.Write(image.Data)
	}
	command.Stdin = &pixels
	return command
}

func expectAnswers(t *testing.T, atLeast answers, clip []*msgs.Image, frames int, more ...string) {
	t.Helper()
	for range attempts {
		output, err := peer(t, clip, frames, more...).Output()
		require.NoError(t, err)
		var heard answers
		require.NoError(t, json.Unmarshal(output, &heard), "%s", output)
		t.Logf("%d frames of %dx%d got %+v", frames, clip[0].Width, clip[0].Height, heard)
		if heard.Fears >= atLeast.Fears && heard.Trajectories >= atLeast.Trajectories {
			return
		}
	}
	t.Errorf("expected at least %+v", atLeast)
}

func TestAnIndependentPeerHearsAnswersTo98PercentOfItsFrames(t *testing.T) {
	skipIfShort(t)
	onEachVendor(t, func(t *testing.T) {
		startNode(t)
		// A settled head is sent no commands, so the eyes are given a face to follow.
		expectAnswers(t, answers{Fears: 147, Trajectories: 147}, circling(1, 0.15), 150)
	})
}

func TestFullHDArrivesAt30Hz(t *testing.T) {
	skipIfShort(t)
	onEachVendor(t, func(t *testing.T) {
		needBuffer(t)
		startNode(t)
		expectAnswers(t, answers{Fears: 86}, fullHD(), 90)
	})
}

func TestFramesThatLoseAFragmentArriveOnlyWhenReliable(t *testing.T) {
	skipIfShort(t)
	onEachVendor(t, func(t *testing.T) {
		needBuffer(t)
		node := startNode(t)
		// Repairs come in bursts, of which only the newest frame is answered.
		expectAnswers(t, answers{Fears: 30}, fullHD(), 60, "lossy")
		node.kill()

		startNode(t, "-p", "image_reliability:=best_effort", "-p", "image_timeout:=0.5")
		reports := listen(newProbe(t), "/diagnostics", new(msgs.DiagnosticArray))
		spawn(t, peer(t, fullHD(), 0, "lossy"))
		eventually(t, "the diagnosis", reports.shows(reporting("a publisher is connected, but no frames are arriving")))
	})
}

// needBuffer skips a test where the kernel's socket buffers are as small as they are on a stock Linux.
func needBuffer(t *testing.T) {
	t.Helper()
	if warning := rcl.BufferWarning(1920 * 1080 * 3); warning != "" {
		t.Skip("skipped: " + warning)
	}
}
