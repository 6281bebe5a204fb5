package tempo_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/tempo"
)

func TestStepsAreKeptAndJumpsAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms = time.Millisecond
		var player tempo.Tempo
		var waits []time.Duration
		for _, at := range []time.Duration{time.Hour, time.Hour + 40*ms, 0, 100 * ms, time.Hour} {
			before := time.Now()
			require.NoError(t, player.Wait(t.Context(), at))
			waits = append(waits, time.Since(before))
		}
		assert.Equal(t, []time.Duration{0, 40 * ms, 0, 100 * ms, time.Second}, waits)
	})
}
