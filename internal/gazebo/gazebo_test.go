package gazebo

import (
	"encoding/hex"
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/head"
)

// These bytes were written by protoc, from the definitions in gz-msgs 10.
const (
	clockBytes      = "1a020809220408031028"
	imageBytes      = "0a210a040801100212080a03736571120137120f0a086672616d655f696412036579651001180220032a060100030405063003"
	modelBytes      = "0a040a0208011204686561643217120161521251000000000000e03f5900000000000000c03203120162"
	trajectoryBytes = "1201611201621a180a10000000000000e03f00000000000000002a0410011828"
	stringBytes     = "120462616c6c"
)

func shipped(t testing.TB, name string) string {
	return filepath.Join(testenv.Root(t), "launch", "gazebo", name)
}

// shippedRoutes gives the routes of bridge.yaml by their Gazebo types.
func shippedRoutes(t testing.TB) map[string]Route {
	routes, err := LoadRoutes(shipped(t, "bridge.yaml"))
	require.NoError(t, err)
	byType := map[string]Route{}
	for _, route := range routes {
		byType[route.GazeboType()] = route
	}
	return byType
}

func unhex(t testing.TB, text string) []byte {
	data, err := hex.DecodeString(text)
	require.NoError(t, err)
	return data
}

func TestGazebosBytesBecomeROSMessages(t *testing.T) {
	routes := shippedRoutes(t)
	for _, c := range []struct {
		gzType, data string
		want         msgs.Message
	}{
		{"gz.msgs.Clock", clockBytes, &msgs.Clock{Clock: msgs.Time{Sec: 3, Nanosec: 40}}},
		{"gz.msgs.Image", imageBytes, &msgs.Image{
			Header: msgs.Header{Stamp: msgs.Time{Sec: 1, Nanosec: 2}, FrameID: "eye"},
			Width:  1, Height: 2, Step: 3, Encoding: "rgb8", Data: []byte{1, 0, 3, 4, 5, 6},
		}},
		{"gz.msgs.Model", modelBytes, &msgs.JointState{
			Header: msgs.Header{Stamp: msgs.Time{Sec: 1}},
			Name:   []string{"a", "b"}, Position: []float64{0.5, 0}, Velocity: []float64{-2, 0},
		}},
	} {
		data := unhex(t, c.data)
		message, err := routes[c.gzType].ToROS(data)
		require.NoError(t, err)
		assert.Equal(t, c.want, message)
		_, err = routes[c.gzType].ToROS(data[:len(data)-1])
		assert.Error(t, err)
	}
}

func TestROSMessagesBecomeGazebosBytes(t *testing.T) {
	routes := shippedRoutes(t)
	data, err := routes["gz.msgs.StringMsg"].ToGazebo(&msgs.String{Data: "ball"})
	require.NoError(t, err)
	assert.Equal(t, unhex(t, stringBytes), data)

	route, trajectory := routes["gz.msgs.JointTrajectory"], &msgs.JointTrajectory{JointNames: []string{"a", "b"}}
	_, err = route.ToGazebo(trajectory)
	assert.ErrorContains(t, err, "no points")
	trajectory.Points = []msgs.JointTrajectoryPoint{{TimeFromStart: msgs.Duration{Sec: 1, Nanosec: 40}}}
	_, err = route.ToGazebo(trajectory)
	assert.ErrorContains(t, err, "0 positions for 2 joints")
	trajectory.Points[0].Positions = []float64{0.5, 0}
	data, err = route.ToGazebo(trajectory)
	require.NoError(t, err)
	assert.Equal(t, unhex(t, trajectoryBytes), data)
}

func TestAWrongBridgeFileIsRefusedWithItsLine(t *testing.T) {
	const clock = "ros_type_name: rosgraph_msgs/msg/Clock, gz_type_name: gz.msgs.Clock"
	for text, want := range map[string]string{
		"a: b":                                 ":1: expected a list",
		"\n- {" + clock + "}":                  ":2: give either topic_name",
		"- {topic_name: a, gz_topic_name: b}":  ":1: give either topic_name",
		"- {topic_name: a, " + clock + "}":     ":1: this bridge carries rosgraph_msgs/msg/Clock only with direction: GZ_TO_ROS",
		"- {topic_name: a, gz_type_name: Imu}": `:1: this bridge cannot pair "" with "Imu"`,
	} {
		path := filepath.Join(t.TempDir(), "bridge.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := LoadRoutes(path)
		assert.ErrorContains(t, err, path+want)
	}
}

func TestTheSimulatedHeadIsTheDefaultProfile(t *testing.T) {
	type joint struct {
		Name  string  `xml:"name,attr"`
		Min   float64 `xml:"axis>limit>lower"`
		Max   float64 `xml:"axis>limit>upper"`
		Speed float64 `xml:"axis>limit>velocity"`
	}
	var model struct {
		Joints      []joint `xml:"model>joint"`
		FieldOfView float64 `xml:"model>link>sensor>camera>horizontal_fov"`
		Plugins     []struct {
			Joints []string `xml:"joint_name"`
		} `xml:"model>plugin"`
	}
	text, err := os.ReadFile(shipped(t, "head/head.sdf"))
	require.NoError(t, err)
	require.NoError(t, xml.Unmarshal(text, &model))
	profile, err := head.Load("default")
	require.NoError(t, err)

	want := []joint{{Name: "floor"}}
	for _, j := range profile.Joints {
		want = append(want, joint{j.Name, j.Min, j.Max, j.Speed})
	}
	assert.ElementsMatch(t, want, model.Joints)
	assert.InDelta(t, profile.Camera.FieldOfView, model.FieldOfView, 0.001)
	require.Len(t, model.Plugins, 2)
	for _, plugin := range model.Plugins {
		assert.ElementsMatch(t, profile.Names(), plugin.Joints)
	}
	assert.Equal(t, profile.Outputs[0].Topic, shippedRoutes(t)["gz.msgs.JointTrajectory"].ROSTopic)
}

func FuzzToROS(f *testing.F) {
	for _, text := range []string{clockBytes, imageBytes, modelBytes} {
		f.Add(unhex(f, text))
	}
	routes := shippedRoutes(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, route := range routes {
			if route.FromGazebo() {
				if message, err := route.ToROS(data); err == nil {
					require.IsType(t, route.Prototype(), message)
				}
			}
		}
	})
}
