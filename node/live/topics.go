package live

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/limbic/limbic/internal/throttle"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

const compressedSuffix = "/compressed"

// topics opens the node's lasting endpoints and closes them together. After a failure it opens no
// more and gives nil, and err says why.
type topics struct {
	bus     pubsub.Bus
	sandbox bool
	warner  *throttle.Warner
	opened  []io.Closer
	err     error
}

func (t *topics) advertise(name string, prototype msgs.Message, qos pubsub.QoS) pubsub.Publisher {
	return keep(t, func() (pubsub.Publisher, error) { return t.newPublisher(name, prototype, qos) })
}

// listen hands each sound message on a topic to handle.
func listen[M any, P interface {
	*M
	msgs.Message
}](t *topics, name string, qos pubsub.QoS, handle func(P)) pubsub.Subscription {
	return keep(t, func() (pubsub.Subscription, error) {
		return t.newSubscription(name, P(new(M)), qos, func(m msgs.Message) { handle(m.(P)) })
	})
}

func keep[E io.Closer](t *topics, open func() (E, error)) (endpoint E) {
	if t.err == nil {
		if endpoint, t.err = open(); t.err == nil {
			t.opened = append(t.opened, endpoint)
		}
	}
	return endpoint
}

func (t *topics) newPublisher(name string, prototype msgs.Message, qos pubsub.QoS) (pubsub.Publisher, error) {
	topic, err := t.bus.Resolve(name)
	if err != nil {
		return nil, err
	}
	return t.bus.Advertise(topic, prototype, qos)
}

func (t *topics) newSubscription(name string, prototype msgs.Message, qos pubsub.QoS, handle func(msgs.Message)) (pubsub.Subscription, error) {
	topic, err := t.bus.Resolve(name)
	if err != nil {
		return nil, err
	}
	if qos.Reliability == "" {
		qos.Reliability = pubsub.Auto
	}
	return t.bus.Subscribe(topic, prototype, qos, func(d pubsub.Delivery) {
		if d.Err != nil {
			t.warner.Warnf("a message on %s was skipped: %v", topic, d.Err)
			return
		}
		handle(d.Message)
	})
}

// confine makes a name relative if the node must stay inside its namespace.
func (t *topics) confine(name string) string {
	if t.sandbox {
		return strings.TrimPrefix(name, "/")
	}
	return name
}

// resolveCamera is Resolve, but also follows a rule for the base of a compressed topic, as
// image_transport does.
func (t *topics) resolveCamera(name string) (string, error) {
	topic, err := t.bus.Resolve(name)
	base, compressed := strings.CutSuffix(name, compressedSuffix)
	if err != nil || !compressed || base == "" || topic != t.expand(name) {
		return topic, err
	}
	topic, err = t.bus.Resolve(base)
	return topic + compressedSuffix, err
}

// expand makes a name absolute without remapping it.
func (t *topics) expand(name string) string {
	if private, ok := strings.CutPrefix(name, "~"); ok {
		return path.Join(t.bus.Name(), private)
	}
	if path.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(t.bus.Name()), name)
}

// send publishes a message, and warns if it cannot.
func (t *topics) send(p pubsub.Publisher, message msgs.Message) {
	if err := p.Publish(message); err != nil {
		t.warner.Warnf("a %s was not published: %v", message.TypeName(), err)
	}
}

// close closes every endpoint at once, since each may linger.
func (t *topics) close() error {
	failures := make([]error, len(t.opened))
	var closing sync.WaitGroup
	for i, endpoint := range t.opened {
		closing.Go(func() { failures[i] = endpoint.Close() })
	}
	closing.Wait()
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("closing the topics: %w", err)
	}
	return nil
}
