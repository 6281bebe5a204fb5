package rcl

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
)

func parse(line string) (Args, Names, error) {
	args, err := ParseArgs(strings.Fields(line))
	if err != nil {
		return args, Names{}, err
	}
	names, err := args.Names("limbic", "")
	return args, names, err
}

func TestSectionsOpenAndClose(t *testing.T) {
	own, ros := SplitArgs(strings.Fields("a --ros-args --ros-args -r x:=y -- b --ros-args -p n:=1"))
	assert.Equal(t, []string{"a", "b"}, own)
	assert.Equal(t, []string{"-r", "x:=y", "-p", "n:=1"}, ros)
}

func TestResolving(t *testing.T) {
	for _, c := range []struct{ args, name, topic, service string }{
		{"", "image", "/image", "/image"},
		{"-r __ns:=/robot", "image", "/robot/image", "/robot/image"},
		{"-r __ns:=/robot", "/image", "/image", "/image"},
		{"-r __ns:=/robot -r __name:=eyes", "~/fear", "/robot/eyes/fear", "/robot/eyes/fear"},
		{"-r __node:=first -r __node:=second", "{node}/x", "/first/x", "/first/x"},
		{"-r __node:=eyes -r eyes:__ns:=/left -r limbic:__ns:=/right", "~", "/left/eyes", "/left/eyes"},
		{"-r __ns:=/robot -r /robot/a:=~/b", "a", "/robot/limbic/b", "/robot/limbic/b"},
		{"-r a:=b -r a:=c -r b:=d", "a", "/b", "/b"},
		{"-r other:a:=b -r limbic:a:=c", "a", "/c", "/c"},
		{"-r rostopic://a:=b -r limbic:rosservice://a:=c", "a", "/b", "/c"},
	} {
		_, names, err := parse(c.args)
		require.NoError(t, err, c.args)
		for k, expected := range map[kind]string{topicKind: c.topic, serviceKind: c.service} {
			resolved, err := names.resolve(c.name, k)
			require.NoError(t, err, c.args)
			assert.Equal(t, expected, resolved, c.args)
		}
	}
}

func TestWrongArgumentsNameTheirFault(t *testing.T) {
	for args, fault := range map[string]string{
		"-x":                                "unknown ROS argument",
		"-r":                                "-r needs a value",
		"-r a=b":                            "expected [node:]from:=to",
		"-r a:=":                            "expected [node:]from:=to",
		"-p seed=1":                         "expected [node:]name:=value",
		"-r __master:=x":                    "the special names are",
		"-r __node:=a/b":                    "is no node name",
		"-r __ns:=/robot/":                  "is no namespace",
		"-r **/image:=b":                    "is no ROS name",
		"-r a:=/b//c":                       "is no ROS name",
		"-r a:=/3d":                         "is no ROS name",
		"-r a:=" + strings.Repeat("b", 247): "longer than 247",
		"--log-level loud":                  "the levels are",
		"-e a;b":                            "expected an absolute name",
	} {
		_, _, err := parse(args)
		assert.ErrorContains(t, err, fault)
	}
}

func FuzzArgs(f *testing.F) {
	f.Add("-r __ns:=/a -r n:rostopic://~/x:={ns}/y -p a:=b --log-level a.b:=warn", "~/x")
	f.Fuzz(func(t *testing.T, line, topic string) {
		if _, names, err := parse(line); err == nil {
			if resolved, err := names.Resolve(topic); err == nil {
				assert.Regexp(t, fullNamePattern, resolved)
			}
		}
	})
}

func TestLoggingFollowsTheClosestRule(t *testing.T) {
	log := func(line string) (console string, rosout []*msgs.Log) {
		args, names, err := parse("-r __ns:=/robot " + line)
		require.NoError(t, err)
		var out bytes.Buffer
		logger := args.Logger(names, &out, func(m *msgs.Log) error { rosout = append(rosout, m); return nil })
		logger.Debug("detail")
		logger.With("camera", 1).WithGroup("frame").Warn("late", "ms", 7)
		return out.String(), rosout
	}
	console, rosout := log("--log-level robo:=debug")
	assert.Regexp(t, `^\[WARN\] \[\d+\.\d{9}\] \[robot\.limbic\]: late camera=1 frame\.ms=7\n$`, console)
	require.Len(t, rosout, 1)
	assert.Equal(t, msgs.LogWarn, rosout[0].Level)

	console, rosout = log("--log-level robot:=DEBUG --log-level error --disable-stdout-logs")
	assert.Empty(t, console)
	assert.Len(t, rosout, 2)

	_, rosout = log("--disable-rosout-logs")
	assert.Empty(t, rosout)
}
