package head

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
)

const (
	frame = time.Second / 30
	slack = 1e-6 // for rounding
)

// mixedHead has one output of each type.
const mixedHead = `
joints:
  left:  {range: [-0.5, 0.5], rest: 0, speed: 4}
  right: {range: [-0.5, 0.5], rest: 0.1, speed: 0.5, direction: -1}
  jaw:   {unit: deg, range: [10, 70], rest: 20, speed: 90}
  neck:  {range: [-1, 1], rest: 0, speed: 2, start: 0.8}
outputs:
  - {topic: brows, type: JointTrajectory, joints: [right, left]}
  - {topic: jaw, type: Float64MultiArray, joints: [jaw]}
  - {topic: neck, type: JointState, joints: [neck]}
`

const brows, jaw, neck = 0, 1, 2 // its outputs

func parse(t testing.TB, text string) *Profile {
	t.Helper()
	profile, err := Parse("head.yaml", []byte(text))
	require.NoError(t, err)
	return profile
}

func load(t testing.TB, name string) *Profile {
	t.Helper()
	profile, err := Load(name)
	require.NoError(t, err)
	return profile
}

// move is a command as its controller understands it.
type move struct {
	positions []float64
	duration  float64
}

// rig runs Motors and reads every command by the rules of ros2_control.
type rig struct {
	*Motors
	t       *testing.T
	profile *Profile
	now     time.Duration
}

func newRig(t *testing.T, profile *Profile) *rig {
	return &rig{Motors: NewMotors(profile), t: t, profile: profile}
}

func (r *rig) read(command Command) (m move) {
	output := r.profile.Outputs[command.Output]
	var names []string
	for _, index := range output.Joints {
		names = append(names, r.profile.Joints[index].Name)
	}
	require.IsType(r.t, output.Prototype(), command.Message)
	switch message := command.Message.(type) {
	case *msgs.JointTrajectory:
		require.Zero(r.t, message.Header.Stamp, "any other stamp may lie in the controller's past")
		require.Equal(r.t, names, message.JointNames)
		require.Len(r.t, message.Points, 1)
		point := message.Points[0]
		require.Empty(r.t, slices.Concat(point.Velocities, point.Accelerations, point.Effort))
		m = move{point.Positions, point.TimeFromStart.Duration().Seconds()}
		require.Positive(r.t, m.duration)
	case *msgs.JointState:
		require.Equal(r.t, names, message.Name)
		m.positions = message.Position
	case *msgs.Float64MultiArray:
		m.positions = message.Data
	}
	require.Len(r.t, m.positions, len(names))
	for i, position := range m.positions {
		joint := r.profile.Joints[output.Joints[i]]
		require.True(r.t, position >= joint.Min && position <= joint.Max, "%s is sent to %g", joint.Name, position)
	}
	return m
}

// run asks for the same positions for some frames, and returns each output's moves.
func (r *rig) run(frames int, positions ...float64) [][]move {
	moves := make([][]move, len(r.profile.Outputs))
	for range frames {
		r.now += frame
		for _, command := range r.Command(positions, r.now) {
			moves[command.Output] = append(moves[command.Output], r.read(command))
		}
	}
	return moves
}

func (r *rig) report(name string, position float64) {
	r.Observe(&msgs.JointState{Name: []string{"wheel", name}, Position: []float64{99, position}})
}

func last[T any](items []T) T { return items[len(items)-1] }

// hostile is a position that may be anything.
func hostile(random *rand.Rand, joint Joint) float64 {
	choices := []float64{math.NaN(), math.Inf(1), math.Inf(-1), -math.MaxFloat64, joint.Min, joint.Max}
	if pick := random.IntN(3 * len(choices)); pick < len(choices) {
		return choices[pick]
	}
	return joint.Min + joint.span()*(2*random.Float64()-0.5)
}

func hostilePose(random *rand.Rand, profile *Profile) (positions []float64) {
	for _, joint := range profile.Joints {
		positions = append(positions, hostile(random, joint))
	}
	return append(positions, 7)[:random.IntN(len(positions)+2)]
}

