package msgs

import (
	"encoding/binary"
	"fmt"
	"reflect"
)

// A CDR sample begins with a zero, its byte order and two bytes of options.
const (
	cdrHeaderSize   = 4
	cdrBigEndian    = 0
	cdrLittleEndian = 1
)

// countSize is the size of a string's or sequence's length, and of a ROS 1 header's seq.
const countSize = 4

// format is one of the two wire forms. Unlike CDR, ROS 1 aligns nothing, ends
// no string with a NUL, sends nothing for an empty message, and begins each
// Header with a sequence number.
type format struct{ ros1 bool }

// padding returns the bytes to skip at offset before a number of the given size.
func (f format) padding(offset, size int) int {
	if f.ros1 {
		return 0
	}
	return -offset & (size - 1)
}

// preamble returns the size of what comes before a struct's fields and carries nothing.
func (f format) preamble(t reflect.Type) int {
	switch {
	case f.ros1 && t == reflect.TypeFor[Header]():
		return countSize
	case !f.ros1 && t.NumField() == 0:
		return 1
	}
	return 0
}

// Marshal returns m as little-endian CDR, with its encapsulation header.
func Marshal(m Message) []byte { return Append(nil, m) }

// Append is Marshal onto the end of dst.
func Append(dst []byte, m Message) []byte {
	dst = append(dst, 0, cdrLittleEndian, 0, 0)
	e := encoder{out: dst, origin: len(dst)}
	e.value(reflect.ValueOf(m).Elem())
	return e.out
}

// MarshalROS1 returns m as ROS 1 sends it, without the length that frames it.
func MarshalROS1(m Message) []byte {
	e := encoder{format: format{ros1: true}}
	e.value(reflect.ValueOf(m).Elem())
	return e.out
}

// Unmarshal fills m from CDR of either byte order. Byte slices in m alias data.
// Bytes after the message are ignored, since DDS vendors pad their samples.
func Unmarshal(data []byte, m Message) error {
	if len(data) < cdrHeaderSize {
		return fmt.Errorf("%s: %d bytes are too few for a CDR header", m.TypeName(), len(data))
	}
	d := decoder{data: data[cdrHeaderSize:]}
	switch kind := binary.BigEndian.Uint16(data); kind {
	case cdrLittleEndian:
		d.order = binary.LittleEndian
	case cdrBigEndian:
		d.order = binary.BigEndian
	default:
		return fmt.Errorf("%s: encapsulation %#04x is not plain CDR", m.TypeName(), kind)
	}
	return d.message(m)
}

// UnmarshalROS1 fills m from ROS 1's wire form. Byte slices in m alias data.
func UnmarshalROS1(data []byte, m Message) error {
	d := decoder{format: format{ros1: true}, order: binary.LittleEndian, data: data}
	return d.message(m)
}
