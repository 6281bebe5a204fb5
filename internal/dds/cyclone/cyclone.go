// Package cyclone implements package dds on Eclipse Cyclone DDS 0.10.
package cyclone

/*
#cgo pkg-config: CycloneDDS
#include <stdlib.h>
#include "cyclone.h"
*/
import "C"

import (
	"fmt"
	"runtime/cgo"
	"time"
	"unsafe"

	"github.com/limbic/limbic/internal/dds"
)

// domainStride separates the private domain ids of one process's participants. It exceeds every ROS domain.
const domainStride = 1000

// entity is a Cyclone entity, with the handle by which its callbacks reach Go.
type entity struct {
	id    C.dds_entity_t
	owner cgo.Handle
}

func (e *entity) GUID() (guid dds.GUID) {
	C.dds_get_guid(e.id, (*C.dds_guid_t)(unsafe.Pointer(&guid)))
	return guid
}

type participant struct {
	entity
	domain     C.dds_entity_t
	known      directory
	discovered func(dds.Endpoint, bool)
}

// Open joins a domain. Its environment is CYCLONEDDS_URI.
func Open(config dds.Config) (dds.Participant, error) {
	xml, userData := C.CString(configuration(config)), C.CString(config.UserData)
	defer free(xml, userData)

	// Cyclone configures a domain id once per process. So each participant takes an unused id, to have
	// a configuration of its own, and that configuration names the id to use on the network.
	id := C.dds_domainid_t(config.Domain)
	domain := C.dds_create_domain(id, xml)
	for domain == C.DDS_RETCODE_PRECONDITION_NOT_MET {
		id += domainStride
		domain = C.dds_create_domain(id, xml)
	}
	if domain < 0 {
		return nil, failure("start Cyclone DDS; check the network interfaces and CYCLONEDDS_URI", domain)
	}
	p := &participant{domain: domain, discovered: config.Discovered}
	p.owner = cgo.NewHandle(p)
	if p.id = C.cyclone_participant(id, userData, C.uintptr_t(p.owner)); p.id < 0 {
		p.Close()
		return nil, failure("create a Cyclone DDS participant", p.id)
	}
	return p, nil
}

func (p *participant) Close() {
	C.dds_delete(p.domain)
	p.owner.Delete()
}

type endpoint struct {
	entity
	known *directory
}

// open creates the reader or writer whose callbacks go to owner.
func (p *participant) open(e *endpoint, owner any, topic dds.Topic) error {
	c := C.cyclone_topic{
		name: C.CString(topic.Name), _type: C.CString(topic.Type), user_data: C.CString(topic.UserData),
		reliable: C.bool(topic.Reliable), latched: C.bool(topic.Latched),
		depth: C.int32_t(topic.Depth), lifespan: C.dds_duration_t(topic.Lifespan),
	}
	defer free(c.name, c._type, c.user_data)
	e.known, e.owner = &p.known, cgo.NewHandle(owner)
	if _, writes := owner.(*writer); writes {
		e.id = C.cyclone_writer(p.id, &c, C.uintptr_t(e.owner))
	} else {
		e.id = C.cyclone_reader(p.id, &c, C.uintptr_t(e.owner))
	}
	if e.id < 0 {
		e.owner.Delete()
		return failure("open "+topic.Name, e.id)
	}
	return nil
}

func (e *endpoint) Close() {
	C.cyclone_close(e.id)
	e.owner.Delete()
}

type reader struct {
	endpoint
	received func(dds.Sample)
}

func (p *participant) NewReader(topic dds.Topic, received func(dds.Sample)) (dds.Reader, error) {
	r := &reader{received: received}
	if err := p.open(&r.endpoint, r, topic); err != nil {
		return nil, err
	}
	return r, nil
}

type writer struct {
	endpoint
	readers directory
	matched func(dds.GUID, bool)
}

func (p *participant) NewWriter(topic dds.Topic, matched func(dds.GUID, bool)) (dds.Writer, error) {
	w := &writer{matched: matched}
	if err := p.open(&w.endpoint, w, topic); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *writer) Write(data []byte, _ dds.Identity) error {
	if code := C.cyclone_write(w.id, unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data))); code < 0 {
		return failure("write", code)
	}
	return nil
}

func (w *writer) Flush(timeout time.Duration) { C.dds_wait_for_acks(w.id, C.dds_duration_t(timeout)) }

func failure(action string, code C.dds_return_t) error {
	return fmt.Errorf("cannot %s (%s)", action, C.GoString(C.dds_strretcode(code)))
}

func free(strings ...*C.char) {
	for _, s := range strings {
		C.free(unsafe.Pointer(s))
	}
}
