package bag

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"time"
)

const (
	// blockSize is about how much is read at once of records that stand outside chunks.
	blockSize = 1 << 20
	// maxOpenBlocks bounds memory when many blocks overlap in time, at the cost of strict order.
	maxOpenBlocks = 16
)

// block is a chunk, or a run of records outside chunks: what is read in one go.
type block struct {
	offset   int64
	size     int64 // 0 in a file's own index, where a block is one record
	start    time.Duration
	channels uint64 // a set of channelBit
}

// compare orders blocks by time, and equal times as they were written.
func (b block) compare(other block) int {
	return cmp.Or(cmp.Compare(b.start, other.start), cmp.Compare(b.offset, other.offset))
}

// channelBit stands for a channel and every 64th after it.
func channelBit(id uint32) uint64 { return 1 << (id % 64) }

func (f *chunked) survey() (contents, error) {
	c, err := f.dialect.index(f)
	if err != nil {
		c = f.scan()
	}
	slices.SortFunc(c.blocks, block.compare)
	return c, nil
}

// scan reads the whole file, to make the index that it lacks.
func (f *chunked) scan() contents {
	c, run := newContents(), block{start: math.MaxInt64}
	flush := func() {
		if run.channels != 0 {
			c.blocks = append(c.blocks, run)
		}
		run = block{start: math.MaxInt64}
	}
	var plain bytes.Buffer
	ended := false
	stop, err := f.records(f.dialect.firstRecord(), func(offset int64, record []byte) (bool, error) {
		isChunk, end := false, offset+int64(len(record))
		err := f.walk(record, &c, &plain, func(e entry) {
			switch e.kind {
			case kindChunk:
				flush()
				isChunk = true
			case kindMessage:
				c.count(e.channel, 1, e.time)
				run.start, run.channels = min(run.start, e.time), run.channels|channelBit(e.channel)
			case kindEnd:
				ended = true
			}
		})
		if err != nil && end < f.size {
			f.reportDamage(offset, err)
		}
		if run.size == 0 {
			run.offset = offset
		}
		if run.size = end - run.offset; isChunk || err != nil || run.channels == 0 || run.size >= blockSize {
			flush()
		}
		return !ended, nil
	})
	flush()
	if !ended {
		f.report(fmt.Errorf("truncated: the bag is cut off at byte %d of %d (%w); playing the intact part",
			stop, f.size, cmp.Or(err, errNoIndex)))
	}
	return c
}

// openBlock is a block in memory.
type openBlock struct {
	offset   int64
	raw      []byte
	plain    bytes.Buffer
	messages []message // by time; they point into raw or plain
	played   int
}

// rest stands for the messages that are still to play.
func (o *openBlock) rest() block { return block{offset: o.offset, start: o.messages[o.played].time} }

// messages merges the blocks by time. Unless they overlap, one is in memory at a time.
func (f *chunked) messages(c contents, wanted map[uint32]channel) iter.Seq[message] {
	var set uint64
	for id := range wanted {
		set |= channelBit(id)
	}
	return func(yield func(message) bool) {
		var open, spare []*openBlock
		earliest := func() *openBlock {
			return slices.MinFunc(open, func(a, b *openBlock) int { return a.rest().compare(b.rest()) })
		}
		for waiting := c.blocks; len(waiting) > 0 || len(open) > 0; {
			var o *openBlock
			if len(open) == 0 || len(waiting) > 0 && len(open) < maxOpenBlocks && waiting[0].compare(earliest().rest()) < 0 {
				b := waiting[0]
				if waiting = waiting[1:]; b.channels&set == 0 {
					continue
				}
				if len(spare) == 0 {
					spare = append(spare, new(openBlock))
				}
				o, spare = spare[len(spare)-1], spare[:len(spare)-1]
				open = append(open, o)
				if err := f.load(o, b, wanted); err != nil && b.size == 0 { // scan has reported the others
					f.reportDamage(b.offset, err)
				}
			} else {
				if o = earliest(); !yield(o.messages[o.played]) {
					return
				}
				o.played++
			}
			if o.played == len(o.messages) {
				open, spare = slices.DeleteFunc(open, func(p *openBlock) bool { return p == o }), append(spare, o)
			}
		}
	}
}

// load fills o with the wanted messages of a block, as far as it is intact.
func (f *chunked) load(o *openBlock, b block, wanted map[uint32]channel) error {
	o.offset, o.messages, o.played = b.offset, o.messages[:0], 0
	if b.size == 0 {
		if err := f.read(o, b.offset, headSize); err != nil {
			return err
		}
		size, err := f.dialect.size(o.raw)
		if err = cmp.Or(err, checkRecordSize(size)); err != nil {
			return err
		}
		b.size = size
	}
	if err := f.read(o, b.offset, b.size); err != nil {
		return err
	}
	declared := newContents() // survey has seen them all
	err := f.walk(o.raw, &declared, &o.plain, func(e entry) {
		if _, found := wanted[e.channel]; found && e.kind == kindMessage {
			o.messages = append(o.messages, e.message)
		}
	})
	slices.SortStableFunc(o.messages, func(a, b message) int { return cmp.Compare(a.time, b.time) })
	return err
}

// read fills o.raw with size bytes, or with those that the file has left.
func (f *chunked) read(o *openBlock, offset, size int64) error {
	if offset < 0 || offset >= f.size {
		return io.ErrUnexpectedEOF
	}
	o.raw = resized(o.raw, min(size, f.size-offset))
	_, err := f.file.ReadAt(o.raw, offset)
	return err
}
