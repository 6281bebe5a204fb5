package ros1

import (
	"bytes"
	"encoding/binary"
	"io"
	"log/slog"
	"net"
	"sync/atomic"
	"testing"

	"github.com/bluenviron/goroslib/v2/pkg/prototcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

func joinAs(t *testing.T, name string, console io.Writer) *bus {
	s, err := readSettings([]string{"__name:=" + name}, nil)
	require.NoError(t, err)
	b, err := join(t.Context(), s, slog.New(slog.NewTextHandler(console, nil)))
	require.NoError(t, err)
	t.Cleanup(b.close)
	return b
}

func advertise(t *testing.T, b *bus, topic string, prototype msgs.Message, qos pubsub.QoS) pubsub.Publisher {
	p, err := b.Advertise(topic, prototype, qos)
	require.NoError(t, err)
	return p
}

// newest subscribes, and returns where the last message is kept.
func newest[M any](t *testing.T, b *bus, topic string) *atomic.Pointer[M] {
	last := new(atomic.Pointer[M])
	_, err := b.Subscribe(topic, any(new(M)).(msgs.Message), pubsub.QoS{}, func(d pubsub.Delivery) { last.Store(any(d.Message).(*M)) })
	require.NoError(t, err)
	return last
}

func awaitSubscribers(t *testing.T, p pubsub.Publisher, want int) {
	eventually(t, "the subscribers are counted", func() bool { now, _ := p.Subscribers(); return now == want })
}

func TestALatchedHoldIsHeardAndAWrongTypeIsNamed(t *testing.T) {
	if !isolate(t) {
		return
	}
	startMaster(t)
	console := new(transcript)
	b := joinAs(t, "limbic", console)
	latching, _ := background(t, "rostopic", "pub", "/hold", "std_msgs/Bool", "true")
	latching.await(t, "latching")
	hold := newest[msgs.Bool](t, b, "/hold")
	eventually(t, "the latched message arrives", func() bool { return hold.Load() != nil && hold.Load().Data })

	background(t, "rostopic", "pub", "/stimulus", "std_msgs/Float64", "1.0")
	newest[msgs.Float32](t, b, "/stimulus")
	console.await(t, "cannot receive a std_msgs/Float32 on /stimulus")
}

func TestAStalledSubscriberStopsNobody(t *testing.T) {
	if !isolate(t) {
		return
	}
	t.Cleanup(func() { goleak.VerifyNone(t) })
	startMaster(t)
	sender, receiver := joinAs(t, "sender", io.Discard), joinAs(t, "receiver", io.Discard)
	p := advertise(t, sender, "/image", &msgs.Image{}, pubsub.QoS{Depth: 1})
	last := newest[msgs.Image](t, receiver, "/image")
	stalled, err := net.Dial("tcp", sender.listener.Addr().String())
	require.NoError(t, err)
	defer stalled.Close()
	require.NoError(t, prototcp.NewConn(stalled).WriteHeader(&prototcp.HeaderSubscriber{Topic: "/image", Md5sum: "*"}))
	awaitSubscribers(t, p, 2)

	const frames = 20 // far more than a socket holds
	image := &msgs.Image{Data: bytes.Repeat([]byte{7}, 1920*1080*3)}
	for image.Width = 1; image.Width <= frames; image.Width++ {
		require.NoError(t, p.Publish(image))
	}
	require.NoError(t, p.Close())
	eventually(t, "the newest frame arrives", func() bool { return last.Load() != nil && last.Load().Width == frames })
	assert.True(t, bytes.Equal(image.Data, last.Load().Data))
}

func TestTopicsOutliveTheMasterAndAreRegisteredWithTheNext(t *testing.T) {
	if !isolate(t) {
		return
	}
	stopMaster := startMaster(t)
	console := new(transcript)
	sender, receiver := joinAs(t, "sender", console), joinAs(t, "receiver", io.Discard)
	p := advertise(t, sender, "/word", &msgs.String{}, pubsub.QoS{Depth: 1, Latched: true})
	last := newest[msgs.String](t, receiver, "/word")
	awaitSubscribers(t, p, 1)

	stopMaster()
	console.await(t, "lost the ROS master")
	require.NoError(t, p.Publish(&msgs.String{Data: "still here"}))
	eventually(t, "a message passes without a master", func() bool { return last.Load() != nil })
	startMaster(t)
	assert.Contains(t, tool(t, "rostopic", "echo", "-n1", "/word"), "still here")
	awaitSubscribers(t, p, 1)
	_, ever := p.Subscribers()
	assert.Equal(t, 2, ever)

	advertise(t, joinAs(t, "sender", io.Discard), "/word", &msgs.String{}, pubsub.QoS{})
	console.await(t, "new node registered with same name")
	assert.Error(t, sender.dismissed.Err())
}

func TestABadMessageLeavesTheStreamUsable(t *testing.T) {
	var stream []byte
	for _, body := range [][]byte{{9, 0, 0, 0, 'x'}, msgs.MarshalROS1(&msgs.String{Data: "fine"})} {
		stream = append(binary.LittleEndian.AppendUint32(stream, uint32(len(body))), body...)
	}
	s, reader := newSubscription(&bus{}, "/word", &msgs.String{}, nil), bytes.NewReader(append(stream, 0xff, 0xff, 0xff, 0xff))
	bad, err := s.next(reader)
	require.NoError(t, err)
	assert.ErrorContains(t, bad.Err, "cut short")
	good, err := s.next(reader)
	require.NoError(t, err)
	assert.Equal(t, &msgs.String{Data: "fine"}, good.Message)
	huge, _ := s.next(reader)
	assert.ErrorContains(t, huge.Err, "over the limit")
}
