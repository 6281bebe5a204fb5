package ros2

import (
	"cmp"
	"fmt"
	"log/slog"
	"sync"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// The states of lifecycle_msgs. The last five are passed through during a transition.
var (
	unconfigured = msgs.State{ID: 1, Label: "unconfigured"}
	inactive     = msgs.State{ID: 2, Label: "inactive"}
	active       = msgs.State{ID: 3, Label: "active"}
	finalized    = msgs.State{ID: 4, Label: "finalized"}
	configuring  = msgs.State{ID: 10, Label: "configuring"}
	cleaningUp   = msgs.State{ID: 11, Label: "cleaningup"}
	shuttingDown = msgs.State{ID: 12, Label: "shuttingdown"}
	activating   = msgs.State{ID: 13, Label: "activating"}
	deactivating = msgs.State{ID: 14, Label: "deactivating"}
)

const success = "transition_success"

// transitions is ROS's state machine without its failures: no step can fail here, since the
// node was built, and its parameters checked, at start-up.
var transitions = []msgs.TransitionDescription{
	edge(1, "configure", unconfigured, configuring), edge(10, success, configuring, inactive),
	edge(2, "cleanup", inactive, cleaningUp), edge(20, success, cleaningUp, unconfigured),
	edge(3, "activate", inactive, activating), edge(30, success, activating, active),
	edge(4, "deactivate", active, deactivating), edge(40, success, deactivating, inactive),
	edge(5, "shutdown", unconfigured, shuttingDown),
	edge(6, "shutdown", inactive, shuttingDown),
	edge(7, "shutdown", active, shuttingDown), edge(50, success, shuttingDown, finalized),
}

func edge(id uint8, label string, start, goal msgs.State) msgs.TransitionDescription {
	return msgs.TransitionDescription{Transition: msgs.Transition{ID: id, Label: label}, StartState: start, GoalState: goal}
}

func transitionsFrom(state msgs.State) (found []msgs.TransitionDescription) {
	for _, t := range transitions {
		if t.StartState == state {
			found = append(found, t)
		}
	}
	return found
}

// lifecycle is the state of a managed node.
type lifecycle struct {
	setActive func(bool)
	announce  func(*msgs.TransitionEvent)
	log       *slog.Logger

	mutex sync.Mutex
	state msgs.State
}

func serveLifecycle(node *rcl.Node, autostart bool, setActive func(bool)) error {
	announce, err := announcer(node, "~/transition_event", new(msgs.TransitionEvent))
	if err != nil {
		return err
	}
	l := &lifecycle{setActive: setActive, announce: announce, log: node.Log, state: unconfigured}
	if autostart {
		l.state = active
	}
	return cmp.Or(
		rcl.Serve(node, "~/get_state", l.getState),
		rcl.Serve(node, "~/change_state", l.changeState),
		rcl.Serve(node, "~/get_available_transitions", l.availableTransitions),
		rcl.Serve(node, "~/get_available_states", availableStates),
		rcl.Serve(node, "~/get_transition_graph", transitionGraph),
	)
}

func (l *lifecycle) getState(*msgs.GetStateRequest) *msgs.GetStateResponse {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return &msgs.GetStateResponse{CurrentState: l.state}
}

func (l *lifecycle) changeState(request *msgs.ChangeStateRequest) *msgs.ChangeStateResponse {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	asked := request.Transition
	for _, first := range transitionsFrom(l.state) {
		if asked.Label == first.Transition.Label || asked.Label == "" && asked.ID == first.Transition.ID {
			second := transitionsFrom(first.GoalState)[0]
			l.take(first)
			l.setActive(second.GoalState == active)
			l.take(second)
			l.log.Info("the node is " + l.state.Label)
			return &msgs.ChangeStateResponse{Success: true}
		}
	}
	l.log.Warn(fmt.Sprintf("there is no transition %.40s from the state %s", cmp.Or(asked.Label, fmt.Sprint(asked.ID)), l.state.Label))
	return &msgs.ChangeStateResponse{}
}

func (l *lifecycle) take(t msgs.TransitionDescription) {
	l.state = t.GoalState
	l.announce(&msgs.TransitionEvent{Timestamp: uint64(sinceEpoch()), Transition: t.Transition, StartState: t.StartState, GoalState: t.GoalState})
}

func (l *lifecycle) availableTransitions(*msgs.GetAvailableTransitionsRequest) *msgs.GetAvailableTransitionsResponse {
	return &msgs.GetAvailableTransitionsResponse{AvailableTransitions: transitionsFrom(l.getState(nil).CurrentState)}
}

func transitionGraph(*msgs.GetAvailableTransitionsRequest) *msgs.GetAvailableTransitionsResponse {
	return &msgs.GetAvailableTransitionsResponse{AvailableTransitions: transitions}
}

func availableStates(*msgs.GetAvailableStatesRequest) *msgs.GetAvailableStatesResponse {
	return &msgs.GetAvailableStatesResponse{AvailableStates: []msgs.State{
		unconfigured, inactive, active, finalized, configuring, cleaningUp, shuttingDown, activating, deactivating,
	}}
}
