package live

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
)

func (r *rig) frighten() {
	r.film(4 * time.Second)
	r.stimulate()
	r.film(4 * frameTime)
	require.NotEqual(r.t, r.Profile().Positions(nil), last(r.t, r.trajectories()).Points[0].Positions)
}

func (r *rig) requireNoCommands() {
	require.Empty(r.t, r.trajectories())
	require.Empty(r.t, take[*msgs.Expression](r.bus, "/robot_face/expression"))
}

func TestWhenTheCameraStopsFearFadesAndTheFaceRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.frighten()
		wait(10 * time.Second)
		require.Zero(t, r.fear())
		require.InDeltaSlice(t, r.Profile().Positions(nil), last(t, r.trajectories()).Points[0].Positions, 0.005)
		require.Equal(t, "neutral", last(t, take[*msgs.Expression](r.bus, "/robot_face/expression")).Expression)

		wait(time.Minute)
		r.requireNoCommands()

		r.bus.locked(func() { r.bus.joined[trajectoryTopic]++ })
		wait(time.Second)
		greetings := r.trajectories()
		require.Len(t, greetings, 1, "a new controller is greeted")
		require.GreaterOrEqual(t, greetings[0].Points[0].TimeFromStart.Duration(), time.Second)
	})
}

func TestShutdownRestsTheFace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.frighten()
		require.NoError(t, r.stop())
		require.Equal(t, r.Profile().Positions(nil), last(t, r.trajectories()).Points[0].Positions)
		require.ErrorIs(t, r.Forget(), ErrStopped)
	})
}

func TestNothingMovesWhileHeldOrInactiveEvenAtShutdown(t *testing.T) {
	for name, freeze := range map[string]func(*rig, bool){
		"held":     (*rig).hold,
		"inactive": func(r *rig, on bool) { r.SetActive(!on) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := start(t)
				r.film(time.Second) // as long as a latched message may take
				freeze(r, true)
				r.stimulate()
				r.film(2 * time.Second)
				require.Contains(t, r.diagnosis("head").Message, name)
				r.requireNoCommands()

				freeze(r, false)
				wait(2 * tick)
				require.GreaterOrEqual(t, r.trajectories()[0].Points[0].TimeFromStart.Duration(), time.Second, "a gentle release")

				r.frighten()
				freeze(r, true)
				take[*msgs.Expression](r.bus, "/robot_face/expression")
				require.NoError(t, r.stop())
				r.requireNoCommands()
			})
		})
	}
}

func TestASandboxKeepsCommandsInTheNamespace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startOn(t, newTestBus("/sim/limbic"), "sandbox:=true", "head.profile:=inmoov")
		for _, topic := range r.bus.openTopics() {
			require.True(t, strings.HasPrefix(topic, "/sim/") || topic == "/diagnostics", topic)
		}
	})
}

func TestSimulatedTimePausesAndJumps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, "use_sim_time:=true")
		require.Contains(t, r.diagnosis("head").Message, "/clock")
		run := func(from, d time.Duration) {
			for at := from; at < from+d; at += frameTime {
				r.bus.deliver("/clock", &msgs.Clock{Clock: msgs.NewTime(at)})
				r.film(frameTime)
			}
		}
		run(100*time.Second, 2*time.Second)
		r.stimulate()
		synctest.Wait()
		wait(time.Minute)
		run(102*time.Second, frameTime)
		require.Greater(t, r.fear(), float32(0.7), "no time passed in the pause")

		run(5*time.Second, 4*time.Second)
		require.Less(t, r.fear(), float32(0.05), "time goes on after the jump back")

		require.NoError(t, r.Configure(configured(t)))
		require.NotContains(t, r.bus.openTopics(), "/clock")
	})
}
