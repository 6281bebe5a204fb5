package rcl

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/limbic/limbic/internal/dds"
)

func numbered(n int) dds.Sample { return dds.Sample{Data: []byte{byte(n)}, Sent: int64(n)} }

func TestOfTenFramesThatWaitTheLastIsNextAndNineAreCounted(t *testing.T) {
	b := newInbox(1)
	for frame := 1; frame <= 10; frame++ {
		b.put(numbered(frame), dds.QoS{})
	}
	assert.Equal(t, []byte{10}, <-b.queue)
	assert.Equal(t, 9, b.takeMissed())
	assert.Zero(t, b.takeMissed())
}

func TestTwoReadersYieldEachSampleOnceEvenIfTheWritersClockStepsBack(t *testing.T) {
	b, careless, careful := newInbox(10), dds.QoS{}, dds.QoS{Reliable: true}
	for _, heard := range []struct {
		sent int
		by   dds.QoS
	}{{5, careless}, {5, careful}, {6, careful}, {6, careless}, {2, careless}, {2, careful}, {3, careless}, {3, careful}} {
		b.put(numbered(heard.sent), heard.by)
	}
	var passed []byte
	for len(b.queue) > 0 {
		passed = append(passed, <-b.queue...)
	}
	assert.Equal(t, []byte{5, 6, 2, 3}, passed)
}

func TestASmallSocketBufferIsReportedOnceAndOnlyIfItCanBeRaised(t *testing.T) {
	stock := bufferCheck{granted: 2 * 212992}
	assert.Empty(t, stock.fit(320*240*3))
	assert.Contains(t, stock.fit(640*480*3), "buffer of 416 KiB is too small for messages of 900 KiB")
	assert.Empty(t, stock.fit(640*480*3))
	assert.Empty(t, (&bufferCheck{granted: 2 * dds.SocketBuffer}).fit(7680*4320*3))
}
