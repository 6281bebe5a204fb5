package rcl

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
)

const (
	serviceDepth = 100
	// A request may arrive before its client's reader is known, and a reply sent then would be lost.
	clientWait = time.Second
	clientPoll = 2 * time.Millisecond

	// Fast DDS carries a request's identity beside the payload. Clients on Cyclone DDS instead put
	// theirs between the encapsulation header and the body, and expect the reply to repeat it.
	encapsulationSize = 4
	inlineIdentityEnd = encapsulationSize + 16
)

// service answers the requests of one service, one at a time.
type service struct {
	node     *Node
	name     string
	answer   func(request []byte) (msgs.Message, error)
	requests chan dds.Sample
	replies  *Publisher
	stop     func()
}

// Serve answers a service until the node closes. The name is resolved here.
func Serve[Request, Response msgs.Message](n *Node, name string, handle func(Request) Response) error {
	newRequest := func() Request { return newMessage(reflect.TypeFor[Request]()).(Request) }
	return n.serve(name, newRequest(), newMessage(reflect.TypeFor[Response]()), func(data []byte) (msgs.Message, error) {
		request := newRequest()
		if err := msgs.Unmarshal(data, request); err != nil {
			return nil, err
		}
		return handle(request), nil
	})
}

func (n *Node) serve(name string, request, response msgs.Message, answer func([]byte) (msgs.Message, error)) error {
	name, err := n.resolve(name, serviceKind)
	if err != nil {
		return err
	}
	half := func(topic string, prototype msgs.Message) dds.Topic {
		t := describe(topic, prototype, dds.QoS{Reliable: true}, serviceDepth)
		t.UserData += fmt.Sprintf("serviceid=%x%s;", n.graph.self, name) // Cyclone's clients pair the halves by it
		return t
	}
	s := &service{node: n, name: name, answer: answer, requests: make(chan dds.Sample, serviceDepth)}
	if s.replies, err = n.advertise(half("rr"+name+"Reply", response)); err != nil {
		return err
	}
	return n.adopt(s, func() error {
		closeReader, err := n.graph.newReader(half("rq"+name+"Request", request), s.enqueue)
		if err != nil {
			return err
		}
		s.stop = start(func(done <-chan struct{}) {
			defer closeReader()
			s.run(done)
		})
		return nil
	})
}

func (s *service) enqueue(request dds.Sample) {
	request.Data = bytes.Clone(request.Data)
	select {
	case s.requests <- request:
	default: // the client's call times out, as it does on any full server
	}
}

func (s *service) run(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case request := <-s.requests:
			if err := s.handle(request); err != nil {
				s.node.Log.Warn(fmt.Sprintf("cannot answer a call of %s: %v", s.name, err))
			}
		}
	}
}

func (s *service) handle(request dds.Sample) error {
	var identity []byte
	switch {
	case request.Writer.IsCyclone() && len(request.Data) < inlineIdentityEnd:
		return fmt.Errorf("the request has only %d bytes", len(request.Data))
	case request.Writer.IsCyclone():
		identity = bytes.Clone(request.Data[encapsulationSize:inlineIdentityEnd])
		request.Data = slices.Delete(request.Data, encapsulationSize, inlineIdentityEnd)
	case s.node.vendor == Cyclone:
		return fmt.Errorf("the caller uses another DDS vendor; give it RMW_IMPLEMENTATION=%s", Cyclone)
	}
	s.awaitClient(request)
	response, err := s.answer(request.Data)
	if err != nil {
		return err
	}
	return s.replies.write(func(buffer []byte) []byte {
		return slices.Insert(msgs.Append(buffer, response), encapsulationSize, identity...)
	}, request.Related)
}

func (s *service) awaitClient(request dds.Sample) {
	id := s.clientID(request.Writer)
	isClient := func(reader dds.GUID) bool {
		if named := request.Related.Client; named.SameParticipant(request.Writer) && named != request.Writer {
			return reader == named
		}
		return reader.SameParticipant(request.Writer) && s.clientID(reader) == id
	}
	for deadline := time.Now().Add(clientWait); !s.replies.readers.contains(isClient) && time.Now().Before(deadline); {
		time.Sleep(clientPoll)
	}
}

// clientID is the mark that both halves of a client on Cyclone DDS carry.
func (s *service) clientID(endpoint dds.GUID) string {
	_, rest, _ := strings.Cut(s.node.discovery.get(endpoint).UserData, "clientid=")
	id, _, _ := strings.Cut(rest, ";")
	return id
}

func (s *service) closeBy(time.Time) {
	s.stop()
	s.node.release(s)
}
