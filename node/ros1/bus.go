package ros1

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"slices"
	"sync"

	"github.com/bluenviron/goroslib/v2/pkg/apislave"

	"github.com/limbic/limbic/internal/throttle"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// bus is the pubsub.Bus of ROS 1.
type bus struct {
	rcl.Names
	master *master
	log    *slog.Logger
	warner *throttle.Warner

	host     string // as peers know it
	uri      string // of api
	api      *apislave.Server
	listener net.Listener // for subscribers

	dismissed context.Context // ends when ROS asks the node to shut down
	dismiss   func()
	running   context.Context
	stop      func()
	workers   sync.WaitGroup
	changed   chan struct{} // the master is to be told

	mu            sync.Mutex
	publishers    map[string]*publisher
	subscriptions map[string]*subscription
}

// join waits for the master and starts serving peers.
func join(ctx context.Context, s settings, log *slog.Logger) (*bus, error) {
	b := &bus{
		Names: s.names, master: newMaster(s, log), log: log, warner: throttle.New(log), changed: make(chan struct{}, 1),
		publishers: map[string]*publisher{}, subscriptions: map[string]*subscription{},
	}
	seenAt, err := b.master.await(ctx)
	if err != nil {
		return nil, err
	}
	b.host = cmp.Or(s.host, seenAt)
	if err := b.listen(); err != nil {
		return nil, err
	}
	b.dismissed, b.dismiss = context.WithCancel(context.Background())
	b.running, b.stop = context.WithCancel(context.Background())
	b.api.Serve(b.answer)
	b.workers.Go(b.acceptSubscribers)
	b.workers.Go(b.keepRegistered)
	log.Info(fmt.Sprintf("joined the ROS master at http://%s, as %s", s.master, b.uri))
	return b, nil
}

// listen opens the node's two ports: as in ROS, on every interface unless its host is a loopback one.
func (b *bus) listen() (err error) {
	address := ":0"
	if b.host == "localhost" || net.ParseIP(b.host).IsLoopback() {
		address = net.JoinHostPort(b.host, "0")
	}
	if b.listener, err = net.Listen("tcp", address); err != nil {
		return err
	}
	if b.api, err = apislave.NewServer(address, net.IPv4zero, "", patience); err != nil {
		b.listener.Close()
		return err
	}
	served, _ := url.Parse(b.api.URL()) // goroslib can name only an IP address
	b.uri = "http://" + net.JoinHostPort(b.host, served.Port()) + "/"
	return nil
}

// close ends whatever is still open, and leaves the graph.
func (b *bus) close() {
	publishers, subscriptions := b.endpoints()
	for _, p := range publishers {
		p.Close()
	}
	for _, s := range subscriptions {
		s.Close()
	}
	b.stop()
	b.listener.Close()
	b.workers.Wait()
	b.api.Close()
	b.dismiss()
}

// Advertise implements pubsub.Bus. The master is told in the background, so that its absence stops nothing.
func (b *bus) Advertise(topic string, prototype msgs.Message, qos pubsub.QoS) (pubsub.Publisher, error) {
	p := newPublisher(b, topic, prototype, qos)
	if err := add(b, b.publishers, topic, p); err != nil {
		return nil, fmt.Errorf("cannot publish %w", err)
	}
	return p, nil
}

// Subscribe implements pubsub.Bus. TCPROS is always reliable, and always hears a latched message.
func (b *bus) Subscribe(topic string, prototype msgs.Message, _ pubsub.QoS, receive func(pubsub.Delivery)) (pubsub.Subscription, error) {
	s := newSubscription(b, topic, prototype, receive)
	if err := add(b, b.subscriptions, topic, s); err != nil {
		return nil, fmt.Errorf("cannot subscribe to %w", err)
	}
	return s, nil
}

// Topics implements pubsub.Bus.
func (b *bus) Topics(prototype msgs.Message) (names []string) {
	published, _ := b.master.GetPublishedTopics("") // a lost master is reported elsewhere
	for _, entry := range published {
		if len(entry) == 2 && entry[1] == typeName(prototype) && find(b, b.publishers, entry[0]) == nil {
			names = append(names, entry[0])
		}
	}
	slices.Sort(names)
	return names
}

func add[E any](b *bus, endpoints map[string]*E, topic string, e *E) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if endpoints[topic] != nil {
		return fmt.Errorf("%s twice", topic)
	}
	endpoints[topic] = e
	b.announce()
	return nil
}

func find[E any](b *bus, endpoints map[string]*E, topic string) *E {
	b.mu.Lock()
	defer b.mu.Unlock()
	return endpoints[topic]
}

func remove[E any](b *bus, endpoints map[string]*E, topic string, e *E) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if endpoints[topic] == e {
		delete(endpoints, topic)
		b.announce()
	}
}

func (b *bus) endpoints() (publishers []*publisher, subscriptions []*subscription) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Values(b.publishers)), slices.Collect(maps.Values(b.subscriptions))
}

func typeName(m msgs.Message) string { return msgs.ShortName(m.TypeName()) }
