package ros2

import (
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// bus presents a node as a live.Bus. Package rcl cannot do so itself, since that would link it with OpenCV.
type bus struct {
	*rcl.Node
}

func (b bus) Advertise(topic string, prototype msgs.Message, qos live.QoS) (live.Publisher, error) {
	publisher, err := b.Node.Advertise(topic, prototype, rcl.QoS{Depth: qos.Depth, Latched: qos.Latched})
	if err != nil {
		return nil, err
	}
	return publisher, nil
}

func (b bus) Subscribe(topic string, prototype msgs.Message, qos live.QoS, receive func(live.Delivery)) (live.Subscription, error) {
	wanted := rcl.QoS{Depth: qos.Depth, Latched: qos.Latched, Reliability: rcl.Reliability(qos.Reliability)}
	subscription, err := b.Node.Subscribe(topic, prototype, wanted, func(d rcl.Delivery) { receive(live.Delivery(d)) })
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
	publisher, err := node.Advertise(topic, prototype, rcl.QoS{Depth: depth})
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
