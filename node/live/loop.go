package live

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
)

// react is the fast route's goroutine.
func (n *Node) react(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		var work func()
		select {
		case <-ctx.Done():
			return
		case <-n.arrived:
			work = n.look
		case <-ticker.C:
			work = n.idle
		case work = <-n.orders:
		}
		n.mu.Lock()
		work()
		n.mu.Unlock()
	}
}

// look answers the newest frame of each camera.
func (n *Node) look() {
	for index, c := range n.cameras {
		waiting, ok := c.take()
		if !ok {
			continue
		}
		if n.active.Load() {
			if err := n.answer(index, waiting); err != nil {
				c.refuse(err)
			}
		}
		waiting.release()
	}
}

func (n *Node) answer(index int, waiting arrival) error {
	c := n.cameras[index]
	header := headerOf(waiting.Message)
	image, err := c.decoder.Decode(waiting.Message)
	if err != nil {
		return err
	}
	response, err := n.circuit.Reflex(index, image, circuit.Moment{Arrival: waiting.at, Stamp: header.Stamp.Duration()})
	if err != nil {
		return err
	}
	n.affect.publish(&response, header)
	n.motors.show(&response, true, &n.clock)
	c.answered(time.Since(waiting.wall), n.clock.now()-header.Stamp.Duration())

	// The reflex is out; the rest is not urgent.
	if err := n.circuit.Offer(index, image); err != nil {
		return err
	}
	n.offered.raise()
	n.people.see(index, header, response.Faces)
	return n.watchers.show(index, header, func() (circuit.Picture, error) { return n.circuit.Picture(image, response) })
}

// idle keeps the motors moving between frames, and lets the feeling fade when the cameras stop.
func (n *Node) idle() {
	active := n.active.Load()
	response, blind := n.circuit.Idle(n.clock.arrival())
	if !blind {
		n.motors.drive(active, &n.clock)
		return
	}
	if active {
		n.affect.publishChange(&response, msgs.Header{Stamp: msgs.NewTime(n.clock.now())})
	}
	n.motors.show(&response, active, &n.clock)
}

// reflect is the slow route's goroutine. It keeps a thread of its own: on the one that has just published
// the reflex it would hold the core, for milliseconds, against the subscribers that the kernel woke there.
func (n *Node) reflect(ctx context.Context) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for {
		select {
		case <-ctx.Done():
			for len(n.lessons) > 0 {
				(<-n.lessons)()
			}
			return
		case learn := <-n.lessons:
			learn()
		case <-n.offered:
			if err := n.circuit.Reflect(); err != nil {
				n.warner.Warnf("the slow route skipped a frame: %v", err)
			}
		}
	}
}

// signal wakes a goroutine once, however often it is raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() { _ = enqueue(s, struct{}{}) }

var errBusy = errors.New("too many are waiting")

// enqueue sends without waiting.
func enqueue[T any](queue chan T, value T) error {
	select {
	case queue <- value:
		return nil
	default:
		return errBusy
	}
}

// every calls work at an interval until ctx ends.
func every(ctx context.Context, interval time.Duration, work func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			work()
		}
	}
}
