package ros2

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// cameraVariable makes the test program a camera, whose frames all carry the variable's number.
const cameraVariable = "LIMBIC_TEST_CAMERA"

func TestMain(m *testing.M) {
	if number, err := strconv.Atoi(os.Getenv(cameraVariable)); err == nil {
		log.Fatal(film(number))
	}
	m.Run()
}

func film(number int) error {
	node, err := rcl.Open(rcl.Options{Name: "camera"})
	if err != nil {
		return err
	}
	camera, err := node.Advertise(cameraTopic, new(msgs.Image), pubsub.QoS{})
	for ; err == nil; time.Sleep(3 * period) {
		err = camera.Publish(picture(160, 120, number))
	}
	return err
}

// host is a second network namespace, at the other end of a virtual cable.
type host struct {
	t   *testing.T
	pid int
}

func newHost(t *testing.T) host {
	holder := exec.Command("sleep", "600")
	holder.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	h := host{t, spawn(t, holder).Process.Pid}
	for _, setting := range []string{
		fmt.Sprint("link add near type veth peer name far netns ", h.pid), "address add 10.77.0.1/24 dev near", "link set near up",
	} {
		run(t, "ip", strings.Fields(setting)...)
	}
	for _, setting := range []string{"link set lo up", "address add 10.77.0.2/24 dev far", "link set far up"} {
		h.ip(setting)
	}
	// Each end comes up in its own time, and Fast DDS never uses an interface that was not up when it started.
	eventually(t, "the link", func() bool {
		return strings.Contains(run(t, "ip", "link", "show", "near"), "state UP") && strings.Contains(h.ip("link show far"), "state UP")
	})
	return h
}

func (h host) enter(command ...string) []string {
	return append([]string{"--net", "--target", strconv.Itoa(h.pid)}, command...)
}

func (h host) ip(setting string) string {
	return run(h.t, "nsenter", h.enter(strings.Fields("ip "+setting)...)...)
}

func (h host) startCamera(number int) *process {
	command := exec.Command("nsenter", h.enter(os.Args[0])...)
	command.Env = append(os.Environ(), fmt.Sprint(cameraVariable, "=", number))
	return spawn(h.t, command)
}

func TestACameraOnAnotherHostIsFoundAgain(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, vendor := range vendors {
		t.Run(vendor, func(t *testing.T) {
			t.Parallel() // most of the time goes on waiting for leases to end
			isolated(vendor, testCameraIsFoundAgain)(t)
		})
	}
}

func testCameraIsFoundAgain(t *testing.T) {
	far := newHost(t)
	startNode(t, "-p", "image_timeout:=0.5")
	p := newProbe(t)
	affects, reports := listen(p, affectTopic, new(msgs.Affect)), listen(p, "/diagnostics", new(msgs.DiagnosticArray))

	camera := far.startCamera(1)
	eventually(t, "the camera", affects.shows(answering(1)))
	camera.kill()
	far.startCamera(2)
	eventually(t, "the restarted camera", affects.shows(answering(2)))

	for _, noticed := range []string{"no frames are arriving", "no image topic is visible"} { // a short cut, then one beyond the lease
		far.ip("link set far down")
		eventually(t, "the report that "+noticed, reports.shows(reporting(noticed)))
		far.ip("link set far up")
		eventually(t, "frames after the cut", affects.grows(3))
	}
}
