package circuit

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const ms = time.Millisecond

func TestAJumpBackBreaksTheStreamOnce(t *testing.T) {
	var c clock
	var p pace
	var follows []bool
	for _, at := range []time.Duration{100_000 * ms, 100_100 * ms, 5000 * ms, 5100 * ms} {
		_, continuous := p.next(&c, Moment{Arrival: at, Stamp: at})
		follows = append(follows, continuous)
	}
	require.Equal(t, []bool{false, true, false, true}, follows)
	require.Equal(t, 200*ms+usualPeriod, c.now)
}

func TestStampsStandInForABunchedOrStoppedClock(t *testing.T) {
	for _, arrivalStep := range []time.Duration{0, ms} {
		var c clock
		var p pace
		p.next(&c, Moment{})
		for i := time.Duration(1); i < 5; i++ {
			dt, continuous := p.next(&c, Moment{Arrival: i * arrivalStep, Stamp: i * 50 * ms})
			require.True(t, continuous)
			require.Equal(t, 50*ms, dt)
		}
	}
}

func TestJitterInTransitDoesNotStretchTime(t *testing.T) {
	var c clock
	var p pace
	p.next(&c, Moment{})
	for i := time.Duration(1); i < 20; i++ {
		dt, _ := p.next(&c, Moment{Arrival: i*33*ms + i%2*25*ms, Stamp: i * 33 * ms})
		require.Equal(t, 33*ms, dt)
	}
}

func TestStampsOutOfOrderKeepThePace(t *testing.T) {
	var c clock
	var p pace
	p.next(&c, Moment{Stamp: 1000 * ms})
	for i, stamp := range []time.Duration{1033 * ms, 1020 * ms, 1020 * ms, 1132 * ms, 0, 0} {
		dt, continuous := p.next(&c, Moment{Arrival: time.Duration(i+1) * 33 * ms, Stamp: stamp})
		require.True(t, continuous)
		require.Equal(t, 33*ms, dt)
	}
}

func TestTimeOnlyMovesOnWhateverTheClocksDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	wander := func(from time.Duration) time.Duration {
		return []time.Duration{0, from, from + 33*ms, from - 13*ms, time.Duration(random.Int64N(1<<61) - 1<<60)}[random.IntN(5)]
	}
	var c clock
	var cameras [2]pace
	var m Moment
	for range 20_000 {
		m = Moment{wander(m.Arrival), wander(m.Stamp)}
		before := c.now
		dt, _ := cameras[random.IntN(2)].next(&c, m)
		require.Positive(t, dt)
		require.Less(t, dt, silence)
		require.GreaterOrEqual(t, c.now, before)
	}
}
