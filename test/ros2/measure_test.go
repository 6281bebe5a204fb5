package ros2

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/ros2/rcl"
)

const (
	timedFrames = 600
	warmUp      = 60 // frames; also outlasts the hand-over to the reliable reader
	idleTime    = 10 * time.Second
)

func onlyWhenAsked(t *testing.T) {
	if os.Getenv("LIMBIC_MEASURE") == "" {
		t.Skip("a measurement: run 'make latency' on a quiet machine")
	}
}

func TestMeasureLatency(t *testing.T) {
	onlyWhenAsked(t)
	for _, faces := range []int{0, 5} {
		t.Run(strconv.Itoa(faces), func(t *testing.T) { onEachVendor(t, func(t *testing.T) { measureLatency(t, faces) }) })
	}
}

func measureLatency(t *testing.T, faces int) {
	images := circling(faces, 0.01)
	startNode(t)
	p := newProbe(t)
	camera, affects := p.advertise(cameraTopic, new(msgs.Image), rcl.QoS{}), listen(p, affectTopic, new(msgs.Affect))
	arrivals := make(chan time.Time, timedFrames)
	_, err := p.Subscribe(fearTopic, new(msgs.Float32), rcl.QoS{}, func(rcl.Delivery) { arrivals <- time.Now() })
	require.NoError(t, err)
	p.repeat(camera, images[0], "the first answers", func() bool { return len(arrivals) > 0 && affects.count() > 0 })
	time.Sleep(time.Second)
	for len(arrivals) > 0 {
		<-arrivals
	}

	var latencies []time.Duration
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for frame := range warmUp + timedFrames {
		<-ticker.C
		image := images[frame%len(images)]
		sent := time.Now()
		image.Header.Stamp = msgs.NewTime(time.Duration(sent.UnixNano()))
		require.NoError(t, camera.Publish(image))
		select {
		case arrival := <-arrivals:
			latencies = append(latencies, arrival.Sub(sent))
		case <-time.After(patience):
			t.Fatal("a frame got no answer")
		}
	}
	latencies = slices.Sorted(slices.Values(latencies[warmUp:]))
	tracked := 0
	for _, affect := range affects.all()[affects.count()-timedFrames:] {
		tracked += len(affect.Faces)
	}
	t.Logf("measured: %-18s %d faces (%.1f tracked): median %.2f ms, 99th percentile %.2f ms over %d frames", p.Vendor(), faces,
		float64(tracked)/timedFrames, 1000*latencies[timedFrames/2].Seconds(), 1000*latencies[timedFrames*99/100].Seconds(), timedFrames)
}

func TestMeasureIdleCPU(t *testing.T) {
	onlyWhenAsked(t)
	onEachVendor(t, func(t *testing.T) {
		node, p := startNode(t), newProbe(t)
		listen(p, trajectoryTopic, new(msgs.JointTrajectory))
		node.says(t, "waiting for images")
		before := cpuTime(t, node)
		time.Sleep(idleTime)
		t.Logf("measured: %-18s idle: %.2f%% of a core", p.Vendor(), 100*float64(cpuTime(t, node)-before)/float64(idleTime))
	})
}

// cpuTime sums the time that a process's threads have run.
func cpuTime(t *testing.T, p *process) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.Process.Pid))
	require.NoError(t, err)
	require.NotEmpty(t, threads)
	for _, thread := range threads {
		text, err := os.ReadFile(thread)
		require.NoError(t, err)
		nanoseconds, err := strconv.ParseInt(strings.Fields(string(text))[0], 10, 64)
		require.NoError(t, err)
		total += time.Duration(nanoseconds)
	}
	return total
}
