package dashboard

import (
	"context"
	"sync"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/tempo"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/perception/frame"
)

const (
	mostOrders = 64          // button presses that may wait for the next frame
	lingering  = time.Second // after the last frame, for it to reach the browsers
)

// Replay is the dashboard of a circuit that its caller steps through a recording.
type Replay struct {
	*Dashboard
	node    *stepped
	tempo   tempo.Tempo
	started bool
}

// ServeReplay is Serve for a circuit that is fed from these cameras.
func ServeReplay(c *circuit.Circuit, cameras []string, port uint16) (*Replay, error) {
	node := &stepped{
		circuit: c, orders: make(chan func(time.Duration), mostOrders),
		watchers: map[chan circuit.Picture]bool{}, meters: make([]meter, len(cameras)),
	}
	for i, topic := range cameras {
		node.meters[i].status.Topic = topic
	}
	d, err := Serve(node, port)
	if err != nil {
		return nil, err
	}
	return &Replay{Dashboard: d, node: node}, nil
}

// Show follows each Step, on its goroutine, with the frame's arrival time and how long the Step took. It holds the
// first frame until a browser is watching and the others to the recording's own speed, unless ctx ends, and it
// carries out the buttons' orders.
func (r *Replay) Show(ctx context.Context, f frame.Frame, response circuit.Response, arrival, compute time.Duration) error {
	if !r.started {
		r.AwaitViewer(ctx)
		r.started = true
	}
	_ = r.tempo.Wait(ctx, arrival) // the caller watches ctx too
	for len(r.node.orders) > 0 {
		(<-r.node.orders)(arrival)
	}
	return r.node.show(f, response, compute)
}

// Close stops the server once the last picture has had time to arrive.
func (r *Replay) Close() {
	if r.viewers.Load() > 0 {
		time.Sleep(lingering)
	}
	r.Dashboard.Close()
}

// stepped presents a bare circuit as a Node.
type stepped struct {
	circuit *circuit.Circuit
	orders  chan func(arrival time.Duration)

	mu       sync.Mutex
	watchers map[chan circuit.Picture]bool
	meters   []meter // by camera
}

// meter measures one camera's rate and latency over about a second.
type meter struct {
	status  live.CameraStatus
	since   time.Time
	frames  int
	compute time.Duration
}

func (m *meter) add(compute time.Duration) {
	m.frames, m.compute = m.frames+1, m.compute+compute
	if elapsed := time.Since(m.since); elapsed >= time.Second {
		m.status.Rate, m.status.Compute = float64(m.frames)/elapsed.Seconds(), m.compute/time.Duration(m.frames)
		*m = meter{status: m.status, since: time.Now()}
	}
}

func (s *stepped) show(f frame.Frame, response circuit.Response, compute time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meters[response.Camera].add(compute)
	take := sync.OnceValues(func() (circuit.Picture, error) { return s.circuit.Picture(f, response) })
	for watcher := range s.watchers {
		if len(watcher) < cap(watcher) {
			picture, err := take()
			if err != nil {
				return err
			}
			watcher <- picture
		}
	}
	return nil
}

func (s *stepped) Watch() (<-chan circuit.Picture, func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	watcher := make(chan circuit.Picture, len(s.meters))
	s.watchers[watcher] = true
	return watcher, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, watcher)
	}
}

func (s *stepped) Status() live.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := live.Status{Active: true}
	for _, m := range s.meters {
		status.Cameras = append(status.Cameras, m.status)
	}
	return status
}

func (s *stepped) Profile() *head.Profile { return s.circuit.Profile() }

// Stimulate and Teach cannot fail: the intensity is the button's, and a frame has just been seen.
func (s *stepped) Stimulate(intensity float32) {
	s.order(func(arrival time.Duration) { _ = s.circuit.Stimulate(intensity, arrival) })
}

func (s *stepped) Teach(category emotion.Category) {
	s.order(func(arrival time.Duration) { _ = s.circuit.Teach(category, arrival) })
}

func (s *stepped) Forget() error {
	s.order(func(time.Duration) { s.circuit.Forget() })
	return nil
}

func (s *stepped) order(work func(arrival time.Duration)) {
	select {
	case s.orders <- work:
	default:
	}
}
