package rcl

import "sync"

// signal wakes a goroutine. Raising it never blocks, and several raisings may count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// start runs work on a goroutine. stop closes done and waits for work to return; it may be repeated.
func start(work func(done <-chan struct{})) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { work(done) })
	return sync.OnceFunc(func() {
		close(done)
		running.Wait()
	})
}
