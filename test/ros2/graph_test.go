package ros2

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func TestTheNodeIsListedUnderItsNewNameUntilItIsStopped(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		setenv(t, "ROS_DISTRO", "jazzy")
		node, c := startNode(t, "-r", "__node:=amygdala", "-r", "__ns:=/robot", "-r", "~/fear:=fright"), newClient(t)
		var sample atomic.Pointer[[]byte]
		reader, err := c.NewReader(dds.Topic{
			Name: "ros_discovery_info", Type: "rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_",
			QoS: dds.QoS{Reliable: true, Latched: true}, Depth: 10,
		}, func(s dds.Sample) { sample.Store(new(bytes.Clone(s.Data))) })
		require.NoError(t, err)
		defer reader.Close()

		var info msgs.ParticipantEntitiesInfo[msgs.Gid]
		eventually(t, "the graph to list the fear publisher", func() bool {
			writers := c.seen("rt/robot/fright")
			return len(writers) == 1 && sample.Load() != nil && assert.NoError(t, msgs.Unmarshal(*sample.Load(), &info)) &&
				slices.Contains(info.NodeEntitiesInfoSeq[0].WriterGidSeq, msgs.Gid{Data: writers[0].GUID})
		})
		assert.Equal(t, "amygdala", info.NodeEntitiesInfoSeq[0].NodeName)
		assert.Equal(t, "/robot", info.NodeEntitiesInfoSeq[0].NodeNamespace)
		assert.Equal(t, "typehash="+msgs.Hash(new(msgs.Float32))+";", c.seen("rt/robot/fright")[0].UserData)

		node.stop(t, syscall.SIGTERM)
		eventually(t, "the node to leave", func() bool { return len(c.seen("rt/robot/fright")) == 0 })
	})
}

func TestAWrongStartGetsOneLine(t *testing.T) {
	isolated(rcl.FastDDS, func(t *testing.T) {
		for _, wrong := range []struct{ variable, args, says string }{
			{"RMW_IMPLEMENTATION=rmw_zenoh_cpp", "", "must be rmw_fastrtps_cpp or rmw_cyclonedds_cpp"},
			{"ROS_DOMAIN_ID=300", "", "from 0 to 232"},
			{"", "--fast", "unknown flag: --fast"},
			{"", "camera", `unexpected argument "camera"`},
			{"", "--ros-args --fast", `unknown ROS argument "--fast"`},
			{"", "--ros-args -r __ns:=robot", "must be absolute"},
			{"", "--ros-args -p seed:=many", "takes a whole number"},
			{"", "--ros-args -p image_topics:=[left-eye]", `"left-eye" is no ROS name`},
			{"", "--ros-args --params-file absent.yaml", "absent.yaml"},
		} {
			command := exec.Command(testenv.Binary(t), append([]string{"run"}, strings.Fields(wrong.args)...)...)
			command.Env = append(os.Environ(), strings.Fields(wrong.variable)...)
			output, err := command.CombinedOutput()
			require.Error(t, err)
			assert.Contains(t, string(output), wrong.says)
			assert.Equal(t, 1, bytes.Count(output, []byte("\n")), "%s", output)
		}
	})(t)
}

func TestTheInstalledPackageStartsAsLaunchStartsIt(t *testing.T) {
	isolated(rcl.FastDDS, func(t *testing.T) {
		prefix := filepath.Join(t.TempDir(), "a prefix")
		run(t, "make", "-C", testenv.Root(t), "install-files", "PREFIX="+prefix, "PROGRAM="+testenv.Binary(t))
		for _, file := range []string{"ament_index/resource_index/packages/limbic", "limbic/launch/head.launch.py", "limbic/launch/heads/yau.yaml"} {
			assert.FileExists(t, filepath.Join(prefix, "share", file))
		}
		executable := filepath.Join(prefix, "lib", "limbic", "limbic")
		assert.Contains(t, run(t, executable, "--version"), "limbic version")

		node := spawn(t, exec.Command(executable, "--ros-args", "--ros-args", "-r", "__node:=eyes", "--", "--ros-args", "-r", "__ns:=/left"))
		node.says(t, "as /left/eyes")
		node.stop(t, syscall.SIGINT)
	})(t)
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.Command(name, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}
