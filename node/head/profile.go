// Package head turns a mood into the movements of a robot's face. A Profile describes the head, a
// Face animates it, and Motors stands between the animation and the hardware. None of them reads a clock.
package head

import (
	"math"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/msgs"
)

// Profile describes one head. Load returns it checked, and nothing changes it afterwards.
type Profile struct {
	Joints     []Joint
	Outputs    []Output
	Poses      [emotion.Count]Pose
	FearPose   Pose
	Camera     Camera
	BlinkEvery time.Duration // the mean gap between idle blinks; zero for none
	RawStates  bool          // /joint_states reports in each joint's own unit, not in radians and metres
}

// Pose holds an amount for each joint: 0 is rest, 1 is the whole way in the joint's direction, and
// -1 is the whole way against it.
type Pose []float64

// Joint is one motor. Positions are in its Unit.
type Joint struct {
	Name      string
	Role      Role
	Side      Side
	Unit      Unit
	Min, Max  float64
	Rest      float64
	Start     float64 // where it stands at power-on; NaN if the profile does not say
	Speed     float64 // the limit, in units a second
	Direction float64 // 1, or -1 if its position falls as its role's movement grows
}

// Role is what a joint does to the face. A joint with none follows the poses alone.
type Role string

// The roles, each with the movement that counts as positive.
const (
	BrowLift    Role = "brow_lift"    // raises the whole brow
	BrowTilt    Role = "brow_tilt"    // raises the brow's inner end
	Eyelid      Role = "eyelid"       // closes
	UpperLip    Role = "upper_lip"    // bends into a smile: the middle falls
	LowerLip    Role = "lower_lip"    // bends into a smile: the middle falls
	MouthCorner Role = "mouth_corner" // rises
	Jaw         Role = "jaw"          // opens
	EyePan      Role = "eye_pan"      // looks to the robot's left
	EyeTilt     Role = "eye_tilt"     // looks up
	HeadPan     Role = "head_pan"     // turns to the robot's left
	HeadTilt    Role = "head_tilt"    // looks up
)

// Side is the robot's own left or right. A joint with none moves both sides.
type Side string

// The sides.
const (
	Left  Side = "left"
	Right Side = "right"
)

// Unit is what a joint's numbers count.
type Unit string

// The units.
const (
	Radians Unit = "rad"
	Degrees Unit = "deg"
	Metres  Unit = "m"
	Ticks   Unit = "ticks" // a servo's own counts
)

// Camera says how the picture relates to where the head looks.
type Camera struct {
	Mount       Mount
	FieldOfView float64 // radians, side to side
}

// Mount is the part that turns the camera.
type Mount string

// The mounts.
const (
	Fixed  Mount = "fixed"
	OnHead Mount = "head"
	InEyes Mount = "eyes"
)

// Output is a group of joints that one controller owns.
type Output struct {
	Topic  string
	Type   OutputType
	Joints []int // indices into Profile.Joints, in the controller's order
	Timed  bool  // the controller takes as long over a move as the message says
}

// OutputType is the message that a controller takes.
type OutputType string

// The output types.
const (
	JointTrajectory   OutputType = "JointTrajectory"
	Float64MultiArray OutputType = "Float64MultiArray"
	JointState        OutputType = "JointState"
)

// Prototype returns an empty message of the output's type.
func (o Output) Prototype() msgs.Message { return o.message(nil, nil, 0) }

// message builds a command. Its stamp is zero, which a trajectory controller takes as "start now".
func (o Output) message(names []string, positions []float64, duration time.Duration) msgs.Message {
	switch o.Type {
	case Float64MultiArray:
		return &msgs.Float64MultiArray{Data: positions}
	case JointState:
		return &msgs.JointState{Name: names, Position: positions}
	default:
		return &msgs.JointTrajectory{
			JointNames: names,
			Points:     []msgs.JointTrajectoryPoint{{Positions: positions, TimeFromStart: msgs.NewDuration(duration)}},
		}
	}
}

// Names returns the joints' names, in order.
func (p *Profile) Names() []string {
	names := make([]string, len(p.Joints))
	for i := range p.Joints {
		names[i] = p.Joints[i].Name
	}
	return names
}

// Positions returns where a pose puts each joint. The nil pose is rest.
func (p *Profile) Positions(pose Pose) []float64 {
	positions := make([]float64, len(p.Joints))
	for i := range p.Joints {
		positions[i] = p.Joints[i].Rest
		if pose != nil {
			positions[i] = p.Joints[i].position(pose[i])
		}
	}
	return positions
}

func (j *Joint) span() float64 { return j.Max - j.Min }

func (j *Joint) limit(position float64) float64 { return clamp(position, j.Min, j.Max) }

// travel is the distance from rest to the end of the range that lies in the direction of sign.
func (j *Joint) travel(sign float64) float64 {
	if sign > 0 {
		return j.Max - j.Rest
	}
	return j.Rest - j.Min
}

// position converts a pose's amount.
func (j *Joint) position(amount float64) float64 {
	signed := amount * j.Direction
	return j.limit(j.Rest + signed*j.travel(signed))
}

// amount is the inverse of position.
func (j *Joint) amount(position float64) float64 {
	offset := j.limit(position) - j.Rest
	if offset == 0 || math.IsNaN(offset) {
		return 0
	}
	return j.Direction * offset / j.travel(offset)
}

// perRadian is how many of the joint's units turn its part by a radian in its role's direction.
// Where the unit is no angle, the range is taken to be a quarter turn.
func (j *Joint) perRadian() float64 {
	switch j.Unit {
	case Radians:
		return j.Direction
	case Degrees:
		return j.Direction / radiansPerDegree
	default:
		return j.Direction * j.span() / (math.Pi / 2)
	}
}

const radiansPerDegree = math.Pi / 180

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// approach moves from towards to by no more than step.
func approach(from, to, step float64) float64 { return clamp(to, from-step, from+step) }
