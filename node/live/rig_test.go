package live

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/params"
)

const (
	cameraTopic     = "/camera/image_raw"
	trajectoryTopic = "/face_controller/joint_trajectory"
	frameTime       = time.Second / 15
)

var room = sync.OnceValue(func() *scene.Room { return scene.NewRoom(1) })

func TestMain(m *testing.M) {
	gocv.SetNumThreads(0)
	m.Run()
}

// rig is a running node. It lives in a synctest bubble, where waiting takes no time and a leaked
// goroutine fails the test.
type rig struct {
	*Node
	t      *testing.T
	bus    *testBus
	camera *scene.Camera
	stop   func() error

	mu  sync.Mutex
	log strings.Builder
}

func configured(t *testing.T, assignments ...string) params.Params {
	p := params.Default()
	p.MemoryPersist = false
	for _, assignment := range assignments {
		require.NoError(t, p.Assign(assignment))
	}
	return p
}

func start(t *testing.T, assignments ...string) *rig {
	return startOn(t, newTestBus("/limbic"), assignments...)
}

func startOn(t *testing.T, bus *testBus, assignments ...string) *rig {
	r := &rig{t: t, bus: bus, camera: scene.NewCamera(320, 240, 1)}
	var err error
	r.Node, err = New(bus, configured(t, assignments...), slog.New(slog.NewTextHandler(r, nil)))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error, 1)
	go func() { result <- r.Run(ctx) }()
	r.stop = sync.OnceValue(func() error {
		cancel()
		return <-result
	})
	t.Cleanup(func() {
		_ = r.stop() // a test that cares has checked it
		r.camera.Close()
		require.Empty(t, bus.openTopics())
	})
	return r
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// film shows the node the props for a time.
func (r *rig) film(d time.Duration, props ...scene.Prop) {
	for range d / frameTime {
		image := r.camera.Image(room().With(props...))
		image.Header = msgs.Header{Stamp: msgs.NewTime(time.Duration(time.Now().UnixNano()) - 900*time.Millisecond), FrameID: "eye"}
		r.bus.deliver(cameraTopic, image)
		wait(frameTime)
	}
}

func (r *rig) stimulate() { r.bus.deliver("/limbic/stimulus", &msgs.Float32{Data: 1}) }

func (r *rig) hold(on bool) { r.bus.deliver("/limbic/hold", &msgs.Bool{Data: on}) }

func (r *rig) trajectories() []*msgs.JointTrajectory {
	return take[*msgs.JointTrajectory](r.bus, trajectoryTopic)
}

func (r *rig) fear() float32 { return last(r.t, take[*msgs.Float32](r.bus, "/limbic/fear")).Data }

// diagnosis waits for the next report on a part of the node.
func (r *rig) diagnosis(part string) msgs.DiagnosticStatus {
	wait(reportEvery)
	for _, status := range last(r.t, take[*msgs.DiagnosticArray](r.bus, "/diagnostics")).Status {
		if strings.HasPrefix(status.Name, "limbic: "+part) {
			return status
		}
	}
	r.t.Fatal("no diagnosis of", part)
	return msgs.DiagnosticStatus{}
}

func last[T any](t *testing.T, all []T) T {
	t.Helper()
	require.NotEmpty(t, all)
	return all[len(all)-1]
}