// The clock that Motors sees stalls, leaps and runs backwards, while real ticks come at most 100 ms apart.
func TestNoInputOrClockMakesAStepTooLong(t *testing.T) {
	profile := parse(t, mixedHead)
	for seed := range uint64(20) {
		random, r := rand.New(rand.NewPCG(seed, 1)), newRig(t, profile)
		r.report("jaw", 0.5)
		previous, allowed, count := make([]move, 3), make([]float64, 3), 0
		for range 400 {
			was := r.now
			r.now = []time.Duration{
				was, was + 1, was + frame, was + frame, was + frame, was - frame, was + time.Hour, 0, math.MaxInt64, math.MinInt64,
			}[random.IntN(10)]
			for output := range allowed {
				if r.now > was {
					allowed[output] += min(float64(uint64(r.now-was))/1e9, 0.1)
				}
			}
			for _, command := range r.Command(hostilePose(random, profile), r.now) {
				m := r.read(command)
				for i, from := range previous[command.Output].positions {
					joint := profile.Joints[profile.Outputs[command.Output].Joints[i]]
					require.LessOrEqual(t, math.Abs(m.positions[i]-from), joint.Speed*allowed[command.Output]+slack, joint.Name)
				}
				previous[command.Output], allowed[command.Output] = m, 0
				count++
			}
		}
		require.Greater(t, count, 100, "a silent layer would prove nothing")
	}
}

// A model of the trajectory controller, which restarts anywhere and is moved by hand while held.
func TestATrajectoryControllerIsNeverHurried(t *testing.T) {
	profile := load(t, "default")
	for seed := range uint64(20) {
		random, r := rand.New(rand.NewPCG(seed, 2)), newRig(t, profile)
		actual, current, held, count := make([]float64, len(profile.Joints)), move{}, false, 0
		scatter := func() {
			current = move{}
			for i, joint := range profile.Joints {
				actual[i] = []float64{joint.Min, joint.Max, joint.Rest}[random.IntN(3)]
			}
		}
		scatter()
		for step := range 500 {
			dt := time.Duration(1 + random.Int64N(int64(2*frame)))
			r.now += dt
			if current.duration > 0 {
				for i, goal := range current.positions {
					actual[i] += (goal - actual[i]) * min(dt.Seconds()/current.duration, 1)
				}
				current.duration -= dt.Seconds()
			}
			switch chance := random.IntN(200); {
			case chance == 0:
				r.Connected(0)
				scatter()
			case chance == 1:
				r.Hold(true)
				scatter()
				held = true
			case chance < 30:
				r.Hold(false)
				held = false
			}
			var commands []Command
			if step < 450 {
				commands = r.Command(hostilePose(random, profile), r.now)
			} else {
				commands, _ = r.Rest(r.now)
			}
			for _, command := range commands {
				require.False(t, held)
				current = r.read(command)
				count++
				for i, joint := range profile.Joints {
					require.LessOrEqual(t, math.Abs(current.positions[i]-actual[i])/current.duration, joint.Speed+slack, joint.Name)
				}
			}
		}
		require.Greater(t, count, 100)
	}
}

func TestASettledTargetIsNotResent(t *testing.T) {
	r := newRig(t, parse(t, mixedHead))
	r.report("jaw", 0.5)
	r.run(200, 0.3, 0.2, 40, -0.5)
	assert.Equal(t, make([][]move, 3), r.run(90, 0.3, 0.2, 40, -0.5))
	assert.Equal(t, make([][]move, 3), r.run(90, 0.301, 0.2, 40.05, -0.5), "inside the dead band")

	moves := r.run(90, 0.31, 0.2, 40, -0.5)
	assert.Equal(t, []move{{[]float64{0.2, 0.31}, shortestMove}}, moves[brows], "both brows, though one moved")
	assert.Empty(t, moves[jaw])
}

func TestAMovingFaceSendsEveryFramePromptly(t *testing.T) {
	r := newRig(t, load(t, "yau"))
	r.run(60, 0, 0, 0, 0)
	for step := range 20 {
		position := 0.02 * float64(step+1)
		assert.Equal(t, []move{{[]float64{position, 0, 0, 0}, shortestMove}}, r.run(1, position)[0])
	}
}

func TestAGreetingIsRedirectedButNotCutShort(t *testing.T) {
	r := newRig(t, load(t, "yau"))
	r.run(90, 0.2)
	r.Connected(0)
	assert.Equal(t, []move{{[]float64{0.2, 0, 0, 0}, gentleTime}}, r.run(1, 0.2)[0])
	for step := 1; step < 40; step++ {
		moves := r.run(1, 0.2-0.01*float64(step))[0]
		require.Len(t, moves, 1)
		assert.GreaterOrEqual(t, moves[0].duration+slack, gentleTime-float64(step)*frame.Seconds())
	}
}

