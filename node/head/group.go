package head

import (
	"math"
	"slices"
	"time"

	"github.com/limbic/limbic/msgs"
)

const (
	deadBand = 0.002 // of a joint's range: a smaller change is not worth a message
	// A joint measured further than this share of its range outside it is not commanded, because
	// even the nearest allowed position would be a jump.
	strayShare = 0.1

	// Times, in seconds.
	gentleTime   = 1.5  // a gentle move takes at least this long to cross a joint's range
	shortestMove = 0.04 // just over a tick, so that a stream of trajectories joins up
	settleTime   = 0.5  // for untimed hardware to catch up and be measured before a new subscriber is served
)

// motor is what is known of one joint.
type motor struct {
	*Joint
	scale     float64 // from the unit of /joint_states to the joint's
	driven    bool    // commands decide where it is, not measurements
	measured  float64 // its last measured position, else its declared start; NaN if unknown
	target    float64 // where the face wants it
	setpoint  float64 // follows target within the speed limit; NaN if unknown
	sent      float64 // the last position commanded
	low, high float64 // the bounds of where a timed controller may have got to
}

func newMotor(joint *Joint, rawStates bool) motor {
	m := motor{Joint: joint, scale: 1, measured: joint.Start, setpoint: joint.Start, target: joint.Rest}
	if joint.Unit == Degrees && !rawStates {
		m.scale = 1 / radiansPerDegree
	}
	return m
}

func (m *motor) observe(reading float64) {
	position := reading * m.scale
	m.measured = m.limit(position)
	if math.Abs(position-m.measured) > strayShare*m.span() {
		m.measured = math.NaN()
	}
	if !m.driven {
		m.setpoint = m.measured
	}
}

func (m *motor) gentleSpeed() float64 { return min(m.Speed/2, m.span()/gentleTime) }

// distance is the furthest that a timed controller may have to go to reach the setpoint.
func (m *motor) distance() float64 {
	return max(m.setpoint-m.low, m.high-m.setpoint, math.Abs(m.setpoint-m.sent))
}

// group commands one output. Every group streams setpoints that obey the speed limits. An untimed
// one must start them from a known pose. A timed one need not: it starts with a move slow enough
// from anywhere, and from then on gives each command the time that the worst case needs.
type group struct {
	Output
	motors    []*motor
	connected bool

	// Seconds left of the pause for a new subscriber, of the gentle start, and of the last timed move.
	paused, gentle, moving float64
}

func newGroup(output Output, motors []motor) group {
	g := group{Output: output}
	for _, index := range output.Joints {
		g.motors = append(g.motors, &motors[index])
	}
	return g
}

func (g *group) driven() bool { return g.motors[0].driven }

func (g *group) letGo() {
	for _, m := range g.motors {
		m.driven = false
	}
}

func (g *group) connect() {
	g.letGo()
	if g.Timed {
		return
	}
	g.paused = settleTime
	if !g.connected { // nobody heard the commands so far
		for _, m := range g.motors {
			m.setpoint = m.measured
		}
	}
	g.connected = true
}

// pass lets time go by. A timed controller moves in a straight line to the last command.
func (g *group) pass(seconds float64) {
	if g.moving > 0 {
		done := min(seconds/g.moving, 1)
		for _, m := range g.motors {
			m.low += done * (m.sent - m.low)
			m.high += done * (m.sent - m.high)
		}
	}
	g.paused, g.gentle, g.moving = max(g.paused-seconds, 0), max(g.gentle-seconds, 0), max(g.moving-seconds, 0)
}

// follow moves the setpoints on and returns a command if one is due.
func (g *group) follow(seconds float64) msgs.Message { return g.advance(seconds, deadBand) }

func (g *group) advance(seconds, band float64) msgs.Message {
	if !g.driven() {
		return g.begin()
	}
	due := false
	for _, m := range g.motors {
		speed := m.Speed
		if g.gentle > 0 && !g.Timed {
			speed = m.gentleSpeed()
		}
		m.setpoint = approach(m.setpoint, m.target, speed*seconds)
		due = due || math.Abs(m.setpoint-m.sent) > band*m.span()
	}
	if !due {
		return nil
	}
	return g.send()
}

// begin takes charge of the motors, if it safely can.
func (g *group) begin() msgs.Message {
	if g.paused > 0 || g.lost() {
		return nil
	}
	for _, m := range g.motors {
		if g.Timed {
			m.setpoint, m.sent, m.low, m.high = m.target, m.target, m.Min, m.Max
		}
		m.driven = true
		g.gentle = max(g.gentle, m.span()/m.gentleSpeed())
	}
	return g.send()
}

func (g *group) lost() bool {
	return !g.Timed && slices.ContainsFunc(g.motors, func(m *motor) bool { return math.IsNaN(m.setpoint) })
}

// rest is follow for shutting down: gentle, and exact. A timed controller needs only one command.
func (g *group) rest(seconds float64) msgs.Message {
	switch {
	case g.rested():
		return nil
	case !g.Timed || !g.driven():
		g.gentle = gentleTime
		return g.advance(seconds, 0)
	}
	for _, m := range g.motors {
		m.setpoint = m.Rest
		g.gentle = max(g.gentle, m.distance()/m.gentleSpeed())
	}
	return g.send()
}

func (g *group) rested() bool {
	return g.lost() || g.driven() && !slices.ContainsFunc(g.motors, func(m *motor) bool { return m.sent != m.Rest })
}

// send commands the setpoints. While a gentle move lasts, it redirects that move but keeps its end time.
func (g *group) send() msgs.Message {
	names, positions := make([]string, len(g.motors)), make([]float64, len(g.motors))
	g.moving = shortestMove
	for i, m := range g.motors {
		if g.Timed {
			g.moving = max(g.moving, g.gentle, m.distance()/m.Speed)
		}
		names[i], positions[i], m.sent = m.Name, m.setpoint, m.setpoint
	}
	return g.message(names, positions, time.Duration(math.Ceil(g.moving*float64(time.Second))))
}
