package gazebo

import (
	"errors"
	"fmt"

	"github.com/limbic/limbic/msgs"
)

// conversion pairs a Gazebo type with a ROS one, in one direction. The field numbers below are
// those of gz-msgs 10.
type conversion struct {
	gzType    string
	prototype msgs.Message
	toROS     func(Proto) (msgs.Message, error)
	toGazebo  func(msgs.Message) ([]byte, error)
}

func conversions() []conversion {
	return []conversion{
		{gzType: "gz.msgs.Clock", prototype: &msgs.Clock{}, toROS: clockToROS},
		{gzType: "gz.msgs.Image", prototype: &msgs.Image{}, toROS: imageToROS},
		{gzType: "gz.msgs.Model", prototype: &msgs.JointState{}, toROS: jointsToROS},
		{gzType: "gz.msgs.JointTrajectory", prototype: &msgs.JointTrajectory{}, toGazebo: trajectoryToGazebo},
		{gzType: "gz.msgs.StringMsg", prototype: &msgs.String{}, toGazebo: stringToGazebo},
	}
}

func timeToROS(t Proto) msgs.Time {
	const sec, nsec = 1, 2
	return msgs.Time{Sec: int32(t.last(sec).number), Nanosec: uint32(t.last(nsec).number)}
}

// HeaderOf reads the header of any Gazebo message.
func HeaderOf(message Proto) msgs.Header {
	const header, stamp, data, key, value = 1, 1, 2, 1, 2
	h := message.Message(header)
	result := msgs.Header{Stamp: timeToROS(h.Message(stamp))}
	for _, pair := range h.Messages(data) {
		if pair.Text(key) == "frame_id" {
			result.FrameID = pair.Text(value)
		}
	}
	return result
}

func clockToROS(clock Proto) (msgs.Message, error) {
	const sim = 4
	return &msgs.Clock{Clock: timeToROS(clock.Message(sim))}, nil
}

func imageToROS(image Proto) (msgs.Message, error) {
	const width, height, step, data, format = 2, 3, 4, 5, 6
	encoding, known := map[uint64]string{1: "mono8", 3: "rgb8", 4: "rgba8", 5: "bgra8", 8: "bgr8"}[image.last(format).number]
	if !known {
		return nil, fmt.Errorf("pixel format %d is not 8-bit grey or colour", image.last(format).number)
	}
	return &msgs.Image{
		Header:   HeaderOf(image),
		Width:    uint32(image.last(width).number),
		Height:   uint32(image.last(height).number),
		Step:     uint32(image.last(step).number),
		Encoding: encoding,
		Data:     image.last(data).bytes,
	}, nil
}

func jointsToROS(model Proto) (msgs.Message, error) {
	const joints, name, axis1, position, velocity = 6, 2, 10, 10, 11
	state := &msgs.JointState{Header: HeaderOf(model)}
	for _, joint := range model.Messages(joints) {
		axis := joint.Message(axis1)
		state.Name = append(state.Name, joint.Text(name))
		state.Position = append(state.Position, axis.Double(position))
		state.Velocity = append(state.Velocity, axis.Double(velocity))
	}
	return state, nil
}

func trajectoryToGazebo(message msgs.Message) (data []byte, err error) {
	const names, points, positions, timeFromStart, sec, nsec = 2, 3, 1, 5, 2, 3
	trajectory := message.(*msgs.JointTrajectory)
	// Gazebo's controller indexes the points and their positions without checking.
	if len(trajectory.Points) == 0 {
		return nil, errors.New("the trajectory has no points")
	}
	for _, name := range trajectory.JointNames {
		data = appendBytes(data, names, []byte(name))
	}
	for _, point := range trajectory.Points {
		if len(point.Positions) != len(trajectory.JointNames) {
			return nil, fmt.Errorf("a point has %d positions for %d joints", len(point.Positions), len(trajectory.JointNames))
		}
		after := AppendNumber(AppendNumber(nil, sec, uint64(point.TimeFromStart.Sec)), nsec, uint64(point.TimeFromStart.Nanosec))
		data = appendBytes(data, points, appendBytes(appendDoubles(nil, positions, point.Positions), timeFromStart, after))
	}
	return data, nil
}

func stringToGazebo(message msgs.Message) ([]byte, error) {
	const data = 2
	return appendBytes(nil, data, []byte(message.(*msgs.String).Data)), nil
}
