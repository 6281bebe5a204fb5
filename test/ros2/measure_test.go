package ros2

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

const (
	timedFrames = 600
	warmUp      = 60 // frames; also outlasts the hand-over to the reliable reader
	idleTime    = 10 * time.Second
)

func TestMeasureLatency(t *testing.T) {
	testenv.Measuring(t)
	for _, faces := range []int{0, 5} {
		t.Run(strconv.Itoa(faces), func(t *testing.T) { onEachVendor(t, func(t *testing.T) { measureLatency(t, faces) }) })
	}
}

func measureLatency(t *testing.T, faces int) {
	images := circling(faces, 0.01)
	startNode(t)
	p := newProbe(t)
	camera, affects := p.advertise(cameraTopic, new(msgs.Image), pubsub.QoS{}), listen(p, affectTopic, new(msgs.Affect))
	arrivals := make(chan time.Time, timedFrames)
	_, err := p.Subscribe(fearTopic, new(msgs.Float32), pubsub.QoS{}, func(pubsub.Delivery) { arrivals <- time.Now() })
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
	tracked := 0
	for _, affect := range affects.all()[affects.count()-timedFrames:] {
		tracked += len(affect.Faces)
	}
	t.Logf("measured: %-18s %d faces (%.1f tracked): %s", p.Vendor(), faces, float64(tracked)/timedFrames, testenv.Spread(latencies[warmUp:]))
}

func TestMeasureACameraAtTenTimesTheRate(t *testing.T) {
	testenv.Measuring(t)
	t.Run("raw", func(t *testing.T) {
		onEachVendor(t, func(t *testing.T) {
			images := circling(5, 0.01)
			flood(t, "640x480", cameraTopic, func(frame int, header msgs.Header) msgs.Message {
				images[frame%len(images)].Header = header
				return images[frame%len(images)]
			})
		})
	})
	t.Run("JPEG", func(t *testing.T) { // more than the node can decode
		onEachVendor(t, func(t *testing.T) {
			camera := scene.NewCamera(3840, 2160, 1)
			defer camera.Close()
			file, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, camera.Frame(scene.NewRoom(1).With()).Pixels, []int{gocv.IMWriteJpegQuality, 80})
			require.NoError(t, err)
			defer file.Close()
			flood(t, "4K JPEG", cameraTopic+"/compressed", func(_ int, header msgs.Header) msgs.Message {
				return &msgs.CompressedImage{Header: header, Format: "jpeg", Data: file.GetBytes()}
			})
		})
	})
}

// flood sends frames at the usual rate and then at ten times that, without waiting for their answers.
func flood(t *testing.T, kind, topic string, image func(frame int, header msgs.Header) msgs.Message) {
	const length = 10 * time.Second
	startNode(t, "-p", "image_topics:=["+topic+"]")
	p := newProbe(t)
	camera, ages := p.advertise(topic, image(0, msgs.Header{}), pubsub.QoS{}), make(chan time.Duration, 10*length/period+timedFrames)
	_, err := p.Subscribe(affectTopic, new(msgs.Affect), pubsub.QoS{Depth: 100}, func(d pubsub.Delivery) {
		ages <- time.Duration(time.Now().UnixNano()) - d.Message.(*msgs.Affect).Header.Stamp.Duration()
	})
	require.NoError(t, err)
	stream := func(interval, length time.Duration) (sent int, answers []time.Duration) {
		for ticks, end := time.Tick(interval), time.Now().Add(length); (<-ticks).Before(end); sent++ {
			require.NoError(t, camera.Publish(image(sent, msgs.Header{Stamp: msgs.NewTime(time.Duration(time.Now().UnixNano()))})))
		}
		for time.Sleep(time.Second / 2); len(ages) > 0; {
			answers = append(answers, <-ages)
		}
		return sent, answers
	}
	stream(period, 2*warmUp*period)
	for _, interval := range []time.Duration{period, period / 10} {
		sent, answers := stream(interval, length)
		require.NotEmpty(t, answers)
		t.Logf("measured: %-18s %s at %d Hz: %s answers to %d frames", p.Vendor(), kind, time.Second/interval, testenv.Spread(answers), sent)
	}
}

func TestMeasureStartUp(t *testing.T) {
	testenv.Measuring(t)
	onEachVendor(t, func(t *testing.T) {
		p := newProbe(t)
		camera, fears := p.advertise(cameraTopic, new(msgs.Image), pubsub.QoS{}), listen(p, fearTopic, new(msgs.Float32))
		var waits []time.Duration
		for range 5 {
			launched, answered := time.Now(), fears.grows(1)
			node := startNode(t)
			p.repeat(camera, thumbnail(0), "the first fear", answered)
			waits = append(waits, time.Since(launched))
			node.stop(t, syscall.SIGINT)
		}
		t.Logf("measured: %-18s from launch to the first fear: %s", p.Vendor(), testenv.Spread(waits))
	})
}

func TestMeasureIdleCPU(t *testing.T) {
	testenv.Measuring(t)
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
