package rcl

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

// handover is how long a reader that is no longer needed stays, while its successor connects.
const handover = time.Second

// Subscription receives messages on one topic. DDS matches only compatible policies, so it keeps
// one reader for each kind of publisher that is present.
type Subscription struct {
	node       *Node
	name       string
	prototype  msgs.Message
	qos        pubsub.QoS
	receive    func(pubsub.Delivery)
	inbox      *inbox
	publishers atomic.Int64
	stop       func()

	// These belong to the subscription's goroutine.
	readers  map[dds.QoS]func() // how to close each
	wanted   []dds.QoS
	mistyped string // the wrong type that was last reported
	buffer   bufferCheck
}

// Subscribe hands each message on a topic that Resolve gave to receive, once and in order, on a
// goroutine of the subscription's own.
func (n *Node) Subscribe(topic string, prototype msgs.Message, qos pubsub.QoS, receive func(pubsub.Delivery)) (*Subscription, error) {
	s := &Subscription{
		node: n, name: topic, prototype: prototype, qos: qos, receive: receive,
		inbox: newInbox(depth(qos)), readers: map[dds.QoS]func(){}, buffer: newBufferCheck(),
	}
	err := n.adopt(s, func() error {
		changed := newSignal()
		stopWatching := n.discovery.watch(topicPrefix+topic, changed)
		finish := func() {
			stopWatching()
			s.wanted = nil
			s.retire()
		}
		if err := s.follow(); err != nil {
			finish()
			return err
		}
		s.stop = start(func(done <-chan struct{}) {
			defer finish()
			s.run(changed, done)
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Subscription) run(changed signal, done <-chan struct{}) {
	var retirement <-chan time.Time
	for {
		select {
		case <-done:
			return
		case data := <-s.inbox.queue:
			s.deliver(data)
		case <-changed:
			if err := s.follow(); err != nil {
				s.node.Log.Error(err.Error())
			}
			retirement = time.After(handover)
		case <-retirement:
			s.retire()
		}
	}
}

func (s *Subscription) deliver(data []byte) {
	if warning := s.buffer.fit(len(data)); warning != "" {
		s.node.Log.Warn(s.name + ": " + warning)
	}
	message := newMessage(reflect.TypeOf(s.prototype))
	d := pubsub.Delivery{Err: msgs.Unmarshal(data, message), Missed: s.inbox.takeMissed(), Release: func() { s.inbox.recycle(data) }}
	if d.Err == nil {
		d.Message = message
	}
	s.receive(d)
}

// follow opens the readers that the topic's present publishers call for.
func (s *Subscription) follow() error {
	topic := describe(topicPrefix+s.name, s.prototype, dds.QoS{}, max(depth(s.qos), defaultDepth))
	s.wanted = nil
	for _, writer := range s.node.discovery.find(func(e dds.Endpoint) bool { return e.Writer && e.Topic == topic.Name }) {
		switch {
		case writer.Type != topic.Type:
			s.reportType(writer.Type)
		case s.qos.Reliability == pubsub.Reliable && !writer.Reliable:
			s.node.Log.Warn(s.name + " has a best-effort publisher, which a reliable subscription cannot hear")
		default:
			s.wanted = append(s.wanted, dds.QoS{
				Reliable: writer.Reliable && s.qos.Reliability != pubsub.BestEffort,
				Latched:  writer.Latched && s.qos.Latched,
			})
		}
	}
	s.publishers.Store(int64(len(s.wanted)))
	switch {
	case !isCamera(s.prototype):
		// A command's sender may leave straight after its first message, before a new reader could connect.
		s.wanted = append(s.wanted, dds.QoS{Reliable: s.qos.Reliability != pubsub.BestEffort})
	case len(s.wanted) == 0:
		// Cameras are often best effort, and would log a mismatch with a reliable reader.
		s.wanted = append(s.wanted, dds.QoS{Reliable: s.qos.Reliability == pubsub.Reliable})
	}

	var err error
	for _, qos := range s.wanted {
		if s.readers[qos] == nil {
			topic.QoS = qos
			closeReader, failure := s.node.graph.newReader(topic, func(sample dds.Sample) { s.inbox.put(sample, qos) })
			if err = errors.Join(err, failure); failure == nil {
				s.readers[qos] = closeReader
			}
		}
	}
	return err
}

func isCamera(prototype msgs.Message) bool {
	switch prototype.(type) {
	case *msgs.Image, *msgs.CompressedImage:
		return true
	}
	return false
}

func (s *Subscription) reportType(found string) {
	if found != s.mistyped {
		s.mistyped = found
		s.node.Log.Warn(fmt.Sprintf("%s is published as %.80s, but %s is needed", s.name, rosType(found), s.prototype.TypeName()))
	}
}

// retire closes the readers that are no longer wanted.
func (s *Subscription) retire() {
	for qos, closeReader := range s.readers {
		if !slices.Contains(s.wanted, qos) {
			closeReader()
			delete(s.readers, qos)
		}
	}
	s.inbox.forget(func(writer dds.GUID, m mark) bool {
		return s.readers[m.reader] == nil || !s.node.discovery.get(writer).Writer
	})
}

// Publishers tells how many are there to be heard.
func (s *Subscription) Publishers() int { return int(s.publishers.Load()) }

// Close ends the subscription. Nothing is delivered after it returns, so receive must not call it.
func (s *Subscription) Close() error {
	s.closeBy(time.Time{})
	return nil
}

func (s *Subscription) closeBy(time.Time) {
	s.stop()
	s.node.release(s)
}
