// Package live runs the circuit on a robot. It holds every topic of the node, once, for any Bus.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/throttle"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/pubsub"
)

const (
	tick        = time.Second / 30 // paces the motors, and the circuit while no frames come
	queueLength = 64               // stimuli, or lessons, that may wait their turn
)

// Node is the live node. Its methods are safe for concurrent use.
type Node struct {
	topics *topics
	log    *slog.Logger
	warner *throttle.Warner
	clock  clock
	active atomic.Bool

	cameras  []*camera
	arrived  signal // a camera has a frame
	offered  signal // the slow route has one
	orders   chan func()
	lessons  chan func()
	people   *people
	watchers *watchers
	keeper   *keeper
	reports  pubsub.Publisher
	status   atomic.Pointer[Status]

	mu      sync.Mutex // guards the fast route and what it publishes on
	params  params.Params
	circuit *circuit.Circuit
	affect  *affect
	motors  *motors
}

// New builds the circuit, loads its memory and opens the topics. Run must follow, to release them.
func New(bus pubsub.Bus, p params.Params, log *slog.Logger) (*Node, error) {
	c, err := circuit.New(p)
	if err != nil {
		return nil, err
	}
	n := &Node{
		log: log, warner: throttle.New(log), clock: clock{start: time.Now()}, params: p, circuit: c,
		arrived: newSignal(), offered: newSignal(), orders: make(chan func(), queueLength), lessons: make(chan func(), queueLength),
	}
	n.topics = &topics{bus: bus, sandbox: p.Sandbox, warner: n.warner}
	n.active.Store(p.Autostart)
	n.status.Store(&Status{})
	if n.keeper, err = newKeeper(c, p, bus.Name(), log); err != nil {
		c.Close()
		return nil, err
	}
	if err := n.connect(); err != nil {
		return nil, errors.Join(err, n.close())
	}
	return n, nil
}

func (n *Node) connect() error {
	t := n.topics
	n.affect, n.people, n.motors = newAffect(t), newPeople(t, len(n.params.ImageTopics)), newMotors(t, n.circuit.Profile())
	n.reports = t.advertise("/diagnostics", &msgs.DiagnosticArray{}, pubsub.QoS{Depth: 1})
	n.watchers = &watchers{
		debug:   t.advertise("~/debug/compressed", &msgs.CompressedImage{}, pubsub.QoS{Depth: 1}),
		toDebug: make(chan stampedPicture, 1), shown: map[int]time.Time{},
	}
	listen(t, "~/stimulus", pubsub.QoS{Depth: queueLength}, func(m *msgs.Float32) { n.Stimulate(m.Data) })
	listen(t, "~/teach", pubsub.QoS{Depth: queueLength}, func(m *msgs.String) {
		if category, err := emotion.Parse(m.Data); err != nil {
			n.warner.Warnf("teach: %v", err)
		} else {
			n.Teach(category)
		}
	})
	for _, topic := range n.params.ImageTopics {
		n.cameras = append(n.cameras, newCamera(n, topic))
	}
	return errors.Join(t.err, n.clock.simulate(t, n.params.UseSimTime))
}

// Run works until ctx ends. Then it saves the memory, rests the face and releases everything.
func (n *Node) Run(ctx context.Context) error {
	n.log.Info(fmt.Sprintf("running; memory: %s", n.keeper.state().Message))
	var workers sync.WaitGroup
	for _, work := range []func(context.Context){n.reflect, n.people.run, n.report, n.keep, n.drawDebug} {
		workers.Go(func() { work(ctx) })
	}
	n.react(ctx)
	workers.Wait()

	var err error
	if n.keeper.file != nil {
		workers.Go(func() { err = n.Save() })
	}
	n.motors.rest(n.active.Load, n.clock.now)
	workers.Wait()
	return errors.Join(err, n.close())
}

func (n *Node) close() error {
	n.keeper.saving.Lock()
	defer n.keeper.saving.Unlock()
	n.mu.Lock()
	defer n.mu.Unlock()
	err := errors.Join(n.clock.simulate(n.topics, false), n.topics.close(), n.keeper.close())
	for _, c := range n.cameras {
		c.decoder.Close()
	}
	n.circuit.Close()
	n.circuit = nil
	return err
}

// ErrStopped is the answer of a node whose Run has returned.
var ErrStopped = errors.New("the node has stopped")

// exclusively does work while the fast route stands still.
func (n *Node) exclusively(work func() error) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.circuit == nil {
		return ErrStopped
	}
	return work()
}

// Profile describes the head that the node moves.
func (n *Node) Profile() *head.Profile { return n.motors.profile }

// SetActive starts or stops the node's work. Once it returns false, no motor command is sent.
func (n *Node) SetActive(active bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.active.Store(active)
}

// Configure applies the parameters that may change while the node runs.
func (n *Node) Configure(p params.Params) error {
	return n.exclusively(func() error {
		n.params = p
		n.circuit.Configure(p)
		return n.clock.simulate(n.topics, p.UseSimTime)
	})
}

// Stimulate says that something bad has just happened, with an intensity from 0 to 1. It does not block.
func (n *Node) Stimulate(intensity float32) {
	arrival := n.clock.arrival()
	n.order("stimulus", func() error { return n.circuit.Stimulate(intensity, arrival) })
}

// Teach binds what is in view to a category. It does not block.
func (n *Node) Teach(category emotion.Category) {
	arrival := n.clock.arrival()
	n.order("teach", func() error {
		lesson := n.circuit.Lesson(category, arrival)
		return enqueue(n.lessons, func() {
			if subject, err := lesson(); err != nil {
				n.warner.Warnf("teach ignored: %v", err)
			} else {
				n.log.Info(fmt.Sprintf("taught that %s evokes %s", subject, category))
			}
		})
	})
}

// order leaves work for the fast route's goroutine, and warns of whatever keeps it from being done.
func (n *Node) order(name string, work func() error) {
	check := func(err error) {
		if err != nil {
			n.warner.Warnf("%s ignored: %v", name, err)
		}
	}
	if !n.active.Load() {
		check(errors.New("the node is inactive"))
		return
	}
	check(enqueue(n.orders, func() { check(work()) }))
}
