package live

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
)

// testBus is a Bus in memory that records what the node publishes.
type testBus struct {
	name      string
	remaps    map[string]string
	visible   []string // the image topics of others
	onPublish func(topic string)

	mu        sync.Mutex
	published map[string][]msgs.Message
	open      map[string]bool
	joined    map[string]int
	receivers map[string]func(pubsub.Delivery)
}

func newTestBus(name string) *testBus {
	return &testBus{
		name: name, published: map[string][]msgs.Message{}, open: map[string]bool{},
		joined: map[string]int{}, receivers: map[string]func(pubsub.Delivery){},
	}
}

func (b *testBus) locked(work func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	work()
}

func (b *testBus) Name() string { return b.name }

func (b *testBus) Resolve(topic string) (string, error) {
	if to, ok := b.remaps[topic]; ok {
		return to, nil
	}
	if topic = strings.Replace(topic, "~", b.name, 1); path.IsAbs(topic) {
		return topic, nil
	}
	return path.Join(path.Dir(b.name), topic), nil
}

func (b *testBus) Advertise(topic string, _ msgs.Message, _ pubsub.QoS) (pubsub.Publisher, error) {
	b.locked(func() { b.open[topic] = true })
	return endpoint{b, topic}, nil
}

func (b *testBus) Subscribe(topic string, _ msgs.Message, _ pubsub.QoS, receive func(pubsub.Delivery)) (pubsub.Subscription, error) {
	b.locked(func() { b.open[topic], b.receivers[topic] = true, receive })
	return endpoint{b, topic}, nil
}

func (b *testBus) Topics(prototype msgs.Message) []string {
	if _, raw := prototype.(*msgs.Image); raw {
		return b.visible
	}
	return nil
}

func (b *testBus) deliver(topic string, message msgs.Message) {
	var receive func(pubsub.Delivery)
	b.locked(func() { receive = b.receivers[topic] })
	receive(pubsub.Delivery{Message: message})
}

// take gives what was published on a topic since the last call.
func take[M msgs.Message](b *testBus, topic string) (all []M) {
	b.locked(func() {
		for _, message := range b.published[topic] {
			all = append(all, message.(M))
		}
		delete(b.published, topic)
	})
	return all
}

func (b *testBus) openTopics() (topics []string) {
	b.locked(func() {
		for topic := range b.open {
			topics = append(topics, topic)
		}
	})
	slices.Sort(topics)
	return topics
}

type endpoint struct {
	*testBus
	topic string
}

func (e endpoint) Publish(message msgs.Message) error {
	var hook func(string)
	e.locked(func() { e.published[e.topic], hook = append(e.published[e.topic], message), e.onPublish })
	if hook != nil {
		hook(e.topic)
	}
	return nil
}

func (e endpoint) Subscribers() (now, ever int) {
	e.locked(func() { now = e.joined[e.topic] })
	return now, now
}

func (e endpoint) Publishers() int { return 0 }

func (e endpoint) Close() error {
	e.locked(func() { delete(e.open, e.topic) })
	return nil
}
