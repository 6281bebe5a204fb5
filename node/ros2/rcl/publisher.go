package rcl

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

const (
	defaultDepth = 10 // as in ROS
	// flushTime is how long a closing publisher waits for its subscribers' acknowledgements.
	flushTime = 300 * time.Millisecond
	// lateStart is how long Cyclone DDS may take to learn of a Fast DDS writer that has already matched
	// its reader: Fast DDS's discovery heartbeat, and a little. It skips what was written meanwhile.
	lateStart = 1300 * time.Millisecond
)

func depth(q pubsub.QoS) int { return cmp.Or(q.Depth, defaultDepth) }

// Publisher sends messages on one topic.
type Publisher struct {
	node    *Node
	readers readerSet

	mutex       sync.Mutex
	writer      dds.Writer // nil once closed
	closeWriter func()
	buffer      []byte
}

// Advertise starts a publisher of the prototype's type on a topic that Resolve gave.
func (n *Node) Advertise(topic string, prototype msgs.Message, qos pubsub.QoS) (*Publisher, error) {
	offered := dds.QoS{Reliable: qos.Reliability != pubsub.BestEffort, Latched: qos.Latched}
	return n.advertise(describe(topicPrefix+topic, prototype, offered, depth(qos)))
}

func (n *Node) advertise(topic dds.Topic) (*Publisher, error) {
	p := &Publisher{node: n, readers: readerSet{onFastDDS: n.vendor == FastDDS}}
	err := n.adopt(p, func() (err error) {
		p.writer, p.closeWriter, err = n.graph.newWriter(topic, p.readers.note)
		return err
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Publish never waits for a subscriber, and keeps no reference to the message.
func (p *Publisher) Publish(message msgs.Message) error {
	return p.write(func(buffer []byte) []byte { return msgs.Append(buffer, message) }, dds.Identity{})
}

func (p *Publisher) write(encode func(buffer []byte) []byte, related dds.Identity) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.writer == nil {
		return ErrClosed
	}
	p.buffer = encode(p.buffer[:0])
	return p.writer.Write(p.buffer, related)
}

// Subscribers tells how many are connected now, and how many ever connected. One that may have
// missed the first messages after it connected is counted in ever again, once it is sure to listen.
func (p *Publisher) Subscribers() (now, ever int) { return p.readers.count() }

// Close gives what was published a moment to arrive, and withdraws the publisher.
func (p *Publisher) Close() error {
	p.closeBy(time.Now().Add(flushTime))
	return nil
}

func (p *Publisher) closeBy(deadline time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.writer == nil {
		return
	}
	p.writer.Flush(max(time.Until(deadline), 0))
	p.closeWriter()
	p.writer = nil
	p.node.release(p)
}

// readerSet holds the readers that a writer reaches.
type readerSet struct {
	onFastDDS bool

	mutex   sync.Mutex
	present []dds.GUID
	ever    int
}

func (s *readerSet) note(reader dds.GUID, connected bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if connected {
		s.present = append(s.present, reader)
		s.ever++
		if s.onFastDDS && reader.IsCyclone() {
			time.AfterFunc(lateStart, func() { s.recount(reader) })
		}
	} else if i := slices.Index(s.present, reader); i >= 0 {
		s.present = slices.Delete(s.present, i, i+1)
	}
}

func (s *readerSet) recount(reader dds.GUID) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if slices.Contains(s.present, reader) {
		s.ever++
	}
}

func (s *readerSet) count() (now, ever int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.present), s.ever
}

func (s *readerSet) contains(fits func(dds.GUID) bool) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.ContainsFunc(s.present, fits)
}
