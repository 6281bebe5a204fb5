package msgs

// State is a state of a managed node.
type State struct {
	ID    uint8
	Label string
}

// TypeName implements Message.
func (*State) TypeName() string { return "lifecycle_msgs/msg/State" }

// Transition is a step between two states.
type Transition struct {
	ID    uint8
	Label string
}

// TypeName implements Message.
func (*Transition) TypeName() string { return "lifecycle_msgs/msg/Transition" }

// TransitionDescription is a transition with the states that it joins.
type TransitionDescription struct {
	Transition Transition
	StartState State
	GoalState  State
}

// TypeName implements Message.
func (*TransitionDescription) TypeName() string { return "lifecycle_msgs/msg/TransitionDescription" }

// TransitionEvent announces a transition.
type TransitionEvent struct {
	Timestamp  uint64 // nanoseconds
	Transition Transition
	StartState State
	GoalState  State
}

// TypeName implements Message.
func (*TransitionEvent) TypeName() string { return "lifecycle_msgs/msg/TransitionEvent" }

// GetStateRequest asks for the current state.
type GetStateRequest struct{}

// TypeName implements Message.
func (*GetStateRequest) TypeName() string { return "lifecycle_msgs/srv/GetState_Request" }

// GetStateResponse holds the current state.
type GetStateResponse struct {
	CurrentState State
}

// TypeName implements Message.
func (*GetStateResponse) TypeName() string { return "lifecycle_msgs/srv/GetState_Response" }

// ChangeStateRequest asks for a transition, by its label if it has one.
type ChangeStateRequest struct {
	Transition Transition
}

// TypeName implements Message.
func (*ChangeStateRequest) TypeName() string { return "lifecycle_msgs/srv/ChangeState_Request" }

// ChangeStateResponse says whether the transition was made.
type ChangeStateResponse struct {
	Success bool
}

// TypeName implements Message.
func (*ChangeStateResponse) TypeName() string { return "lifecycle_msgs/srv/ChangeState_Response" }

// GetAvailableStatesRequest asks for every state.
type GetAvailableStatesRequest struct{}

// TypeName implements Message.
func (*GetAvailableStatesRequest) TypeName() string {
	return "lifecycle_msgs/srv/GetAvailableStates_Request"
}

// GetAvailableStatesResponse holds every state.
type GetAvailableStatesResponse struct {
	AvailableStates []State
}

// TypeName implements Message.
func (*GetAvailableStatesResponse) TypeName() string {
	return "lifecycle_msgs/srv/GetAvailableStates_Response"
}

// GetAvailableTransitionsRequest asks for transitions.
type GetAvailableTransitionsRequest struct{}

// TypeName implements Message.
func (*GetAvailableTransitionsRequest) TypeName() string {
	return "lifecycle_msgs/srv/GetAvailableTransitions_Request"
}

// GetAvailableTransitionsResponse holds the transitions.
type GetAvailableTransitionsResponse struct {
	AvailableTransitions []TransitionDescription
}

// TypeName implements Message.
func (*GetAvailableTransitionsResponse) TypeName() string {
	return "lifecycle_msgs/srv/GetAvailableTransitions_Response"
}
