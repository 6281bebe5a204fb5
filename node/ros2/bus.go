package ros2

import (
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// bus presents a node as a pubsub.Bus.
type bus struct {
	*rcl.Node
}

func (b bus) Advertise(topic string, prototype msgs.Message, qos pubsub.QoS) (pubsub.Publisher, error) {
	publisher, err := b.Node.Advertise(topic, prototype, qos)
	if err != nil {
		return nil, err
	}
	return publisher, nil
}

func (b bus) Subscribe(topic string, prototype msgs.Message, qos pubsub.QoS, receive func(pubsub.Delivery)) (pubsub.Subscription, error) {
	subscription, err := b.Node.Subscribe(topic, prototype, qos, receive)
	if err != nil {
		return nil, err
	}
	return subscription, nil
}

// announcer gives a function that publishes a node's events, and warns of one that it cannot.
func announcer[Event msgs.Message](node *rcl.Node, name string, prototype Event) (announce func(Event), err error) {
	const depth = 100
	topic, err := node.Resolve(name)
	if err != nil {
		return nil, err
	}
	publisher, err := node.Advertise(topic, prototype, pubsub.QoS{Depth: depth})
	if err != nil {
		return nil, err
	}
	return func(event Event) {
		if err := publisher.Publish(event); err != nil {
			node.Log.Warn("an event was not published", "topic", topic, "error", err)
		}
	}, nil
}

func sinceEpoch() time.Duration { return time.Duration(time.Now().UnixNano()) }
