// Package ros2 tests 'limbic run' as a process, on each DDS vendor, in networks of the tests' own.
package ros2

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	patience = 60 * time.Second
	period   = time.Second / 30

	cameraTopic     = "/camera/image_raw"
	fearTopic       = "/limbic/fear"
	affectTopic     = "/limbic/affect"
	trajectoryTopic = "/face_controller/joint_trajectory"
)

var vendors = []string{rcl.FastDDS, rcl.Cyclone}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(5 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: streams frames in real time")
	}
}

// isolated runs a test in a network of its own, where the node and the probes use the vendor.
func isolated(vendor string, test func(*testing.T)) func(*testing.T) {
	return func(t *testing.T) {
		testenv.Binary(t)
		if !testenv.Isolate(t) {
			return
		}
		for _, variable := range os.Environ() {
			if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ROS_") || strings.Contains(name, "DDS_") || strings.HasPrefix(name, "FASTRTPS_") {
				require.NoError(t, os.Unsetenv(name))
			}
		}
		setenv(t, "RMW_IMPLEMENTATION", vendor)
		test(t)
	}
}

// setenv serves parallel tests too, which t.Setenv refuses: an isolated test is alone in its process.
func setenv(t *testing.T, name, value string) { require.NoError(t, os.Setenv(name, value)) }

func onEachVendor(t *testing.T, test func(*testing.T)) {
	for _, vendor := range vendors {
		t.Run(vendor, isolated(vendor, test))
	}
}

// process is a running program, which ends with the test.
type process struct {
	*exec.Cmd
	mutex  sync.Mutex
	output bytes.Buffer
}

func spawn(t *testing.T, command *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: command}
	p.Stdout, p.Stderr = p, p
	if p.SysProcAttr == nil {
		p.SysProcAttr = new(syscall.SysProcAttr)
	}
	p.SysProcAttr.Pdeathsig = syscall.SIGKILL
	require.NoError(t, p.Start())
	t.Cleanup(func() {
		p.kill()
		if t.Failed() {
			t.Logf("%s said:\n%s", p.Path, p.said())
		}
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(text)
}

func (p *process) said() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.String()
}

func (p *process) says(t *testing.T, text string) {
	t.Helper()
	eventually(t, "the words "+text, func() bool { return strings.Contains(p.said(), text) })
}

func (p *process) signal(t *testing.T, signal syscall.Signal) {
	t.Helper()
	require.NoError(t, p.Process.Signal(signal))
}

// stop sends a signal and expects a clean exit.
func (p *process) stop(t *testing.T, signal syscall.Signal) {
	t.Helper()
	p.signal(t, signal)
	require.NoError(t, p.Wait())
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	_ = p.Wait()
}

func startNode(t *testing.T, rosArgs ...string) *process {
	t.Helper()
	p := spawn(t, exec.Command(testenv.Binary(t), append([]string{"run", "--ros-args"}, rosArgs...)...))
	p.says(t, "joined ROS 2")
	return p
}

// probe is the rest of the robot.
type probe struct {
	*rcl.Node
	t *testing.T
}

func newProbe(t *testing.T) probe {
	t.Helper()
	node, err := rcl.Open(rcl.Options{Name: "probe"})
	require.NoError(t, err)
	t.Cleanup(node.Close)
	return probe{node, t}
}

func (p probe) advertise(topic string, prototype msgs.Message, qos pubsub.QoS) *rcl.Publisher {
	p.t.Helper()
	publisher, err := p.Advertise(topic, prototype, qos)
	require.NoError(p.t, err)
	return publisher
}

// repeat publishes a message until a condition holds.
func (p probe) repeat(publisher *rcl.Publisher, message msgs.Message, what string, condition func() bool) {
	p.t.Helper()
	eventually(p.t, what, func() bool {
		require.NoError(p.t, publisher.Publish(message))
		time.Sleep(period)
		return condition()
	})
}

// record holds what a topic has carried.
type record[M msgs.Message] struct {
	*rcl.Subscription
	mutex    sync.Mutex
	messages []M
}

func listen[M msgs.Message](p probe, topic string, prototype M) *record[M] {
	p.t.Helper()
	r := new(record[M])
	var err error
	r.Subscription, err = p.Subscribe(topic, prototype, pubsub.QoS{Depth: 1000}, func(d pubsub.Delivery) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if assert.NoError(p.t, d.Err) {
			r.messages = append(r.messages, d.Message.(M))
		}
	})
	require.NoError(p.t, err)
	return r
}

func (r *record[M]) all() []M {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.messages)
}

func (r *record[M]) count() int { return len(r.all()) }

// grows gives a condition that holds once n more messages have come.
func (r *record[M]) grows(n int) func() bool {
	before := r.count()
	return func() bool { return r.count() >= before+n }
}

// shows gives a condition that holds once a message from now on fits.
func (r *record[M]) shows(fits func(M) bool) func() bool {
	before := r.count()
	return func() bool { return slices.ContainsFunc(r.all()[before:], fits) }
}

// reporting gives a test of whether a diagnostic message holds some words.
func reporting(words string) func(*msgs.DiagnosticArray) bool {
	return func(report *msgs.DiagnosticArray) bool {
		return slices.ContainsFunc(report.Status, func(s msgs.DiagnosticStatus) bool { return strings.Contains(s.Message, words) })
	}
}

// figure is one of the first camera's counts.
func figure(report *msgs.DiagnosticArray, key string) int {
	values := report.Status[0].Values
	n, _ := strconv.Atoi(values[slices.IndexFunc(values, func(v msgs.KeyValue) bool { return v.Key == key })].Value)
	return n
}

// picture is a grey frame whose header carries a number.
func picture(width, height, number int) *msgs.Image {
	return &msgs.Image{
		Header: msgs.Header{Stamp: msgs.NewTime(time.Second + time.Duration(number)*period), FrameID: strconv.Itoa(number)},
		Width:  uint32(width), Height: uint32(height), Step: uint32(3 * width), Encoding: "rgb8",
		Data: bytes.Repeat([]byte{100}, 3*width*height),
	}
}

func thumbnail(number int) *msgs.Image { return picture(64, 48, number) }

func answering(number int) func(*msgs.Affect) bool {
	return func(a *msgs.Affect) bool { return a.Header.FrameID == strconv.Itoa(number) }
}
