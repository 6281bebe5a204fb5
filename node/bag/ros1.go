package bag

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"time"
)

// Record types from https://wiki.ros.org/Bags/Format/2.0.
const (
	ros1Message    = "\x02"
	ros1Chunk      = "\x05"
	ros1ChunkInfo  = "\x06"
	ros1Connection = "\x07"
)

// ros1 is the dialect of ROS 1 bags. A record is a header and data, each led by its length.
type ros1 struct{}

func (ros1) firstRecord() int64 { return int64(len(ros1Magic)) }

func (ros1) size(head []byte) (int64, error) {
	header, rest, ok := cutPrefixed(head)
	switch {
	case !ok || len(rest) < 4:
		return 0, errCutOff
	case len(header) == 0:
		return 0, errMalformed
	}
	return int64(4+len(header)+4) + int64(binary.LittleEndian.Uint32(rest)), nil
}

func (ros1) parse(record []byte, c *contents) (entry, error) {
	header, data := splitROS1(record)
	var e entry
	switch string(header.get("op")) {
	case ros1Message:
		e = entry{kind: kindMessage, message: message{uint32(header.number("conn")), header.time("time"), data}}
	case ros1Chunk:
		e = entry{kind: kindChunk, message: message{data: data}}
		if compression := header.get("compression"); string(compression) != "none" {
			e.compression = string(compression)
		}
	case ros1ChunkInfo:
		e.kind = kindEnd
	case ros1Connection:
		details := fields{data: data}
		id, topic, typeName := header.number("conn"), header.get("topic"), details.get("type")
		if header.err = cmp.Or(header.err, details.err); header.err == nil && c != nil {
			c.declare(uint32(id), string(topic), string(typeName), "ros1")
		}
	}
	return e, header.err
}

// index reads the connections and chunk infos that the first record points to.
func (d ros1) index(f *chunked) (contents, error) {
	c := newContents()
	var position, connections, chunks uint64
	_, err := f.records(d.firstRecord(), func(_ int64, record []byte) (bool, error) {
		header, _ := splitROS1(record)
		position, connections, chunks = header.number("index_pos"), header.number("conn_count"), header.number("chunk_count")
		return false, header.err
	})
	if err != nil || position == 0 {
		return c, cmp.Or(err, errNoIndex)
	}
	_, err = f.records(int64(position), func(_ int64, record []byte) (bool, error) {
		e, err := d.parse(record, &c)
		if err != nil || e.kind != kindEnd {
			return true, err
		}
		header, counts := splitROS1(record)
		b := block{offset: int64(header.number("chunk_pos")), start: header.time("start_time")}
		for ; len(counts) >= 8; counts = counts[8:] {
			id := binary.LittleEndian.Uint32(counts)
			b.channels |= channelBit(id)
			c.count(id, int(binary.LittleEndian.Uint32(counts[4:])), b.start)
		}
		c.blocks = append(c.blocks, b)
		return true, header.err
	})
	if uint64(len(c.channels)) != connections || uint64(len(c.blocks)) != chunks {
		return c, errNoIndex
	}
	return c, err
}

// splitROS1 takes apart a record that size has accepted.
func splitROS1(record []byte) (fields, []byte) {
	header, rest, _ := cutPrefixed(record)
	return fields{data: header}, rest[4:]
}

// fields is a run of name=value pairs. It remembers whether one that was asked for is missing.
type fields struct {
	data []byte
	err  error
}

func (f *fields) get(name string) []byte {
	for field, rest, ok := cutPrefixed(f.data); ok; field, rest, ok = cutPrefixed(rest) {
		if key, value, _ := bytes.Cut(field, []byte("=")); string(key) == name {
			return value
		}
	}
	f.err = errMalformed
	return nil
}

// number reads a little-endian field of up to 64 bits.
func (f *fields) number(name string) uint64 {
	var word [8]byte
	copy(word[:], f.get(name))
	return binary.LittleEndian.Uint64(word[:])
}

// time reads 32 bits of seconds and 32 of nanoseconds.
func (f *fields) time(name string) time.Duration {
	both := f.number(name)
	return time.Duration(uint32(both))*time.Second + time.Duration(both>>32)
}
