package fastdds

// #include "fastdds.h"
import "C"

import (
	"runtime/cgo"
	"unsafe"

	"github.com/limbic/limbic/internal/dds"
)

//export fastddsDiscovered
func fastddsDiscovered(owner C.uintptr_t, e *C.fastdds_endpoint) {
	found := dds.Endpoint{GUID: goGUID(e.guid)}
	if e.alive {
		found.Writer, found.QoS = bool(e.writer), dds.QoS{Reliable: bool(e.reliable), Latched: bool(e.latched)}
		found.Topic, found.Type, found.UserData = C.GoString(e.topic), C.GoString(e._type), C.GoString(e.user_data)
	}
	cgo.Handle(owner).Value().(func(dds.Endpoint, bool))(found, bool(e.alive))
}

//export fastddsMatched
func fastddsMatched(owner C.uintptr_t, reader C.fastdds_guid, connected C.bool) {
	cgo.Handle(owner).Value().(func(dds.GUID, bool))(goGUID(reader), bool(connected))
}

//export fastddsReceived
func fastddsReceived(owner C.uintptr_t, s *C.fastdds_sample) {
	cgo.Handle(owner).Value().(func(dds.Sample))(dds.Sample{
		Data:    unsafe.Slice((*byte)(s.data), s.size),
		Writer:  goGUID(s.writer),
		Sent:    int64(s.sent),
		Related: dds.Identity{Client: goGUID(s.related.client), Sequence: int64(s.related.sequence)},
	})
}

func goGUID(guid C.fastdds_guid) dds.GUID { return *(*dds.GUID)(unsafe.Pointer(&guid)) }

func cGUID(guid dds.GUID) C.fastdds_guid { return *(*C.fastdds_guid)(unsafe.Pointer(&guid)) }
