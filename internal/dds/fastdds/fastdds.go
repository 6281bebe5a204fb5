// Package fastdds implements package dds on eProsima Fast DDS 2.
package fastdds

/*
#cgo CXXFLAGS: -std=c++17
#cgo LDFLAGS: -lfastrtps -lfastcdr
#include <stdlib.h>
#include "fastdds.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime/cgo"
	"strings"
	"time"
	"unsafe"

	"github.com/limbic/limbic/internal/dds"
)

// entity is what every Fast DDS object has: a GUID, and the handle by which its callback reaches Go.
type entity struct {
	guid  C.fastdds_guid
	owner cgo.Handle
}

func (e *entity) GUID() dds.GUID { return goGUID(e.guid) }

type participant struct {
	entity
	c *C.fastdds_participant
}

// Open joins a domain. Its environment is FASTRTPS_DEFAULT_PROFILES_FILE and ROS_DISCOVERY_SERVER.
func Open(config dds.Config) (dds.Participant, error) {
	c := C.fastdds_config{
		domain: C.uint32_t(config.Domain), socket_buffer: dds.SocketBuffer, local_participants: dds.LocalParticipants,
		use_profile: C.bool(!config.IgnoreEnvironment),
	}
	if config.IgnoreEnvironment {
		// No setting keeps Fast DDS from reading these.
		if err := errors.Join(os.Unsetenv("ROS_DISCOVERY_SERVER"), os.Unsetenv("FASTDDS_ENVIRONMENT_FILE")); err != nil {
			return nil, err
		}
	}
	var peers []string
	switch config.Range {
	case dds.Subnet:
		c.multicast, peers = true, config.Peers
	case dds.Localhost:
		c.announcement, peers = C.int64_t(dds.UnicastAnnouncement), append([]string{"127.0.0.1"}, config.Peers...)
	case dds.Loopback:
		c.announcement, c.loopback, peers = C.int64_t(dds.UnicastAnnouncement), true, []string{"127.0.0.1"}
	case dds.Off:
		c.alone = true
	case dds.SystemDefault:
		c.multicast = true
	}
	c.peers, c.user_data = C.CString(strings.Join(peers, " ")), C.CString(config.UserData)
	defer free(c.peers, c.user_data)

	p := &participant{entity: entity{owner: cgo.NewHandle(config.Discovered)}}
	if p.c = C.fastdds_open(&c, C.uintptr_t(p.owner), &p.guid); p.c == nil {
		p.owner.Delete()
		return nil, errors.New("cannot start Fast DDS; check the network interfaces and FASTRTPS_DEFAULT_PROFILES_FILE")
	}
	return p, nil
}

func (p *participant) Close() {
	C.fastdds_close(p.c)
	p.owner.Delete()
}

// open has create make the endpoint whose events go to callback.
func (e *entity) open(topic dds.Topic, callback any, create func(*C.fastdds_topic) bool) error {
	c := C.fastdds_topic{
		name: C.CString(topic.Name), _type: C.CString(topic.Type), user_data: C.CString(topic.UserData),
		reliable: C.bool(topic.Reliable), latched: C.bool(topic.Latched),
		depth: C.int32_t(topic.Depth), lifespan: C.int64_t(topic.Lifespan),
	}
	defer free(c.name, c._type, c.user_data)
	e.owner = cgo.NewHandle(callback)
	if !create(&c) {
		e.owner.Delete()
		return fmt.Errorf("cannot open %s as %s", topic.Name, topic.Type)
	}
	return nil
}

type reader struct {
	entity
	c *C.fastdds_reader
}

func (p *participant) NewReader(topic dds.Topic, received func(dds.Sample)) (dds.Reader, error) {
	r := new(reader)
	err := r.open(topic, received, func(c *C.fastdds_topic) bool {
		r.c = C.fastdds_open_reader(p.c, c, C.uintptr_t(r.owner), &r.guid)
		return r.c != nil
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *reader) Close() {
	C.fastdds_close_reader(r.c)
	r.owner.Delete()
}

type writer struct {
	entity
	c *C.fastdds_writer
}

func (p *participant) NewWriter(topic dds.Topic, matched func(dds.GUID, bool)) (dds.Writer, error) {
	w := new(writer)
	err := w.open(topic, matched, func(c *C.fastdds_topic) bool {
		w.c = C.fastdds_open_writer(p.c, c, C.uintptr_t(w.owner), &w.guid)
		return w.c != nil
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *writer) Write(data []byte, related dds.Identity) error {
	identity := C.fastdds_identity{client: cGUID(related.Client), sequence: C.int64_t(related.Sequence)}
	if !C.fastdds_write(w.c, (*C.uint8_t)(unsafe.SliceData(data)), C.uint32_t(len(data)), identity) {
		return errors.New("cannot write: Fast DDS refused the sample")
	}
	return nil
}

func (w *writer) Flush(timeout time.Duration) { C.fastdds_flush(w.c, C.int64_t(timeout)) }

func (w *writer) Close() {
	C.fastdds_close_writer(w.c)
	w.owner.Delete()
}

func free(strings ...*C.char) {
	for _, s := range strings {
		C.free(unsafe.Pointer(s))
	}
}
