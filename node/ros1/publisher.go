package ros1

import (
	"encoding/binary"
	"io"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/bluenviron/goroslib/v2/pkg/prototcp"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

// linger is how long a closing publisher lets its queues drain.
const linger = 500 * time.Millisecond

// publisher sends to each subscriber from a queue of its own, so that none can stall the node.
type publisher struct {
	bus     *bus
	header  prototcp.HeaderPublisher
	depth   int
	serving sync.WaitGroup

	mu     sync.Mutex
	links  map[*outlet]string // to the subscriber's name
	ever   int
	last   []byte // the latched message
	closed bool
}

// outlet is the way to one subscriber.
type outlet struct {
	conn  net.Conn
	queue chan []byte
}

func newPublisher(b *bus, topic string, prototype msgs.Message, qos pubsub.QoS) *publisher {
	p := &publisher{bus: b, depth: max(qos.Depth, 1), links: map[*outlet]string{}, header: prototcp.HeaderPublisher{
		Callerid: b.Name(), Topic: topic, Type: typeName(prototype),
		Md5sum: msgs.MD5(prototype), MessageDefinition: msgs.DefinitionROS1(prototype),
	}}
	if qos.Latched {
		p.header.Latching = 1
	}
	return p
}

func (p *publisher) register() error {
	_, err := p.bus.master.RegisterPublisher(p.header.Topic, p.header.Type, p.bus.uri)
	return err
}

func (p *publisher) unregister() { _ = p.bus.master.UnregisterPublisher(p.header.Topic, p.bus.uri) }

// Publish implements pubsub.Publisher. A full queue loses its oldest message.
func (p *publisher) Publish(m msgs.Message) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || len(p.links) == 0 && p.header.Latching == 0 {
		return nil
	}
	body := msgs.MarshalROS1(m)
	framed := append(binary.LittleEndian.AppendUint32(make([]byte, 0, lengthSize+len(body)), uint32(len(body))), body...)
	if p.header.Latching != 0 {
		p.last = framed
	}
	for link := range p.links {
		if len(link.queue) == p.depth {
			select {
			case <-link.queue:
			default:
			}
		}
		link.queue <- framed // there is room: only the holder of the lock adds
	}
	return nil
}

// Subscribers implements pubsub.Publisher.
func (p *publisher) Subscribers() (now, ever int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.links), p.ever
}

func (p *publisher) peers() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Values(p.links))
}

// Close implements pubsub.Publisher.
func (p *publisher) Close() error {
	remove(p.bus, p.bus.publishers, p.header.Topic, p)
	p.mu.Lock()
	p.closed = true
	links := slices.Collect(maps.Keys(p.links))
	p.mu.Unlock()
	for _, link := range links {
		_ = link.conn.SetWriteDeadline(time.Now().Add(linger)) // it fails only on a connection that has ended
		p.detach(link)
	}
	p.serving.Wait()
	return nil
}

// serve sends to one subscriber until either side closes.
func (p *publisher) serve(conn net.Conn, subscriber string) {
	link := &outlet{conn, make(chan []byte, p.depth)}
	if !p.attach(link, subscriber) {
		return
	}
	defer p.serving.Done()
	defer p.detach(link)
	p.bus.workers.Go(func() {
		_, _ = io.Copy(io.Discard, conn) // a subscriber says nothing more, so this returns when it leaves
		p.detach(link)
	})
	if prototcp.NewConn(conn).WriteHeader(&p.header) != nil {
		return
	}
	for framed := range link.queue {
		if _, err := conn.Write(framed); err != nil {
			return
		}
	}
}

func (p *publisher) attach(link *outlet, subscriber string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return false
	}
	p.serving.Add(1)
	p.links[link] = subscriber
	p.ever++
	if p.last != nil {
		link.queue <- p.last
	}
	return true
}

func (p *publisher) detach(link *outlet) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, attached := p.links[link]; attached {
		delete(p.links, link)
		close(link.queue)
	}
}
