package live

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

// QoS is the quality of service of a publisher or subscription.
type QoS struct {
	// Depth is how many of the newest messages are queued.
	Depth int
	// Latched makes a publisher repeat its last message to late subscribers. It makes a subscription
	// ask for such a message from the publishers that keep one, and still hear those that do not.
	Latched bool
	// Reliability applies to subscriptions.
	Reliability Reliability
}

// Reliability says whether a subscription asks for lost data again.
type Reliability string

// The values of the parameter image_reliability.
const (
	Auto       Reliability = "auto" // hears every publisher, and loses nothing from a reliable one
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
