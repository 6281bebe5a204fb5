// Package pubsub is what the live node and both kinds of ROS agree on.
package pubsub

import "github.com/limbic/limbic/msgs"

// Bus is all that the live node needs of ROS 1 or ROS 2. It is safe for concurrent use.
type Bus interface {
	// Name is the node's full name, such as /robot/limbic.
	Name() string
	// Resolve checks a topic's name, makes it absolute and applies the remapping rules.
	Resolve(topic string) (string, error)
	// Advertise starts a reliable publisher of the prototype's type on a resolved topic.
	Advertise(topic string, prototype msgs.Message, qos QoS) (Publisher, error)
	// Subscribe hands each message on a resolved topic to receive, once and in order. Receive must not block.
	Subscribe(topic string, prototype msgs.Message, qos QoS, receive func(Delivery)) (Subscription, error)
	// Topics lists the topics on which others publish the prototype's type.
	Topics(prototype msgs.Message) []string
}

// QoS is the quality of service of a publisher or subscription. The zero value is ROS's default.
type QoS struct {
	// Depth is how many of the newest messages are queued.
	Depth int
	// Latched makes a publisher repeat its queue to late subscribers. It makes a subscription ask
	// for that from the publishers that offer it, and still hear the others.
	Latched     bool
	Reliability Reliability
}

// Reliability says whether lost data is sent again.
type Reliability string

// The values of the parameter image_reliability. A publisher is reliable unless it is BestEffort.
const (
	Auto       Reliability = "auto" // a subscription hears every publisher, and loses nothing from a reliable one
	Reliable   Reliability = "reliable"
	BestEffort Reliability = "best_effort"
)

// Delivery is one received message.
type Delivery struct {
	Message msgs.Message // a new value of the prototype's type; nil if Err is set
	Err     error        // why the bytes could not be decoded
	Missed  int          // how many messages the transport dropped before this one
	Release func()       // if set, may be called once, to reuse the bytes that Message points into
}

// Publisher sends messages on one topic.
type Publisher interface {
	// Publish never waits for a subscriber, and keeps no reference to the message.
	Publish(message msgs.Message) error
	// Subscribers tells how many are connected now, and how many ever connected. It is cheap.
	Subscribers() (now, ever int)
	// Close gives what was published a moment to arrive. It may take up to a second.
	Close() error
}

// Subscription receives messages on one topic.
type Subscription interface {
	// Publishers tells how many are connected now.
	Publishers() int
	// Close ends the subscription. Nothing is delivered after it returns.
	Close() error
}
