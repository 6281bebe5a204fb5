package ros2

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// connect gives a camera whose frames the node has begun to answer.
func connect(p probe, affects *record[*msgs.Affect], qos pubsub.QoS) *rcl.Publisher {
	p.t.Helper()
	camera := p.advertise(cameraTopic, new(msgs.Image), qos)
	p.repeat(camera, thumbnail(0), "the first answer", affects.shows(answering(0)))
	return camera
}

func TestEachVendorHearsBothKindsOfCameraOnEachVendor(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		startNode(t)
		for _, vendor := range vendors {
			setenv(t, "RMW_IMPLEMENTATION", vendor)
			p := newProbe(t)
			affects := listen(p, affectTopic, new(msgs.Affect))
			for _, reliability := range []pubsub.Reliability{pubsub.BestEffort, pubsub.Reliable} {
				camera := connect(p, affects, pubsub.QoS{Reliability: reliability})
				for number := 1; number <= 10; number++ {
					answered := affects.shows(answering(number))
					require.NoError(t, camera.Publish(thumbnail(number)))
					eventually(t, "an answer to a "+string(reliability)+" frame from "+vendor, answered)
				}
				require.NoError(t, camera.Close())
			}
			p.Close()
		}
	})
}

func TestAStalledNodeBlocksNoCameraAndResumesWithTheNewestFrame(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		const frames = 200
		node, p := startNode(t), newProbe(t)
		affects, reports := listen(p, affectTopic, new(msgs.Affect)), listen(p, "/diagnostics", new(msgs.DiagnosticArray))
		camera := connect(p, affects, pubsub.QoS{})

		before, newest := affects.count(), affects.shows(answering(frames))
		node.signal(t, syscall.SIGSTOP)
		for number := 1; number <= frames; number++ {
			require.NoError(t, camera.Publish(picture(320, 240, number)))
		}
		node.signal(t, syscall.SIGCONT)
		eventually(t, "the newest frame", newest)
		assert.Less(t, affects.count()-before, frames)
		eventually(t, "drops to be counted", reports.shows(func(r *msgs.DiagnosticArray) bool { return figure(r, "dropped") > 0 }))
	})
}

func TestAStalledSubscriberHoldsUpNoFrame(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		startNode(t)
		p := newProbe(t)
		// The subscriber is a second node, which takes this one's fear for a stimulus and so shows that it listens.
		subscriber := startNode(t, "-r", "__node:=other", "-r", "~/stimulus:="+fearTopic)
		affects, emotions := listen(p, affectTopic, new(msgs.Affect)), listen(p, "/other/emotion", new(msgs.String))
		camera := connect(p, affects, pubsub.QoS{})
		frighten(p, camera, emotions.shows(func(e *msgs.String) bool { return e.Data == "stress" }))

		witness := p.advertise(fearTopic, new(msgs.Float32), pubsub.QoS{})
		connected := func() bool { now, _ := witness.Subscribers(); return now > 0 }
		eventually(t, "the subscriber", connected)
		subscriber.signal(t, syscall.SIGSTOP)
		for number := 1000; number < 1100; number++ { // ten times the history of the fear topic
			answered := affects.shows(answering(number))
			require.NoError(t, camera.Publish(thumbnail(number)))
			eventually(t, "the frame's answer", answered)
		}
		assert.True(t, connected(), "the answers came only once the subscriber's lease had run out")
	})
}

func TestWithoutACameraTheNodeSaysWhatItSeesAndCalmsDown(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		p := newProbe(t)
		p.advertise("/webcam/image", new(msgs.Image), pubsub.QoS{})
		mistyped := p.advertise(cameraTopic, new(msgs.CompressedImage), pubsub.QoS{})
		log := listen(p, "/rosout", new(msgs.Log))
		warned := log.shows(func(line *msgs.Log) bool {
			return line.Name == "limbic" && line.Level == msgs.LogWarn &&
				strings.Contains(line.Msg, "waiting for images on /camera/image_raw (reliability auto)") && strings.Contains(line.Msg, "/webcam/image")
		})
		node := startNode(t, "-p", "image_timeout:=0.5")
		eventually(t, "the warning on /rosout", warned)
		node.says(t, "is published as sensor_msgs/msg/CompressedImage, but sensor_msgs/msg/Image is needed")
		require.NoError(t, mistyped.Close())

		affects, emotions := listen(p, affectTopic, new(msgs.Affect)), listen(p, "/limbic/emotion", new(msgs.String))
		frighten(p, connect(p, affects, pubsub.QoS{}), emotions.shows(func(e *msgs.String) bool { return e.Data == "stress" }))
		eventually(t, "calm", func() bool { all := emotions.all(); return all[len(all)-1].Data == "calm" })
	})
}

// frighten sends stimuli and frames until a condition holds.
func frighten(p probe, camera *rcl.Publisher, condition func() bool) {
	p.t.Helper()
	stimulus, number := p.advertise("/limbic/stimulus", new(msgs.Float32), pubsub.QoS{}), 0
	p.repeat(stimulus, &msgs.Float32{Data: 1}, "the fright to work", func() bool {
		number++
		require.NoError(p.t, camera.Publish(thumbnail(number)))
		return condition()
	})
}

func TestBadFramesAreSkippedAndHugeOnesWarnedOf(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		node, p := startNode(t), newProbe(t)
		affects := listen(p, affectTopic, new(msgs.Affect))
		camera, unknown := connect(p, affects, pubsub.QoS{Depth: 1}), thumbnail(1)
		unknown.Encoding = "foo"
		require.NoError(t, camera.Publish(unknown))
		node.says(t, "foo")

		huge := picture(2560, 1440, 2)
		require.NoError(t, camera.Publish(huge))
		eventually(t, "the huge frame", func() bool { return slices.ContainsFunc(affects.all(), answering(2)) })
		assert.Equal(t, rcl.BufferWarning(len(huge.Data)) != "", strings.Contains(node.said(), "net.core.rmem_max"))
	})
}
