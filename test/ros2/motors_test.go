package ros2

import (
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/pubsub"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// robot is a probe with a camera and a motor controller.
type robot struct {
	probe
	camera   *rcl.Publisher
	affects  *record[*msgs.Affect]
	commands *record[*msgs.JointTrajectory]
	reports  *record[*msgs.DiagnosticArray]
}

func newRobot(t *testing.T) robot {
	p := newProbe(t)
	return robot{
		p, p.advertise(cameraTopic, new(msgs.Image), pubsub.QoS{}), listen(p, affectTopic, new(msgs.Affect)),
		listen(p, trajectoryTopic, new(msgs.JointTrajectory)), listen(p, "/diagnostics", new(msgs.DiagnosticArray)),
	}
}

// staysStill frightens the node for longer than it listens at start-up, and expects no command.
func (r robot) staysStill() {
	r.t.Helper()
	eventually(r.t, "commands under way to arrive", r.reports.grows(1))
	before := r.commands.count()
	frighten(r.probe, r.camera, r.reports.grows(3))
	assert.Equal(r.t, before, r.commands.count())
}

// stopsStill ends the node, and expects no command on the way.
func (r robot) stopsStill(node *process) {
	r.t.Helper()
	before := r.commands.count()
	node.stop(r.t, syscall.SIGINT)
	eventually(r.t, "the node to leave", func() bool { return r.commands.Publishers() == 0 })
	assert.Equal(r.t, before, r.commands.count())
}

func TestALatchedHoldIsHeardAndLastsThroughShutdown(t *testing.T) {
	t.Parallel()
	onEachVendor(t, func(t *testing.T) {
		r := newRobot(t)
		require.NoError(t, r.advertise("/limbic/hold", new(msgs.Bool), pubsub.QoS{Latched: true}).Publish(&msgs.Bool{Data: true}))
		node := startNode(t)
		r.staysStill()
		assert.Zero(t, r.commands.count())

		button := r.advertise("/limbic/hold", new(msgs.Bool), pubsub.QoS{})
		r.repeat(button, &msgs.Bool{}, "the release", r.commands.grows(1))
		frighten(r.probe, r.camera, r.commands.grows(5))
		r.repeat(button, &msgs.Bool{Data: true}, "the hold", r.reports.shows(reporting("held")))
		r.stopsStill(node)
	})
}

func TestOnlyAnActiveNodeMoves(t *testing.T) {
	t.Parallel()
	onEachVendor(t, func(t *testing.T) {
		r, c := newRobot(t), newClient(t)
		events := listen(r.probe, "/limbic/transition_event", new(msgs.TransitionEvent))
		node := startNode(t, "-p", "autostart:=false")
		assert.Equal(t, "unconfigured", c.state())
		assert.False(t, c.change(msgs.Transition{Label: "activate"}))
		r.staysStill()
		assert.Zero(t, r.commands.count())

		assert.True(t, c.change(msgs.Transition{ID: 1}))
		assert.True(t, c.change(msgs.Transition{ID: 1, Label: "activate"}), "the label wins")
		frighten(r.probe, r.camera, r.commands.grows(5))
		assert.True(t, c.change(msgs.Transition{Label: "deactivate"}))
		assert.Equal(t, "inactive", c.state())
		r.staysStill()
		r.stopsStill(node)

		var states []string
		for _, event := range events.all() {
			states = append(states, event.GoalState.Label)
		}
		assert.Equal(t, []string{"configuring", "inactive", "activating", "active", "deactivating", "inactive"}, states)
	})
}

func TestEachNewControllerIsGreetedWithASlowMove(t *testing.T) {
	t.Parallel()
	onEachVendor(t, func(t *testing.T) {
		startNode(t)
		for _, vendor := range append(vendors, vendors...) {
			setenv(t, "RMW_IMPLEMENTATION", vendor)
			controller := newProbe(t)
			commands := listen(controller, trajectoryTopic, new(msgs.JointTrajectory))
			eventually(t, "a greeting on "+vendor, func() bool { return commands.count() > 0 })
			greeting := commands.all()[0]
			assert.Zero(t, greeting.Header.Stamp)
			assert.GreaterOrEqual(t, greeting.Points[0].TimeFromStart.Duration(), time.Second/2)
			controller.Close()
		}
	})
}

func TestASignalRestsTheFaceAndSavesTheMemory(t *testing.T) {
	t.Parallel()
	onEachVendor(t, func(t *testing.T) {
		profile, err := head.Load("default")
		require.NoError(t, err)
		last := func(r robot) []float64 { all := r.commands.all(); return all[len(all)-1].Points[0].Positions }
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			file, r := filepath.Join(t.TempDir(), "memory"), newRobot(t)
			node := startNode(t, "-p", "memory.file:="+file)
			frighten(r.probe, r.camera, func() bool { return r.commands.count() > 0 && last(r)[0] > 0.2 })
			node.stop(t, signal)
			eventually(t, "the node to leave", func() bool { return r.commands.Publishers() == 0 })
			assert.InDeltaSlice(t, profile.Positions(nil), last(r), 0.01)
			assert.FileExists(t, file)
			r.Close()
		}
	})
}

func TestSimulatedTimeThroughAJumpBackAndALiveSwitch(t *testing.T) {
	t.Parallel()
	onEachVendor(t, func(t *testing.T) {
		r := newRobot(t)
		clock := r.advertise("/clock", new(msgs.Clock), pubsub.QoS{Reliability: pubsub.BestEffort})
		startNode(t, "-p", "use_sim_time:=true")
		eventually(t, "a word on the missing clock", r.reports.shows(reporting("/clock")))

		for _, start := range []time.Duration{1000 * time.Second, 5 * time.Second} {
			now := start
			stamped := r.reports.shows(func(d *msgs.DiagnosticArray) bool {
				return d.Header.Stamp.Duration() > start && d.Header.Stamp.Duration() <= now
			})
			answered := r.affects.grows(10)
			frighten(r.probe, r.camera, func() bool {
				now += period
				require.NoError(t, clock.Publish(&msgs.Clock{Clock: msgs.NewTime(now)}))
				return stamped() && answered() && r.commands.count() > 0
			})
		}
		require.True(t, newClient(t).set("use_sim_time", boolean(false)).Successful)
		eventually(t, "the machine's time", r.reports.shows(func(d *msgs.DiagnosticArray) bool { return d.Header.Stamp.Sec > 1e9 }))
	})
}
