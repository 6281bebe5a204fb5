package rcl

import (
	"maps"
	"sync"

	"github.com/limbic/limbic/internal/dds"
)

// spareBuffers covers one message being received, one waiting and one in use.
const spareBuffers = 3

// inbox carries samples from the vendor's threads to a subscription's goroutine. It keeps the
// newest ones, and passes each once although several readers may hear it.
type inbox struct {
	queue chan []byte
	spare chan []byte

	mutex  sync.Mutex
	missed int
	newest map[dds.GUID]mark // by writer
}

// mark says when a writer's newest sample was sent, and which reader heard it first.
type mark struct {
	sent   int64
	reader dds.QoS
}

func newInbox(depth int) *inbox {
	return &inbox{queue: make(chan []byte, depth), spare: make(chan []byte, spareBuffers), newest: map[dds.GUID]mark{}}
}

func (b *inbox) put(sample dds.Sample, reader dds.QoS) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if newest, heard := b.newest[sample.Writer]; heard && newest.reader != reader && sample.Sent <= newest.sent {
		return
	}
	b.newest[sample.Writer] = mark{sample.Sent, reader}

	var buffer []byte
	select {
	case buffer = <-b.spare:
	default:
	}
	buffer = append(buffer[:0], sample.Data...)
	for {
		select {
		case b.queue <- buffer:
			return
		default:
		}
		select {
		case oldest := <-b.queue:
			b.missed++
			b.recycle(oldest)
		default:
		}
	}
}

func (b *inbox) recycle(buffer []byte) {
	select {
	case b.spare <- buffer:
	default:
	}
}

// takeMissed tells how many samples were pushed out of the queue since the last call.
func (b *inbox) takeMissed() (missed int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	missed, b.missed = b.missed, 0
	return missed
}

// forget drops the marks that can no longer reveal a duplicate.
func (b *inbox) forget(stale func(writer dds.GUID, m mark) bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	maps.DeleteFunc(b.newest, stale)
}
