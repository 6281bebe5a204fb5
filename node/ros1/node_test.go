package ros1

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/node/params"
)

// startCamera publishes a small grey picture twenty times a second.
func startCamera(t *testing.T, topic string) (stop func()) {
	image := "{height: 16, width: 16, step: 16, encoding: mono8, data: [" + strings.Repeat("90,", 255) + "90]}"
	_, stop = background(t, "rostopic", "pub", "-r", "20", topic, "sensor_msgs/Image", image)
	return stop
}

// startNode runs a node, and returns its console and a channel that gives its result.
func startNode(t *testing.T, remaps ...string) (*transcript, <-chan error) {
	console, ended := new(transcript), make(chan error, 1)
	go func() {
		defer close(ended)
		node, err := Start(t.Context(), append(remaps, "_memory/persist:=false"), nil, console)
		if err == nil {
			err = node.Run(t.Context())
		}
		ended <- err
	}()
	t.Cleanup(func() { assert.NoError(t, <-ended) })
	return console, ended
}

func TestTheNodeWithRealROSTools(t *testing.T) {
	if !isolate(t) {
		return
	}
	console, ended := startNode(t, "__ns:=robot", "camera/image_raw:=/webcam", "~fear:=alarm", "_image_timeout:=0.5")
	console.await(t, "waiting for the ROS master at http://127.0.0.1:11311")
	startMaster(t)
	stopOther := startCamera(t, "/other")
	console.await(t, "waiting for images on /webcam")
	console.await(t, "visible image topics: /other")
	stopOther()

	startCamera(t, "/webcam")
	fear, _ := background(t, "rostopic", "echo", "/robot/alarm/data")
	fear.await(t, "0.0\n")
	assert.Contains(t, tool(t, "rostopic", "echo", "-n1", "/robot/limbic/emotion"), "calm", "latched")
	assert.Contains(t, tool(t, "rostopic", "echo", "-n1", "/robot/face_controller/joint_trajectory"), "left_brow")
	assert.Contains(t, tool(t, "rostopic", "echo", "-n1", "/diagnostics"), "/webcam")
	assert.Contains(t, tool(t, "rostopic", "echo", "-n1", "/rosout"), `name: "/robot/limbic"`)
	assert.Regexp(t, `(?s)/robot/limbic/affect \[limbic_msgs/Affect\].*topic: /webcam`, tool(t, "rosnode", "info", "/robot/limbic"))

	background(t, "rostopic", "pub", "-r", "5", "/robot/limbic/stimulus", "std_msgs/Float32", "1.0")
	tool(t, "rostopic", "echo", "-n1", "--filter", "m.data > 0.5", "/robot/alarm")

	tool(t, "rosnode", "kill", "/robot/limbic")
	require.NoError(t, <-ended)
	assert.NotContains(t, tool(t, "rosnode", "list"), "limbic")
}

func TestParametersComeFromTheMaster(t *testing.T) {
	if !isolate(t) {
		return
	}
	startMaster(t)
	console := new(transcript)
	b := joinAs(t, "limbic", console)
	tool(t, "rosparam", "set", "/", `{use_sim_time: true, other: {seed: 3}, limbic: {image_topics: [a, b], image_timeout: 2, `+
		`seed: 7, fear: {learning: false, lerning: true}, head.profile: yau, ros__parameters: {memory: {file: "a: <b>"}}}}`)
	got, want := params.Default(), params.Default()
	require.NoError(t, b.master.readParameters(&got))
	want.UseSimTime, want.ImageTopics, want.ImageTimeout, want.Seed = true, []string{"a", "b"}, 2, 7
	want.FearLearning, want.HeadProfile, want.MemoryFile = false, "yau", "a: <b>"
	assert.Equal(t, want, got)
	assert.Contains(t, console.String(), "did you mean fear.learning")

	tool(t, "rosparam", "set", "/limbic/seed", "many")
	_, err := Start(t.Context(), nil, nil, io.Discard)
	assert.ErrorContains(t, err, "/limbic/seed: parameter seed takes a whole number")
}

func TestWaitingForTheMasterCanBeInterrupted(t *testing.T) {
	if !isolate(t) {
		return
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Start(ctx, nil, nil, io.Discard)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestArgumentsOverrideTheEnvironment(t *testing.T) {
	t.Setenv("ROS_NAMESPACE", "base/")
	t.Setenv("ROS_MASTER_URI", "http://robot/")
	t.Setenv("ROS_HOSTNAME", "head")
	s, err := readSettings(nil, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"/base/limbic", "robot:11311", "head"}, []string{s.names.Name(), s.master, s.host})

	s, err = readSettings([]string{"__ns:=/a", "__name:=b", "__master:=http://c:1", "__ip:=d", "__log:=e", "_fear/learning:=false"},
		[]string{"-p", "seed:=5"})
	require.NoError(t, err)
	assert.Equal(t, []string{"/a/b", "c:1", "d"}, []string{s.names.Name(), s.master, s.host})
	p := params.Default()
	require.NoError(t, s.args.Apply(&p, s.names))
	assert.Equal(t, []any{false, int64(5)}, []any{p.FearLearning, p.Seed})

	for argument, want := range map[string]string{
		"camera": "not a ROS 1 argument", "__nmae:=x": "unknown special argument", "__master:=robot:11311": "must look like http://",
		"a:=b c": "no ROS name", "__name:=a/b": "no node name",
	} {
		_, err := readSettings([]string{argument}, nil)
		assert.ErrorContains(t, err, want)
	}
}
