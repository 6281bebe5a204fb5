package live

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/limbic/limbic/msgs"
)

const reportEvery = time.Second

// Status is the node's health at its last report.
type Status struct {
	Cameras      []CameraStatus
	Active, Held bool
}

// Status gives the last report, which is made once a second.
func (n *Node) Status() Status { return *n.status.Load() }

// report publishes /diagnostics.
func (n *Node) report(ctx context.Context) {
	last := time.Now()
	every(ctx, reportEvery, func() {
		n.mu.Lock()
		timeout := time.Duration(n.params.ImageTimeout * float64(time.Second))
		n.mu.Unlock()

		status := Status{Active: n.active.Load()}
		report := &msgs.DiagnosticArray{Header: msgs.Header{Stamp: msgs.NewTime(n.clock.now())}}
		add := func(part string, c condition, values ...msgs.KeyValue) {
			name := n.topics.bus.Name()
			report.Status = append(report.Status, msgs.DiagnosticStatus{
				Level: c.Level, Name: strings.TrimPrefix(name, "/") + ": " + part, Message: c.Message, HardwareID: name, Values: values,
			})
		}
		for _, c := range n.cameras {
			camera := c.report(time.Since(last), timeout)
			status.Cameras = append(status.Cameras, camera)
			add("camera "+c.topic, camera.condition(), camera.values()...)
		}
		add("head", n.headCondition(&status, timeout))
		add("memory", n.keeper.state())
		last = time.Now()
		n.status.Store(&status)
		n.topics.send(n.reports, report)
	})
}

// headCondition says why the face is not moving, if it is not, and notes a hold in status.
func (n *Node) headCondition(status *Status, timeout time.Duration) condition {
	var waiting []string
	status.Held, waiting = n.motors.report()
	if n.clock.silent() {
		waiting = append(waiting, "use_sim_time is true, and the face cannot move until /clock is published")
	}
	switch {
	case !status.Active:
		return condition{msgs.DiagnosticWarn, "the node is inactive: no commands are sent"}
	case status.Held:
		return condition{msgs.DiagnosticWarn, "held: no commands are sent"}
	case len(waiting) == 0:
		return condition{msgs.DiagnosticOK, "following"}
	}
	reasons := strings.Join(waiting, "; ")
	if time.Since(n.clock.start) >= timeout {
		n.warner.Warnf("%s", reasons)
	}
	return condition{msgs.DiagnosticWarn, reasons}
}

func (c CameraStatus) condition() condition {
	switch {
	case c.Problem != "":
		return condition{msgs.DiagnosticWarn, c.Problem}
	case c.Rate == 0:
		return condition{msgs.DiagnosticWarn, "no frame was answered in the last second"}
	}
	return condition{msgs.DiagnosticOK, "frames are arriving"}
}

func (c CameraStatus) values() []msgs.KeyValue {
	return []msgs.KeyValue{
		{Key: "rate_hz", Value: fmt.Sprintf("%.1f", c.Rate)},
		{Key: "frames", Value: strconv.Itoa(c.Frames)},
		{Key: "dropped", Value: strconv.Itoa(c.Dropped)},
		{Key: "skipped", Value: strconv.Itoa(c.Skipped)},
		{Key: "compute_ms", Value: fmt.Sprintf("%.2f", 1000*c.Compute.Seconds())},
		{Key: "stamp_age_ms", Value: fmt.Sprintf("%.1f", 1000*c.StampAge.Seconds())},
	}
}
