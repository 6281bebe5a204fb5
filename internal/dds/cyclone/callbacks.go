package cyclone

// #include "cyclone.h"
import "C"

import (
	"runtime/cgo"
	"unsafe"

	"github.com/limbic/limbic/internal/dds"
)

//export cycloneDiscovered
func cycloneDiscovered(owner C.uintptr_t, e *C.cyclone_endpoint) {
	p := cgo.Handle(owner).Value().(*participant)
	found := dds.Endpoint{GUID: *(*dds.GUID)(unsafe.Pointer(&e.guid))}
	if e.alive {
		found.Writer, found.QoS = bool(e.writer), dds.QoS{Reliable: bool(e.reliable), Latched: bool(e.latched)}
		found.Topic, found.Type, found.UserData = C.GoString(e.topic), C.GoString(e._type), C.GoString(e.user_data)
	}
	p.known.note(uint64(e.handle), found.GUID, bool(e.alive))
	p.discovered(found, bool(e.alive))
}

//export cycloneMatched
func cycloneMatched(owner C.uintptr_t, reader C.dds_instance_handle_t, connected C.bool) {
	w := cgo.Handle(owner).Value().(*writer)
	// Discovery forgets a reader before its writers hear that it left, so each writer remembers its own.
	source := &w.readers
	if connected {
		source = w.known
	}
	guid := source.find(uint64(reader))
	w.readers.note(uint64(reader), guid, bool(connected))
	w.matched(guid, bool(connected))
}

//export cycloneReceived
func cycloneReceived(owner C.uintptr_t, data *C.uchar, size C.uint32_t, writer C.dds_instance_handle_t, sent C.dds_time_t) {
	r := cgo.Handle(owner).Value().(*reader)
	r.received(dds.Sample{Data: unsafe.Slice((*byte)(data), size), Writer: r.known.find(uint64(writer)), Sent: int64(sent)})
}
