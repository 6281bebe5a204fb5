package ros1

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"reflect"
	"slices"
	"sync"

	"github.com/bluenviron/goroslib/v2/pkg/apislave"
	"github.com/bluenviron/goroslib/v2/pkg/prototcp"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

const (
	lengthSize     = 4         // before each message
	maxMessageSize = 300 << 20 // an 8K frame of rgba16 fits
)

// errRefused marks a publisher that answers, but will not send what was asked for.
var errRefused = errors.New("the publisher refuses")

// subscription reads each of a topic's publishers as fast as it sends, so that no frame
// waits in a socket; the node keeps only the newest.
type subscription struct {
	bus     *bus
	header  prototcp.HeaderSubscriber
	kind    reflect.Type
	buffers sync.Pool // of *[]byte
	open    context.Context
	cancel  func()
	reading sync.WaitGroup

	delivering sync.Mutex
	receive    func(pubsub.Delivery)

	mu     sync.Mutex
	listed []string        // the publishers' URIs, by the master's last word
	links  map[string]bool // those being read or tried; true while connected
}

func newSubscription(b *bus, topic string, prototype msgs.Message, receive func(pubsub.Delivery)) *subscription {
	s := &subscription{
		bus: b, kind: reflect.TypeOf(prototype).Elem(), receive: receive, links: map[string]bool{},
		buffers: sync.Pool{New: func() any { return new([]byte) }},
		header: prototcp.HeaderSubscriber{
			Callerid: b.Name(), Topic: topic, Type: typeName(prototype), TcpNodelay: 1,
			Md5sum: msgs.MD5(prototype), MessageDefinition: msgs.DefinitionROS1(prototype),
		},
	}
	s.open, s.cancel = context.WithCancel(context.Background())
	return s
}

func (s *subscription) register() error {
	// An update may overtake the reply, so the reply only adds to the list.
	publishers, err := s.bus.master.RegisterSubscriber(s.header.Topic, s.header.Type, s.bus.uri)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, uri := range publishers {
		s.add(uri)
	}
	return err
}

func (s *subscription) unregister() { _ = s.bus.master.UnregisterSubscriber(s.header.Topic, s.bus.uri) }

// follow takes a new list of publishers. One that has left it is still read to the end of what it sent.
func (s *subscription) follow(publishers []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listed = nil
	for _, uri := range publishers {
		s.add(uri)
	}
}

// add lists a publisher, and starts reading it if it is new. The caller holds the lock.
func (s *subscription) add(uri string) {
	if !slices.Contains(s.listed, uri) {
		s.listed = append(s.listed, uri)
	}
	if _, known := s.links[uri]; known || s.open.Err() != nil {
		return
	}
	s.links[uri] = false
	s.reading.Go(func() {
		for again := true; again; again = pause(s.open, retryEvery) && s.retain(uri) {
			if err := s.read(uri); errors.Is(err, errRefused) {
				s.bus.warner.Warnf("cannot receive a %s on %s: %v", s.header.Type, s.header.Topic, err)
			} else if _, unknown := errors.AsType[*net.DNSError](err); unknown && s.open.Err() == nil {
				s.bus.warner.Warnf("cannot reach the publisher of %s (set ROS_IP on its host): %v", s.header.Topic, err)
			}
		}
	})
}

// retain reports whether a publisher is worth another try, and forgets it if not.
func (s *subscription) retain(uri string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	listed := slices.Contains(s.listed, uri)
	if !listed {
		delete(s.links, uri)
	}
	return listed
}

func (s *subscription) setConnected(uri string, connected bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.links[uri] = connected
}

func (s *subscription) peers() (uris []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for uri, connected := range s.links {
		if connected {
			uris = append(uris, uri)
		}
	}
	return uris
}

// Publishers implements pubsub.Subscription.
func (s *subscription) Publishers() int { return len(s.peers()) }

// Close implements pubsub.Subscription.
func (s *subscription) Close() error {
	remove(s.bus, s.bus.subscriptions, s.header.Topic, s)
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.reading.Wait()
	return nil
}

// read delivers one publisher's messages until the connection ends.
func (s *subscription) read(uri string) error {
	conn, err := s.dial(uri)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(s.open, func() { conn.Close() })()
	if err := prototcp.NewConn(conn).WriteHeader(&s.header); err != nil {
		return err
	}
	switch header, err := readHeader(conn); {
	case err != nil:
		return err
	case header["error"] != "":
		return fmt.Errorf("%w: %.300s", errRefused, header["error"])
	case header["md5sum"] != s.header.Md5sum && header["md5sum"] != "*":
		return fmt.Errorf("%w: it sends a %.80s with another MD5 sum", errRefused, header["type"])
	}
	s.setConnected(uri, true)
	defer s.setConnected(uri, false)
	for stream := bufio.NewReader(conn); ; {
		delivery, err := s.next(stream)
		if err != nil {
			return err
		}
		s.delivering.Lock()
		s.receive(delivery)
		s.delivering.Unlock()
	}
}

func (s *subscription) dial(uri string) (net.Conn, error) {
	peer, err := url.Parse(uri)
	if err != nil {
		return nil, err
	}
	offer, err := apislave.NewClient(peer.Host, s.bus.Name(), s.bus.master.http).RequestTopic(s.header.Topic, [][]any{{tcpros}})
	if err != nil {
		return nil, err
	}
	if len(offer) != 3 || offer[0] != tcpros {
		return nil, fmt.Errorf("%w: it does not offer %s", errRefused, tcpros)
	}
	dialer := net.Dialer{Timeout: patience}
	return dialer.DialContext(s.open, "tcp", net.JoinHostPort(fmt.Sprint(offer[1]), fmt.Sprint(offer[2])))
}

// next reads one message. A bad one is a Delivery with an error, and leaves the stream usable.
func (s *subscription) next(stream io.Reader) (pubsub.Delivery, error) {
	var length [lengthSize]byte
	if _, err := io.ReadFull(stream, length[:]); err != nil {
		return pubsub.Delivery{}, err
	}
	size := int64(binary.LittleEndian.Uint32(length[:]))
	if size > maxMessageSize {
		_, err := io.CopyN(io.Discard, stream, size)
		return pubsub.Delivery{Err: fmt.Errorf("a message of %d MB is over the limit of %d MB", size>>20, maxMessageSize>>20)}, err
	}
	buffer := s.buffers.Get().(*[]byte)
	*buffer = slices.Grow((*buffer)[:0], int(size))[:size]
	if _, err := io.ReadFull(stream, *buffer); err != nil {
		return pubsub.Delivery{}, err
	}
	m := reflect.New(s.kind).Interface().(msgs.Message)
	if err := msgs.UnmarshalROS1(*buffer, m); err != nil {
		return pubsub.Delivery{Err: err}, nil
	}
	return pubsub.Delivery{Message: m, Release: func() { s.buffers.Put(buffer) }}, nil
}
