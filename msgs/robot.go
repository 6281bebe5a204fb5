package msgs

// Image is an uncompressed camera frame.
type Image struct {
	Header      Header
	Height      uint32
	Width       uint32
	Encoding    string
	IsBigendian uint8
	Step        uint32 // bytes in a row, padding included
	Data        []byte
}

// TypeName implements Message.
func (*Image) TypeName() string { return "sensor_msgs/msg/Image" }

// CompressedImage is a camera frame in an image file's format.
type CompressedImage struct {
	Header Header
	Format string
	Data   []byte
}

// TypeName implements Message.
func (*CompressedImage) TypeName() string { return "sensor_msgs/msg/CompressedImage" }

// JointState holds the measured or commanded state of named joints.
type JointState struct {
	Header   Header
	Name     []string
	Position []float64
	Velocity []float64
	Effort   []float64
}

// TypeName implements Message.
func (*JointState) TypeName() string { return "sensor_msgs/msg/JointState" }

// JointTrajectory commands named joints through a series of points.
type JointTrajectory struct {
	Header     Header
	JointNames []string
	Points     []JointTrajectoryPoint
}

// TypeName implements Message.
func (*JointTrajectory) TypeName() string { return "trajectory_msgs/msg/JointTrajectory" }

// JointTrajectoryPoint is one target of a JointTrajectory.
type JointTrajectoryPoint struct {
	Positions     []float64
	Velocities    []float64
	Accelerations []float64
	Effort        []float64
	TimeFromStart Duration
}

// TypeName implements Message.
func (*JointTrajectoryPoint) TypeName() string { return "trajectory_msgs/msg/JointTrajectoryPoint" }
