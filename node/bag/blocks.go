package bag

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// blockSize is about how much is read at once of records that stand outside chunks.
const blockSize = 1 << 20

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
	var u unpacker
	defer u.close()
	ended := false
	stop, err := f.records(f.dialect.firstRecord(), func(offset int64, record []byte) (bool, error) {
		isChunk, end := false, offset+int64(len(record))
		err := f.walk(record, &c, &u, func(e entry) {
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
