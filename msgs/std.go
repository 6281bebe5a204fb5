package msgs

// Header says when and where data was taken.
type Header struct {
	Stamp   Time
	FrameID string
}

// TypeName implements Message.
func (*Header) TypeName() string { return "std_msgs/msg/Header" }

// Bool is one flag.
type Bool struct {
	Data bool
}

// TypeName implements Message.
func (*Bool) TypeName() string { return "std_msgs/msg/Bool" }

// Float32 is one single-precision number.
type Float32 struct {
	Data float32
}

// TypeName implements Message.
func (*Float32) TypeName() string { return "std_msgs/msg/Float32" }

// Float64 is one double-precision number.
type Float64 struct {
	Data float64
}

// TypeName implements Message.
func (*Float64) TypeName() string { return "std_msgs/msg/Float64" }

// String is one text.
type String struct {
	Data string
}

// TypeName implements Message.
func (*String) TypeName() string { return "std_msgs/msg/String" }

// Float64MultiArray is a list of numbers, as forward position controllers take it.
type Float64MultiArray struct {
	Layout MultiArrayLayout
	Data   []float64
}

// TypeName implements Message.
func (*Float64MultiArray) TypeName() string { return "std_msgs/msg/Float64MultiArray" }

// MultiArrayLayout gives a flat list its shape.
type MultiArrayLayout struct {
	Dim        []MultiArrayDimension
	DataOffset uint32
}

// TypeName implements Message.
func (*MultiArrayLayout) TypeName() string { return "std_msgs/msg/MultiArrayLayout" }

// MultiArrayDimension is one axis of a MultiArrayLayout.
type MultiArrayDimension struct {
	Label  string
	Size   uint32
	Stride uint32
}

// TypeName implements Message.
func (*MultiArrayDimension) TypeName() string { return "std_msgs/msg/MultiArrayDimension" }

// TriggerRequest asks for an action that takes no arguments.
type TriggerRequest struct{}

// TypeName implements Message.
func (*TriggerRequest) TypeName() string { return "std_srvs/srv/Trigger_Request" }

// TriggerResponse reports how the action went.
type TriggerResponse struct {
	Success bool
	Message string
}

// TypeName implements Message.
func (*TriggerResponse) TypeName() string { return "std_srvs/srv/Trigger_Response" }
