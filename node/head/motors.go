package head

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/limbic/limbic/msgs"
)

// longestTick is the most time that one call may count, so that a clock that leaps buys no leap of a motor.
const longestTick = 100 * time.Millisecond

// Command is a message to publish on one of the profile's outputs.
type Command struct {
	Output  int
	Message msgs.Message // the receiver's to keep
}

// Motors is the safety layer. Whatever it is given, its commands are finite, in range and within
// the speed limits. It is not safe for concurrent use.
type Motors struct {
	motors []motor
	byName map[string]*motor
	groups []group
	held   bool
	ticked bool
	last   time.Duration // the caller's time at the last tick
}

// NewMotors returns motors whose pose is unknown, apart from the start positions that the profile declares.
func NewMotors(profile *Profile) *Motors {
	m := &Motors{motors: make([]motor, len(profile.Joints)), byName: map[string]*motor{}}
	for i := range profile.Joints {
		m.motors[i] = newMotor(&profile.Joints[i], profile.RawStates)
		m.byName[profile.Joints[i].Name] = &m.motors[i]
	}
	for _, output := range profile.Outputs {
		m.groups = append(m.groups, newGroup(output, m.motors))
	}
	return m
}

// Command steers towards positions, given in the profile's order, and returns what to publish now.
// A position that is missing or not finite leaves that joint's target as it was. Call it on every
// frame and on a steady tick, since a move may take many commands.
func (m *Motors) Command(positions []float64, now time.Duration) []Command {
	for i, position := range positions[:min(len(positions), len(m.motors))] {
		if finite(position) {
			m.motors[i].target = m.motors[i].limit(position)
		}
	}
	return m.tick(now, (*group).follow)
}

// Rest steers gently to the rest pose, for shutting down. Call it on the tick until it is done,
// which is at once for motors that are held or whose pose was never known.
func (m *Motors) Rest(now time.Duration) (commands []Command, done bool) {
	for i := range m.motors {
		m.motors[i].target = m.motors[i].Rest
	}
	commands, done = m.tick(now, (*group).rest), true
	for i := range m.groups {
		done = done && (m.held || m.groups[i].rested())
	}
	return commands, done
}

func (m *Motors) tick(now time.Duration, step func(*group, float64) msgs.Message) (commands []Command) {
	elapsed := 0.0
	if m.ticked && now > m.last {
		elapsed = clamp((now - m.last).Seconds(), 0, longestTick.Seconds())
	}
	m.ticked, m.last = true, now
	for i := range m.groups {
		m.groups[i].pass(elapsed)
		if m.held {
			continue
		}
		if message := step(&m.groups[i], elapsed); message != nil {
			commands = append(commands, Command{i, message})
		}
	}
	return commands
}

// Hold stops every command from true until false. The head may be moved meanwhile, so the release
// is as gentle as a first move.
func (m *Motors) Hold(hold bool) {
	if hold && !m.held {
		for i := range m.groups {
			m.groups[i].letGo()
		}
	}
	m.held = hold
}

// Connected says that an output has a new subscriber, which may be a controller that has just
// started and has heard nothing so far. The output starts again, gently.
func (m *Motors) Connected(output int) {
	if output >= 0 && output < len(m.groups) {
		m.groups[output].connect()
	}
}

// Observe takes measured positions from /joint_states. They are where a first move starts from.
func (m *Motors) Observe(state *msgs.JointState) {
	for i, name := range state.Name[:min(len(state.Name), len(state.Position))] {
		if motor := m.byName[name]; motor != nil && finite(state.Position[i]) {
			motor.observe(state.Position[i])
		}
	}
}

// Waiting explains, one line an output, which of them send nothing because their pose is unknown.
func (m *Motors) Waiting() (reasons []string) {
	for _, group := range m.groups {
		var lost []string
		for _, motor := range group.motors {
			if !group.Timed && math.IsNaN(motor.setpoint) {
				lost = append(lost, motor.Name)
			}
		}
		if lost != nil {
			reasons = append(reasons, fmt.Sprintf(
				"%s is silent until /joint_states reports %s within range, or the head profile gives each a start",
				group.Topic, strings.Join(lost, ", ")))
		}
	}
	return reasons
}
