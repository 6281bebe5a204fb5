package ros2

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/params"
)

func TestListingByPrefixAndDepth(t *testing.T) {
	assert.Equal(t, msgs.ListParametersResult{Names: []string{"seed", "memory.persist", "memory.file"}, Prefixes: []string{"memory"}},
		list(&msgs.ListParametersRequest{Prefixes: []string{"memory", "seed", "fea"}}).Result)
	top := list(&msgs.ListParametersRequest{Depth: 1}).Result
	assert.Contains(t, top.Names, "seed")
	assert.Empty(t, top.Prefixes)
}

func TestEveryParameterAcceptsItsOwnValue(t *testing.T) {
	p := &parameters{values: params.Default(), configure: func(params.Params) error { return nil }, announce: func(*msgs.ParameterEvent) {}}
	for _, d := range params.Declarations() {
		require.NoError(t, p.apply(msgs.Parameter{Name: d.Name, Value: valueIn(p.values, d.Name)}))
		assert.ErrorContains(t, p.apply(msgs.Parameter{Name: d.Name}), d.Name+" takes")
	}
	assert.Equal(t, params.Default(), p.values)
}

func TestAChangeThatTheNodeRefusesIsNeitherKeptNorAnnounced(t *testing.T) {
	refusal := errors.New("refused")
	p := &parameters{
		values: params.Default(), configure: func(params.Params) error { return refusal },
		announce: func(*msgs.ParameterEvent) { t.Error("announced") },
	}
	require.ErrorIs(t, p.apply(msgs.Parameter{Name: "use_sim_time", Value: msgs.ParameterValue{Type: msgs.ParameterBool, BoolValue: true}}), refusal)
	assert.False(t, p.values.UseSimTime)
}
