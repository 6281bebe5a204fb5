// Package rcl is a small ROS 2 client library: a node with names, topics, services, logging and a
// place in the graph, on either DDS vendor. It needs no ROS install.
package rcl

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
)

// ErrClosed is returned by a node or publisher that has been closed.
var ErrClosed = errors.New("the ROS 2 node or publisher is closed")

// Options says how to open a node.
type Options struct {
	// Name and Namespace are defaults, which Args may remap.
	Name, Namespace string
	Args            Args
	// Confined binds the node to 127.0.0.1, with no multicast and no shared memory, whatever the
	// environment says. Only ROS_DOMAIN_ID and ROS_DISTRO are followed.
	Confined bool
}

// Node is a ROS 2 node with a DDS participant of its own. It is safe for concurrent use.
type Node struct {
	Names
	// Log writes to standard error and /rosout.
	Log *slog.Logger

	vendor      string
	domain      int
	participant dds.Participant
	discovery   discovery
	graph       *graph

	// opening is held, shared, while an endpoint is made, so that Close misses none.
	opening sync.RWMutex
	closed  bool

	mutex   sync.Mutex
	members map[member]struct{}
}

// member is a publisher, subscription or service.
type member interface {
	// closeBy deletes it, and gives its messages until the deadline to arrive. It may be repeated.
	closeBy(deadline time.Time)
}

// Open joins the ROS graph that the environment describes.
func Open(options Options) (*Node, error) {
	names, err := options.Args.Names(options.Name, options.Namespace)
	if err != nil {
		return nil, err
	}
	env, err := readEnvironment(options.Confined)
	if err != nil {
		return nil, err
	}
	n := &Node{Names: names, vendor: env.vendor, domain: env.config.Domain, members: map[member]struct{}{}}
	env.config.UserData = "enclave=" + cmp.Or(options.Args.enclave, "/") + ";"
	env.config.Discovered = n.discovery.note
	if n.participant, err = env.join(); err != nil {
		return nil, err
	}
	if n.graph, err = openGraph(n.participant, names, env.layout); err != nil {
		n.participant.Close()
		return nil, err
	}
	if err := n.startLogging(options.Args); err != nil {
		n.Close()
		return nil, err
	}
	for _, rule := range options.Args.bare {
		n.Log.Warn(fmt.Sprintf("%[1]s is taken as '--ros-args -r %[1]s', a remapping; a parameter needs '--ros-args -p'", rule))
	}
	for _, warning := range env.warnings {
		n.Log.Warn(warning)
	}
	return n, nil
}

// Vendor is the RMW implementation that the node behaves as.
func (n *Node) Vendor() string { return n.vendor }

// Domain is the node's ROS domain.
func (n *Node) Domain() int { return n.domain }

// Close ends everything that is still open and leaves the graph.
func (n *Node) Close() {
	n.opening.Lock()
	repeated := n.closed
	n.closed = true
	n.opening.Unlock()
	if repeated {
		return
	}
	n.mutex.Lock()
	members := slices.Collect(maps.Keys(n.members))
	n.mutex.Unlock()

	// Publishers go last, so that a reply which is being made still gets out.
	var publishers []member
	for _, m := range members {
		if _, publishes := m.(*Publisher); publishes {
			publishers = append(publishers, m)
		} else {
			m.closeBy(time.Time{})
		}
	}
	deadline := time.Now().Add(flushTime)
	for _, p := range publishers {
		p.closeBy(deadline)
	}
	n.graph.close()
	n.participant.Close()
}

// adopt opens a member and keeps it for Close.
func (n *Node) adopt(m member, open func() error) error {
	n.opening.RLock()
	defer n.opening.RUnlock()
	if n.closed {
		return ErrClosed
	}
	if err := open(); err != nil {
		return err
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.members[m] = struct{}{}
	return nil
}

func (n *Node) release(m member) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	delete(n.members, m)
}

// Topics lists the topics on which other nodes publish the prototype's type.
func (n *Node) Topics(prototype msgs.Message) []string {
	var topics []string
	self, wanted := n.graph.self, ddsType(prototype.TypeName())
	for _, e := range n.discovery.find(func(e dds.Endpoint) bool { return e.Writer && e.Type == wanted }) {
		if topic, isROS := strings.CutPrefix(e.Topic, topicPrefix+"/"); isROS && !e.GUID.SameParticipant(self) {
			topics = append(topics, "/"+topic)
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// describe gives the DDS side of a topic that carries the prototype's type.
func describe(name string, prototype msgs.Message, qos dds.QoS, depth int) dds.Topic {
	return dds.Topic{
		Name: name, Type: ddsType(prototype.TypeName()), QoS: qos, Depth: depth,
		UserData: "typehash=" + msgs.Hash(prototype) + ";",
	}
}

// newMessage makes an empty message, given the type of a pointer to one.
func newMessage(pointer reflect.Type) msgs.Message {
	return reflect.New(pointer.Elem()).Interface().(msgs.Message)
}
