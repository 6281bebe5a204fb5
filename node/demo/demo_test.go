package demo

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func TestMain(m *testing.M) {
	gocv.SetNumThreads(0)
	m.Run()
}

// start runs a demo and watches its dashboard until the first picture. finish waits for the rest of its output.
func start(ctx context.Context, t *testing.T, options Options) (finish func() string) {
	reader, writer := io.Pipe()
	options.Out = writer
	go func() { writer.CloseWithError(Run(ctx, options)) }()
	output := bufio.NewReader(reader)
	greeting, err := output.ReadString('\n')
	require.NoError(t, err)
	var rest bytes.Buffer
	ended := make(chan error)
	go func() {
		_, err := rest.ReadFrom(output)
		ended <- err
	}()

	events, err := http.Get(regexp.MustCompile(`http\S+`).FindString(greeting) + "events?camera=0")
	require.NoError(t, err)
	defer events.Body.Close()
	for updates, update := bufio.NewReader(events.Body), ""; !strings.Contains(update, `"view"`); {
		update, err = updates.ReadString('\n')
		require.NoError(t, err)
	}
	return func() string {
		require.NoError(t, <-ended)
		return rest.String()
	}
}

func TestTheStoryEndsByItselfAndReachesNoRobot(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: the whole story")
	}
	if !testenv.Isolate(t) {
		return
	}
	squatter, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", dashboard.UsualPort))
	require.NoError(t, err)
	defer squatter.Close()
	finish := start(t.Context(), t, Options{Head: "inmoov"})

	for _, table := range []string{"tcp", "udp", "tcp6", "udp6"} {
		sockets, _ := os.ReadFile("/proc/net/" + table) // there may be no IPv6
		for _, socket := range regexp.MustCompile(`(?m)^ *\d+: (\w+):`).FindAllSubmatch(sockets, -1) {
			assert.Equal(t, "0100007F", string(socket[1]), "a %s socket is bound beyond 127.0.0.1", table)
		}
	}
	robot, err := rcl.Open(rcl.Options{Name: "robot", Confined: true})
	require.NoError(t, err)
	defer robot.Close()
	profile, err := head.Load("inmoov")
	require.NoError(t, err)
	for _, kind := range []msgs.Message{profile.Outputs[0].Prototype(), &msgs.Expression{}, &msgs.IdsList{}, &msgs.DiagnosticArray{}} {
		require.Eventually(t, func() bool { return len(robot.Topics(kind)) > 0 }, time.Minute, 50*time.Millisecond, kind.TypeName())
		for _, topic := range robot.Topics(kind) {
			assert.Regexp(t, `^/limbic_demo_\d+/`, topic)
		}
	}

	told := finish()
	t.Log(told)
	assert.Regexp(t, `(?s)the ball +fear (0\.[5-9]\d|1\.00).*3/5 Learning to fear.*purple +fear 0\.[5-9]\d, stress.*5/5 Extinction.*The end`, told)
	saved, err := os.ReadDir(os.Getenv("XDG_STATE_HOME"))
	require.NoError(t, err)
	assert.Empty(t, saved)
}

func TestARecordingPlaysOnceOrUntilInterrupted(t *testing.T) {
	if !testenv.Isolate(t) {
		return
	}
	camera, room, folder := scene.NewCamera(160, 120, 1), scene.NewRoom(1), t.TempDir()
	defer camera.Close()
	for i := range 60 {
		require.True(t, gocv.IMWrite(filepath.Join(folder, fmt.Sprint(i, ".png")), camera.Frame(room.With()).Pixels))
	}
	assert.Contains(t, start(t.Context(), t, Options{Input: folder})(), "Played 60 frames")

	for _, options := range []Options{{Input: folder, Loop: true}, {Input: filepath.Join(folder, "0.png")}} {
		ctx, interrupt := context.WithCancel(t.Context())
		finish := start(ctx, t, options)
		interrupt()
		finish()
	}
}

// A file stands in for the device: OpenCV reads both through one interface.
func TestAWebcamIsShownUntilItStops(t *testing.T) {
	path := testenv.Shared(t, "data/video/single_face.mp4")
	if !testenv.Isolate(t) {
		return
	}
	webcam, err := gocv.VideoCaptureFile(path)
	require.NoError(t, err)
	defer webcam.Close()
	err = stage(t.Context(), func(ctx context.Context, s *studio) error {
		err := s.relay(ctx, webcam, "front")
		assert.Eventually(t, func() bool { return s.takeFeeling().emotion != "" }, time.Minute, 50*time.Millisecond)
		return err
	}, Options{Out: io.Discard})
	assert.EqualError(t, err, "the camera front has stopped")
}

func TestUnusableInputIsRefusedAtOnce(t *testing.T) {
	assert.ErrorContains(t, Run(t.Context(), Options{Input: "missing.mp4"}), "missing.mp4")
	assert.ErrorContains(t, Run(t.Context(), Options{Input: os.DevNull}), "is no camera")
}
