package rcl

import (
	"sync"

	"github.com/limbic/limbic/internal/dds"
)

// discovery knows the readers and writers of the domain. It calls nothing while it holds its lock,
// so the vendor's threads may use it.
type discovery struct {
	mutex     sync.Mutex
	endpoints map[dds.GUID]dds.Endpoint
	watchers  map[signal]string // the topic whose writers each is interested in
}

func (d *discovery) note(e dds.Endpoint, alive bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.endpoints == nil {
		d.endpoints = map[dds.GUID]dds.Endpoint{}
	}
	if alive {
		d.endpoints[e.GUID] = e
	} else {
		e = d.endpoints[e.GUID]
		delete(d.endpoints, e.GUID)
	}
	for changed, topic := range d.watchers {
		if e.Writer && e.Topic == topic {
			changed.raise()
		}
	}
}

func (d *discovery) get(guid dds.GUID) dds.Endpoint {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.endpoints[guid]
}

func (d *discovery) find(fits func(dds.Endpoint) bool) (found []dds.Endpoint) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, e := range d.endpoints {
		if fits(e) {
			found = append(found, e)
		}
	}
	return found
}

// watch raises changed whenever a writer of the topic comes or goes, until stop is called.
func (d *discovery) watch(topic string, changed signal) (stop func()) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.watchers == nil {
		d.watchers = map[signal]string{}
	}
	d.watchers[changed] = topic
	return func() {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		delete(d.watchers, changed)
	}
}
