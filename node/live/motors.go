package live

import (
	"math"
	"sync"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/pubsub"
)

const (
	// Nothing moves this soon after start-up, so that a latched hold is heard first. The wait is
	// longer while a publisher of holds is connected and has said nothing.
	listenFirst, listenLonger = 1500 * time.Millisecond, 3 * time.Second

	longestRest    = 10 * time.Second // at shutdown
	expressionBand = 0.02             // a smaller change of valence or arousal is not worth a message
)

// motors sends the face's commands, and decides when none may be sent.
type motors struct {
	topics     *topics
	profile    *head.Profile
	outputs    []pubsub.Publisher
	expression pubsub.Publisher // a command too, to a ROS4HRI face
	holds      pubsub.Subscription
	start      time.Time

	mu        sync.Mutex
	safety    *head.Motors
	greeted   []int // how many subscribers each output, and then expression, has ever had
	positions []float64
	wanted    msgs.Expression
	sent      *msgs.Expression
	held      bool
	listening bool // still waiting for a latched hold
	heardHold bool
}

func newMotors(t *topics, profile *head.Profile) *motors {
	m := &motors{
		topics: t, profile: profile, start: time.Now(), safety: head.NewMotors(profile),
		greeted: make([]int, len(profile.Outputs)+1), wanted: restingExpression(), listening: true,
	}
	for _, output := range profile.Outputs {
		m.outputs = append(m.outputs, t.advertise(t.confine(output.Topic), output.Prototype(), pubsub.QoS{Depth: 1}))
	}
	m.expression = t.advertise(t.confine("/robot_face/expression"), &msgs.Expression{}, pubsub.QoS{Depth: 1})
	m.holds = listen(t, "~/hold", pubsub.QoS{Depth: 10, Latched: true}, m.hold)
	listen(t, t.confine("/joint_states"), pubsub.QoS{Depth: 10, Reliability: pubsub.BestEffort}, m.observe)
	return m
}

func restingExpression() msgs.Expression {
	return expression(emotion.Calm, emotion.Calm.Valence(), emotion.Calm.Arousal(), 1)
}

func (m *motors) hold(message *msgs.Bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.held, m.heardHold = message.Data, true
	if m.held {
		m.safety.Hold(true) // even a hold that is over by the next tick gets a gentle release
	}
}

func (m *motors) observe(state *msgs.JointState) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.safety.Observe(state)
}

// show makes a response the face's target.
func (m *motors) show(r *circuit.Response, active bool, clock *clock) {
	m.mu.Lock()
	m.positions, m.wanted = r.Joints.Positions, expression(r.Emotion, r.Valence, r.Arousal, 1)
	m.mu.Unlock()
	m.drive(active, clock)
}

// drive sends the commands that are due.
func (m *motors) drive(active bool, clock *clock) {
	m.mu.Lock()
	defer m.mu.Unlock()
	free := m.prepare(active)
	m.send(m.safety.Command(m.positions, clock.arrival()), free, clock.now())
}

// rest takes the face to rest. It goes by the machine's clock, since a simulation may have stopped.
func (m *motors) rest(active func() bool, stamp func() time.Duration) {
	for deadline := time.Now().Add(longestRest); time.Now().Before(deadline); time.Sleep(tick) {
		m.mu.Lock()
		free := m.prepare(active())
		commands, done := m.safety.Rest(time.Since(m.start))
		m.wanted = restingExpression()
		m.send(commands, free, stamp())
		m.mu.Unlock()
		if done {
			return
		}
	}
}

// prepare tells the safety layer of holds and new subscribers, and reports whether the face may move.
func (m *motors) prepare(active bool) (free bool) {
	if m.listening {
		waited := time.Since(m.start)
		m.listening = waited < listenFirst || waited < listenLonger && !m.heardHold && m.holds.Publishers() > 0
	}
	free = active && !m.held && !m.listening
	m.safety.Hold(!free)
	for i, output := range m.outputs {
		if m.joined(i, output) {
			m.safety.Connected(i)
		}
	}
	if m.joined(len(m.outputs), m.expression) {
		m.sent = nil
	}
	return free
}

func (m *motors) joined(i int, p pubsub.Publisher) bool {
	before := m.greeted[i]
	_, m.greeted[i] = p.Subscribers()
	return m.greeted[i] > before
}

func (m *motors) send(commands []head.Command, free bool, now time.Duration) {
	for _, command := range commands {
		if state, ok := command.Message.(*msgs.JointState); ok {
			state.Header.Stamp = msgs.NewTime(now)
		}
		m.topics.send(m.outputs[command.Output], command.Message)
	}
	if free && (m.sent == nil || differ(*m.sent, m.wanted)) {
		m.sent = new(m.wanted)
		m.sent.Header.Stamp = msgs.NewTime(now)
		m.topics.send(m.expression, m.sent)
	}
}

func differ(a, b msgs.Expression) bool {
	return a.Expression != b.Expression || math.Hypot(float64(a.Valence-b.Valence), float64(a.Arousal-b.Arousal)) > expressionBand
}

// report says whether a hold is in force, and which outputs cannot start.
func (m *motors) report() (held bool, waiting []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.held, m.safety.Waiting()
}
