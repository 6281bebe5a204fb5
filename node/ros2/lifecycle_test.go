package ros2

import (
	"log/slog"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/limbic/limbic/msgs"
)

func TestOnAnyWalkTheNodeWorksOnlyWhileActiveAndEventsJoinUp(t *testing.T) {
	random, reached := rand.New(rand.NewPCG(1, 1)), map[msgs.State]bool{}
	for range 100 {
		working, announced := false, unconfigured
		l := &lifecycle{state: unconfigured, log: slog.New(slog.DiscardHandler), setActive: func(on bool) { working = on }}
		l.announce = func(event *msgs.TransitionEvent) {
			assert.Equal(t, announced, event.StartState)
			announced = event.GoalState
		}
		for range 20 {
			before := l.state
			changed := l.changeState(&msgs.ChangeStateRequest{Transition: msgs.Transition{ID: uint8(random.IntN(12))}}).Success
			assert.Equal(t, changed, l.state != before)
			assert.False(t, changed && before == finalized)
			assert.Equal(t, l.state == active, working)
			assert.Equal(t, l.state, announced)
			reached[l.state] = true
		}
	}
	assert.Equal(t, map[msgs.State]bool{unconfigured: true, inactive: true, active: true, finalized: true}, reached)
}
