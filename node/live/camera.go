package live

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/perception/frame"
)

// camera holds the newest frame of one topic until the fast route takes it.
type camera struct {
	topic        string
	qos          pubsub.QoS
	subscription pubsub.Subscription
	node         *Node
	decoder      frame.Decoder // the fast route's

	mu      sync.Mutex
	waiting arrival
	heard   time.Time // when the last message came, or the wait for the first began
	status  CameraStatus
	recent  tally
}

// arrival is a frame's message and when it came.
type arrival struct {
	pubsub.Delivery
	at   time.Duration
	wall time.Time
}

func (a arrival) release() {
	if a.Release != nil {
		a.Release()
	}
}

// tally sums over the frames since the last report.
type tally struct {
	frames            int
	compute, stampAge time.Duration
	lastFault         error
}

// CameraStatus is the health of one camera. The counts are since start-up, the rest over the last second.
type CameraStatus struct {
	Topic                    string
	Frames, Dropped, Skipped int           // answered; overtaken by a newer frame; bad
	Rate                     float64       // frames answered a second
	Compute                  time.Duration // mean time from a frame's arrival to its published answer
	StampAge                 time.Duration // mean time from its stamp to its published answer
	Problem                  string
}

func newCamera(n *Node, name string) *camera {
	c := &camera{node: n, qos: pubsub.QoS{Depth: 1, Reliability: pubsub.Reliability(n.params.ImageReliability)}, heard: time.Now()}
	c.subscription = keep(n.topics, func() (_ pubsub.Subscription, err error) {
		if c.topic, err = n.topics.resolveCamera(name); err != nil {
			return nil, fmt.Errorf("image_topics: %w", err)
		}
		var prototype msgs.Message = &msgs.Image{}
		if strings.HasSuffix(c.topic, compressedSuffix) {
			prototype = &msgs.CompressedImage{}
		}
		return n.topics.bus.Subscribe(c.topic, prototype, c.qos, c.receive)
	})
	return c
}

func headerOf(image msgs.Message) msgs.Header {
	if compressed, ok := image.(*msgs.CompressedImage); ok {
		return compressed.Header
	}
	return image.(*msgs.Image).Header
}

func (c *camera) receive(d pubsub.Delivery) {
	newest := arrival{d, c.node.clock.arrival(), time.Now()}
	c.mu.Lock()
	c.heard = newest.wall
	c.status.Dropped += d.Missed
	if d.Err == nil {
		if c.waiting.Message != nil {
			c.status.Dropped++
			c.waiting.release()
		}
		c.waiting = newest
	}
	c.mu.Unlock()
	if d.Err != nil {
		c.refuse(d.Err)
		newest.release()
	}
	c.node.arrived.raise()
}

func (c *camera) take() (newest arrival, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	newest, c.waiting = c.waiting, arrival{}
	return newest, newest.Message != nil
}

func (c *camera) answered(compute, stampAge time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.status.Frames++
	c.recent.frames++
	c.recent.compute += compute
	c.recent.stampAge += (stampAge - c.recent.stampAge) / time.Duration(c.recent.frames) // a sum of zero stamps' ages would overflow
}

// refuse counts a bad frame and names its fault.
func (c *camera) refuse(err error) {
	c.mu.Lock()
	c.status.Skipped++
	c.recent.lastFault = err
	c.mu.Unlock()
	c.node.warner.Warnf("a frame on %s was skipped: %v", c.topic, err)
}

// report gives the camera's health over the interval since the last report.
func (c *camera) report(interval, timeout time.Duration) CameraStatus {
	c.mu.Lock()
	status, recent, silent := c.status, c.recent, time.Since(c.heard) >= timeout
	c.recent = tally{}
	c.mu.Unlock()

	status.Topic, status.Rate = c.topic, float64(recent.frames)/interval.Seconds()
	status.Compute, status.StampAge = recent.compute/time.Duration(max(recent.frames, 1)), recent.stampAge
	switch {
	case silent:
		status.Problem = c.explainSilence()
		c.node.warner.Warnf("%s", status.Problem)
	case recent.lastFault != nil:
		status.Problem = "frames are being skipped: " + recent.lastFault.Error()
	}
	return status
}

func (c *camera) explainSilence() string {
	waiting := fmt.Sprintf("waiting for images on %s (reliability %s)", c.topic, c.qos.Reliability)
	if c.subscription.Publishers() > 0 {
		waiting += "; a publisher is connected, but no frames are arriving"
	}
	bus := c.node.topics.bus
	visible := append(bus.Topics(&msgs.Image{}), bus.Topics(&msgs.CompressedImage{})...)
	if len(visible) == 0 {
		return waiting + "; no image topic is visible"
	}
	return waiting + "; visible image topics: " + strings.Join(visible, ", ")
}
