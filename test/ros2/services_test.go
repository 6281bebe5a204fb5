package ros2

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func TestParameterServices(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "params.yaml")
		require.NoError(t, os.WriteFile(file, []byte("/**:\n  ros__parameters:\n    seed: 5\n    image_timeout: 7\n"), 0o600))
		startNode(t, "-p", "seed:=4", "--params-file", file, "-p", "limbic:image_timeout:=9", "-p", "other:seed:=6")
		c, p := newClient(t), newProbe(t)

		values := c.get("seed", "image_timeout", "image_topics")
		assert.EqualValues(t, 5, values[0].IntegerValue)
		assert.InDelta(t, 9, values[1].DoubleValue, 0)
		assert.Equal(t, []string{"camera/image_raw"}, values[2].StringArrayValue)
		assert.Empty(t, c.get("seed", "nonsense"))

		names := call(c, "list_parameters", new(msgs.ListParametersRequest), new(msgs.ListParametersResponse)).Result.Names
		assert.Len(t, names, len(params.Declarations()))
		types := call(c, "get_parameter_types", &msgs.GetParameterTypesRequest{Names: names}, new(msgs.GetParameterTypesResponse)).Types
		assert.Len(t, types, len(names))
		assert.NotContains(t, types, msgs.ParameterNotSet)
		described := call(c, "describe_parameters", &msgs.DescribeParametersRequest{Names: []string{"image_timeout", "seed"}},
			new(msgs.DescribeParametersResponse)).Descriptors
		assert.Equal(t, []msgs.FloatingPointRange{{FromValue: 0.5, ToValue: 60}}, described[0].FloatingPointRange)
		assert.Equal(t, []bool{false, true}, []bool{described[0].ReadOnly, described[1].ReadOnly})

		events := listen(p, "/parameter_events", new(msgs.ParameterEvent))
		eventually(t, "a parameter event", func() bool { return c.set("image_timeout", double(2)).Successful && events.count() > 0 })
		assert.Equal(t, "/limbic", events.all()[0].Node)
		assert.Equal(t, "image_timeout", events.all()[0].ChangedParameters[0].Name)
		assert.Contains(t, c.set("image_timeout", double(-1)).Reason, "from 0.5 to 60")
		assert.Contains(t, c.set("sandbox", boolean(true)).Reason, "read at start-up")

		halfGood := &msgs.SetParametersAtomicallyRequest{Parameters: []msgs.Parameter{
			{Name: "image_timeout", Value: double(4)}, {Name: "use_sim_time", Value: double(1)},
		}}
		assert.False(t, call(c, "set_parameters_atomically", halfGood, new(msgs.SetParametersAtomicallyResponse)).Result.Successful)
		assert.InDelta(t, 2, c.get("image_timeout")[0].DoubleValue, 0)
	})
}

func TestSaveAndForgetAndABadRequest(t *testing.T) {
	onEachVendor(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "memory")
		node, c := startNode(t, "-p", "memory.file:="+file), newClient(t)

		c.send("/limbic/get_parameters", []byte{0, 1, 0, 0, 255, 255, 255, 255}, new(msgs.GetParametersRequest), new(msgs.GetParametersResponse))
		node.says(t, "cannot answer a call of /limbic/get_parameters")

		assert.NoFileExists(t, file)
		assert.True(t, call(c, "save", new(msgs.TriggerRequest), new(msgs.TriggerResponse)).Success)
		assert.FileExists(t, file)
		assert.True(t, call(c, "forget", new(msgs.TriggerRequest), new(msgs.TriggerResponse)).Success)
	})
}

func TestFastDDSAlsoServesCycloneClients(t *testing.T) {
	isolated(rcl.FastDDS, func(t *testing.T) {
		startNode(t, "-p", "memory.persist:=false")
		setenv(t, "RMW_IMPLEMENTATION", rcl.Cyclone)
		refusal := call(newClient(t), "save", new(msgs.TriggerRequest), new(msgs.TriggerResponse))
		assert.False(t, refusal.Success)
		assert.Contains(t, refusal.Message, "memory.persist")
	})(t)
}

func TestCycloneDoesNotActOnACallThatItCannotAnswer(t *testing.T) {
	isolated(rcl.Cyclone, func(t *testing.T) {
		node, own := startNode(t), newClient(t)
		setenv(t, "RMW_IMPLEMENTATION", rcl.FastDDS)
		stranger, request := newClient(t), &msgs.ChangeStateRequest{Transition: msgs.Transition{Label: "deactivate"}}
		eventually(t, "the advice", func() bool {
			stranger.send("/limbic/change_state", msgs.Marshal(request), request, new(msgs.ChangeStateResponse))
			time.Sleep(period)
			return strings.Contains(node.said(), "give it RMW_IMPLEMENTATION="+rcl.Cyclone)
		})
		assert.Equal(t, "active", own.state())
	})(t)
}
