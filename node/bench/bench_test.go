package bench

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryPartIsTimed(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: runs the whole benchmark")
	}
	times, err := Run()
	require.NoError(t, err)
	for _, name := range []string{"fast_route", "slow_route", "shm_cycle", "maps_step"} {
		require.Positive(t, times[name], name)
	}
}
