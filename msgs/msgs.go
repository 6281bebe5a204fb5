// Package msgs holds the ROS messages that Limbic speaks, as plain structs.
//
// A struct is the only description of its message: the CDR and ROS 1 wire
// forms, the type hash and the schema text are all derived from it. A field's
// ROS name is its Go name in snake case, and two tags say what Go's types cannot:
// `ros:"byte"` for ROS's byte rather than uint8, and `max:"N"` for a bounded
// string or sequence.
package msgs

// Message is a pointer to one of this package's structs.
type Message interface {
	// TypeName is the full ROS 2 name, such as "sensor_msgs/msg/Image".
	TypeName() string
}
