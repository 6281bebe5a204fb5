package bag

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// headSize is enough of a record to tell its size.
const headSize = 4096

var (
	errCutOff    = errors.New("the data ends too early")
	errMalformed = errors.New("a record is malformed")
	errNoIndex   = errors.New("the index is missing or incomplete")
)

// dialect is what differs between MCAP and ROS 1 bags. Each is a run of records,
// some of them chunks that hold further records, and ends in an optional index.
type dialect interface {
	// firstRecord is the size of the file's magic.
	firstRecord() int64
	// size tells a record's size from its first bytes.
	size(head []byte) (int64, error)
	// parse reads a record, and declares any channel in c, unless that is nil. Only a chunk may be incomplete.
	parse(record []byte, c *contents) (entry, error)
	// index reads the table of contents that a finished file ends with.
	index(f *chunked) (contents, error)
}

// entry is a parsed record.
type entry struct {
	kind        kind
	message            // a chunk has only its data
	compression string // of a chunk; "" is none
	crc         uint32 // of a chunk's records; 0 is none
}

type kind int

const (
	kindOther kind = iota
	kindMessage
	kindChunk
	kindEnd // nothing after it plays
)

// chunked is an open MCAP or ROS 1 file.
type chunked struct {
	dialect dialect
	file    *os.File
	size    int64
	report  func(error)
}

func openChunked(path string, d dialect, report func(error)) (storage, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	return &chunked{dialect: d, file: file, size: size, report: report}, err
}

func (f *chunked) close() { f.file.Close() }

// records visits the top-level records from offset on, while visit asks for more, and returns
// the offset at which it stopped. A record that the file ends in is visited as far as it goes.
func (f *chunked) records(offset int64, visit func(offset int64, record []byte) (more bool, err error)) (int64, error) {
	if offset < 0 || offset > f.size {
		return offset, errCutOff
	}
	stream := bufio.NewReaderSize(io.NewSectionReader(f.file, offset, f.size-offset), 16*headSize)
	var record []byte
	for offset < f.size {
		head, _ := stream.Peek(headSize) // shorter at the end of the file
		size, err := f.dialect.size(head)
		if err = cmp.Or(err, checkRecordSize(size)); err != nil {
			return offset, err
		}
		record = resized(record, min(size, f.size-offset))
		if _, err := io.ReadFull(stream, record); err != nil {
			return offset, err
		}
		more, err := visit(offset, record)
		if int64(len(record)) < size {
			return offset, errCutOff
		}
		if err != nil || !more {
			return offset, err
		}
		offset += size
	}
	return offset, nil
}

// walk visits a run of records, and those in its chunks, which u decompresses.
// It stops at the first damage.
func (f *chunked) walk(data []byte, c *contents, u *unpacker, visit func(entry)) error {
	for len(data) > 0 {
		size, err := f.dialect.size(data)
		if err != nil {
			return err
		}
		whole := size <= int64(len(data))
		size = min(size, int64(len(data)))
		e, err := f.dialect.parse(data[:size], c)
		switch {
		case err == nil && e.kind == kindChunk && u != nil:
			visit(e)
			err = f.walkChunk(e, whole, c, u, visit)
		case err == nil && e.kind != kindChunk && whole:
			visit(e)
		}
		if !whole {
			return errCutOff
		}
		if err != nil {
			return err
		}
		data = data[size:]
	}
	return nil
}

func (f *chunked) walkChunk(e entry, whole bool, c *contents, u *unpacker, visit func(entry)) (err error) {
	records := e.data
	if e.compression != "" && len(records) > 0 {
		if records, err = u.unpack(e.compression, records); err != nil && whole {
			return err
		}
	}
	if whole && e.crc != 0 && e.crc != crc32.ChecksumIEEE(records) {
		return errors.New("a chunk fails its checksum")
	}
	return f.walk(records, c, nil, visit) // chunks do not nest
}

func (f *chunked) reportDamage(offset int64, err error) {
	f.report(fmt.Errorf("skipping damage after byte %d: %w", offset, err))
}

// resized returns a buffer of the given size, reusing buffer's memory if it can.
func resized(buffer []byte, size int64) []byte { return slices.Grow(buffer[:0], int(size))[:size] }
