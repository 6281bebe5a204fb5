package live

import (
	"sync/atomic"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

// clock is the machine's time, or the last time heard on /clock.
type clock struct {
	start        time.Time
	simulated    atomic.Bool
	heard        atomic.Int64
	subscription pubsub.Subscription
}

// simulate starts or stops following /clock.
func (c *clock) simulate(t *topics, on bool) (err error) {
	switch {
	case on == c.simulated.Load():
	case on:
		c.subscription, err = t.newSubscription("/clock", &msgs.Clock{}, pubsub.QoS{Depth: 1, Reliability: pubsub.BestEffort}, func(m msgs.Message) {
			c.heard.Store(int64(m.(*msgs.Clock).Clock.Duration()))
		})
		c.simulated.Store(err == nil)
	default:
		c.simulated.Store(false)
		err = c.subscription.Close()
		c.heard.Store(0)
	}
	return err
}

// now is ROS time, for stamps.
func (c *clock) now() time.Duration {
	if c.simulated.Load() {
		return time.Duration(c.heard.Load())
	}
	return time.Duration(time.Now().UnixNano())
}

// arrival is the time for measuring intervals. It ignores steps of the machine's clock.
func (c *clock) arrival() time.Duration {
	if c.simulated.Load() {
		return c.now()
	}
	return time.Since(c.start)
}

// silent reports whether time is simulated and has not begun.
func (c *clock) silent() bool { return c.simulated.Load() && c.heard.Load() == 0 }
