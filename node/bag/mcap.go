package bag

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"time"

	"github.com/foxglove/mcap/go/mcap"
)

// Sizes and offsets from https://mcap.dev/spec.
const (
	mcapPrefixSize  = 1 + 8 // a record's opcode and length
	mcapFooterSize  = mcapPrefixSize + 8 + 8 + 4
	mcapChunkCRC    = 8 + 8 + 8 // after a chunk's two times and its size
	mcapCompression = mcapChunkCRC + 4
)

// mcapDialect frames the records itself and leaves their fields to the MCAP library,
// whose readers neither salvage a cut-off chunk nor check a chunk's lengths.
type mcapDialect struct{}

func (mcapDialect) firstRecord() int64 { return int64(len(mcapMagic)) }

func (mcapDialect) size(head []byte) (int64, error) {
	if len(head) < mcapPrefixSize {
		return 0, errCutOff
	}
	length := binary.LittleEndian.Uint64(head[1:])
	if mcap.OpCode(head[0]) == mcap.OpReserved || length > math.MaxInt64-mcapPrefixSize {
		return 0, errMalformed
	}
	return mcapPrefixSize + int64(length), nil
}

func (mcapDialect) parse(record []byte, c *contents) (entry, error) {
	body := record[mcapPrefixSize:]
	switch mcap.OpCode(record[0]) {
	case mcap.OpMessage:
		var m mcap.Message
		err := m.PopulateFrom(body, false)
		return entry{kind: kindMessage, message: message{uint32(m.ChannelID), time.Duration(m.LogTime), m.Data}}, err
	case mcap.OpChunk:
		return parseMCAPChunk(body)
	case mcap.OpFooter:
		return entry{kind: kindEnd}, nil
	}
	if c == nil {
		return entry{}, nil
	}
	return entry{}, declareMCAP(c, mcap.OpCode(record[0]), body)
}

// declareMCAP adds a record to the contents, if it is a schema or a channel.
func declareMCAP(c *contents, op mcap.OpCode, body []byte) error {
	switch op {
	case mcap.OpSchema:
		schema, err := mcap.ParseSchema(body)
		if err != nil {
			return err
		}
		c.schemas[schema.ID] = schema.Name
	case mcap.OpChannel:
		channel, err := mcap.ParseChannel(body)
		if err != nil {
			return err
		}
		typeName, known := c.schemas[channel.SchemaID]
		if !known && channel.SchemaID != 0 {
			return errMalformed
		}
		c.declare(uint32(channel.ID), channel.Topic, typeName, channel.MessageEncoding)
	}
	return nil
}

func parseMCAPChunk(body []byte) (entry, error) {
	if len(body) < mcapCompression {
		return entry{}, errMalformed
	}
	compression, rest, ok := cutPrefixed(body[mcapCompression:])
	if !ok || len(rest) < 8 {
		return entry{}, errMalformed
	}
	length, records := binary.LittleEndian.Uint64(rest), rest[8:]
	return entry{
		kind:        kindChunk,
		message:     message{data: records[:min(length, uint64(len(records)))]},
		compression: string(compression),
		crc:         binary.LittleEndian.Uint32(body[mcapChunkCRC:]),
	}, nil
}

// index reads the summary section, and takes it only if it agrees with itself.
func (d mcapDialect) index(f *chunked) (contents, error) {
	c := newContents()
	start, err := mcapSummaryStart(f)
	if err != nil {
		return c, err
	}
	var statistics *mcap.Statistics
	_, err = f.records(start, func(_ int64, record []byte) (more bool, err error) {
		switch body := record[mcapPrefixSize:]; mcap.OpCode(record[0]) {
		case mcap.OpFooter:
			return false, nil
		case mcap.OpStatistics:
			statistics, err = mcap.ParseStatistics(body)
		case mcap.OpChunkIndex:
			err = addMCAPChunk(&c, body)
		default:
			_, err = d.parse(record, &c)
		}
		return true, err
	})
	if err != nil || statistics == nil || len(c.blocks) == 0 || int(statistics.ChunkCount) != len(c.blocks) {
		return c, cmp.Or(err, errNoIndex)
	}
	var counted uint64
	for id := range c.channels {
		count := statistics.ChannelMessageCounts[uint16(id)]
		c.count(id, int(count), time.Duration(statistics.MessageStartTime))
		counted += count
	}
	if counted == 0 || counted != statistics.MessageCount {
		return c, errNoIndex
	}
	return c, nil
}

// mcapSummaryStart reads the footer, and checks the summary against its checksum if it has one.
func mcapSummaryStart(f *chunked) (int64, error) {
	tail := make([]byte, mcapFooterSize+len(mcapMagic))
	end := f.size - int64(len(tail))
	if _, err := f.file.ReadAt(tail, end); err != nil || string(tail[mcapFooterSize:]) != mcapMagic {
		return 0, errNoIndex
	}
	footer, err := mcap.ParseFooter(tail[mcapPrefixSize:])
	if err != nil || footer.SummaryStart == 0 || footer.SummaryStart > uint64(end) {
		return 0, errNoIndex
	}
	start, sum := int64(footer.SummaryStart), crc32.NewIEEE()
	if footer.SummaryCRC != 0 {
		_, err := io.Copy(sum, io.NewSectionReader(f.file, start, end+mcapFooterSize-crc32.Size-start))
		if err != nil || sum.Sum32() != footer.SummaryCRC {
			return 0, errNoIndex
		}
	}
	return start, nil
}

func addMCAPChunk(c *contents, body []byte) error {
	index, err := mcap.ParseChunkIndex(body)
	if err != nil {
		return err
	}
	b := block{offset: int64(index.ChunkStartOffset), start: time.Duration(index.MessageStartTime)}
	for id := range index.MessageIndexOffsets {
		b.channels |= channelBit(uint32(id))
	}
	b.channels = cmp.Or(b.channels, math.MaxUint64) // without message indexes it may hold any
	c.blocks = append(c.blocks, b)
	return nil
}

// cutPrefixed splits off a field that begins with its 32-bit length.
func cutPrefixed(data []byte) (field, rest []byte, ok bool) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:], true
}
