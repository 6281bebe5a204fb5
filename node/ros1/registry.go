package ros1

import (
	"fmt"
	"slices"
	"time"
)

// checkEvery is how often the master is asked whether it still knows the node.
const checkEvery = 2 * time.Second

// endpoint is a publisher or a subscription, as the master sees it.
type endpoint interface {
	register() error
	unregister()
}

// announce has the master told of a change.
func (b *bus) announce() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// keepRegistered makes the master's list equal the node's endpoints, also after the master restarts.
func (b *bus) keepRegistered() {
	var registered []endpoint
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for lost := false; ; {
		select {
		case <-b.changed:
		case <-ticker.C:
			if _, err := b.master.LookupNode(b.Name()); err != nil {
				registered = nil
			}
		case <-b.running.Done():
			if _, err := b.master.GetURI(); err == nil { // or each call would wait out its time
				_, _ = b.reconcile(registered)
			}
			return
		}
		if b.dismissed.Err() != nil { // registering again would throw out the node that took our name
			continue
		}
		var err error
		registered, err = b.reconcile(registered)
		switch {
		case err != nil && !lost:
			b.log.Warn(fmt.Sprintf("lost the ROS master; connected topics carry on, and new peers wait for it: %v", err))
		case err == nil && lost:
			b.log.Info("the ROS master is back")
		}
		lost = err != nil
	}
}

// reconcile tells the master of the endpoints that have gone and come, and returns those that it knows.
func (b *bus) reconcile(registered []endpoint) ([]endpoint, error) {
	var wanted []endpoint
	publishers, subscriptions := b.endpoints()
	for _, p := range publishers {
		wanted = append(wanted, p)
	}
	for _, s := range subscriptions {
		wanted = append(wanted, s)
	}
	registered = slices.DeleteFunc(registered, func(e endpoint) bool {
		gone := !slices.Contains(wanted, e)
		if gone {
			e.unregister()
		}
		return gone
	})
	for _, e := range wanted {
		if slices.Contains(registered, e) {
			continue
		}
		if err := e.register(); err != nil {
			return registered, err
		}
		registered = append(registered, e)
	}
	return registered, nil
}