func TestAnUntimedOutputStartsGentlyFromAKnownPose(t *testing.T) {
	r := newRig(t, parse(t, mixedHead))
	r.report("jaw", math.NaN())
	r.Observe(&msgs.JointState{Name: []string{"jaw"}})
	moves := r.run(30, 0, 0, 20, -1)
	assert.Empty(t, moves[jaw])
	assert.Equal(t, []float64{0.8}, moves[neck][0].positions, "its declared start")
	assert.InDelta(t, 0.8-29*frame.Seconds(), last(moves[neck]).positions[0], slack, "half its speed limit")
	require.Len(t, r.Waiting(), 1)
	assert.Contains(t, r.Waiting()[0], "jaw is silent until /joint_states reports jaw")

	r.report("jaw", math.Pi)
	assert.Empty(t, r.run(30)[jaw], "180 degrees is too far outside the range to start from")

	r.report("jaw", math.Pi/3)
	moves = r.run(60)
	assert.InDelta(t, 60, moves[jaw][0].positions[0], slack)
	assert.InDelta(t, 60-40*frame.Seconds(), moves[jaw][1].positions[0], slack)
	assert.InDelta(t, 20, last(moves[jaw]).positions[0], 0.2)
	assert.Empty(t, r.Waiting())
}

func TestJointStatesMayBeInTheJointsOwnUnit(t *testing.T) {
	r := newRig(t, parse(t, mixedHead+"joint_states_unit: joint"))
	r.report("jaw", 55)
	assert.Equal(t, []float64{55}, r.run(1)[jaw][0].positions)
}

func TestALateControllerHearsTheWholeFirstMove(t *testing.T) {
	r := newRig(t, parse(t, mixedHead))
	r.run(90)
	r.Connected(neck)
	assert.Equal(t, []float64{0.8}, r.run(90)[neck][0].positions)

	r.Connected(neck)
	assert.InDelta(t, 0, r.run(90)[neck][0].positions[0], 0.01, "a second listener does not send the head back to its start")

	r.Connected(neck)
	r.report("neck", -0.7)
	assert.Equal(t, []float64{-0.7}, r.run(90)[neck][0].positions, "a restarted controller is met where it is")
}

func TestHoldSilencesEverythingAndReleaseIsGentle(t *testing.T) {
	r := newRig(t, parse(t, mixedHead))
	r.run(200, 0.3, 0.3, 20, 0.5)
	r.Hold(true)
	r.Connected(brows)
	r.report("neck", -0.9)
	assert.Equal(t, make([][]move, 3), r.run(60, -0.3, -0.3, 20, 1))
	commands, done := r.Rest(r.now)
	assert.Empty(t, commands)
	assert.True(t, done)

	r.Hold(false)
	moves := r.run(2, -0.3, -0.3, 20, 1)
	assert.GreaterOrEqual(t, moves[brows][0].duration, gentleTime)
	assert.Equal(t, []float64{-0.9}, moves[neck][0].positions)
	assert.InDelta(t, -0.9+frame.Seconds(), moves[neck][1].positions[0], slack)
}

func TestRestEndsExactlyAtRest(t *testing.T) {
	r := newRig(t, parse(t, mixedHead))
	r.run(200, 0.5, -0.5, 70, 1)
	moves := make([][]move, 3)
	for tick, done := 0, false; !done; tick++ {
		require.Less(t, tick, 60)
		r.now += frame
		var commands []Command
		commands, done = r.Rest(r.now)
		for _, command := range commands {
			moves[command.Output] = append(moves[command.Output], r.read(command))
		}
	}
	require.Len(t, moves[brows], 1)
	assert.Equal(t, []float64{0.1, 0}, moves[brows][0].positions)
	assert.InDelta(t, 0.6/0.25, moves[brows][0].duration, 0.02, "the slower brow at half its limit")
	assert.Empty(t, moves[jaw], "its pose was never known")
	assert.Greater(t, len(moves[neck]), 25)
	assert.Equal(t, []float64{0}, last(moves[neck]).positions)
}
