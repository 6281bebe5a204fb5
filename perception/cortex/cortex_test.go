package cortex

import (
	"testing"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"
)

func TestBuiltInNetworkLoads(t *testing.T) {
	c, err := New("")
	require.NoError(t, err)
	defer c.Close()
	crop := gocv.Zeros(Side, Side, gocv.MatTypeCV8UC1)
	defer crop.Close()
	percept, err := c.Read(crop)
	require.NoError(t, err)
	require.Len(t, percept.Embedding, 128)
	require.InDelta(t, 1, sum(percept.Belief), 1e-5)
}
