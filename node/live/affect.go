package live

import (
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/pubsub"
)

// affect publishes what the robot feels.
type affect struct {
	topics               *topics
	fear, emotion, whole pubsub.Publisher
	lastFear             float32
	lastEmotion          string
}

func newAffect(t *topics) *affect {
	return &affect{
		topics:  t,
		fear:    t.advertise("~/fear", &msgs.Float32{}, pubsub.QoS{Depth: 10}),
		emotion: t.advertise("~/emotion", &msgs.String{}, pubsub.QoS{Depth: 1, Latched: true}),
		whole:   t.advertise("~/affect", &msgs.Affect{}, pubsub.QoS{Depth: 10}),
	}
}

func (a *affect) publish(r *circuit.Response, header msgs.Header) {
	a.lastFear = r.Fear
	a.topics.send(a.fear, &msgs.Float32{Data: r.Fear})
	a.publishEmotion(r)
	a.topics.send(a.whole, r.Affect(header))
}

// publishChange is publish for a response to no frame: it speaks only while fear is changing, so
// that no subscriber is left with a stale one.
func (a *affect) publishChange(r *circuit.Response, header msgs.Header) {
	if r.Fear != a.lastFear {
		a.publish(r, header)
	}
	a.publishEmotion(r)
}

func (a *affect) publishEmotion(r *circuit.Response) {
	if name := r.Emotion.String(); name != a.lastEmotion {
		a.lastEmotion = name
		a.topics.send(a.emotion, &msgs.String{Data: name})
	}
}
