package ros1

import (
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

func TestMeasureLatency(t *testing.T) {
	const warmUp, timedFrames = 60, 600
	testenv.Measuring(t)
	program := testenv.Binary(t)
	if !isolate(t) {
		return
	}
	startMaster(t)
	background(t, program, "run", "--ros1", "_memory/persist:=false")
	probe, lens := joinAs(t, "probe", io.Discard), scene.NewCamera(640, 480, 1)
	defer lens.Close()
	image := lens.Image(scene.NewRoom(1).With(scene.NewFace(1, 1).At(0.5, 0.5, 0.3)))
	camera, arrivals := advertise(t, probe, "/camera/image_raw", image, pubsub.QoS{Depth: 1}), make(chan time.Time, 1)
	fear, err := probe.Subscribe("/limbic/fear", new(msgs.Float32), pubsub.QoS{Depth: 1}, func(pubsub.Delivery) { arrivals <- time.Now() })
	require.NoError(t, err)
	awaitSubscribers(t, camera, 1)
	eventually(t, "the node is heard", func() bool { return fear.Publishers() > 0 })

	var latencies []time.Duration
	for ticks := time.Tick(time.Second / 30); len(latencies) < warmUp+timedFrames; {
		<-ticks
		sent := time.Now()
		require.NoError(t, camera.Publish(image))
		select {
		case arrival := <-arrivals:
			latencies = append(latencies, arrival.Sub(sent))
		case <-time.After(deadline):
			t.Fatal("a frame got no answer")
		}
	}
	t.Logf("measured: %-18s 1 face: %s", "ROS 1", testenv.Spread(latencies[warmUp:]))
}
