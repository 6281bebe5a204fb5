package bag

import (
	"cmp"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync"
)

const (
	// maxOpenBlocks bounds memory when many blocks overlap in time, at the cost of strict order.
	maxOpenBlocks = 16
	// maxAhead is how many blocks are loaded beside the one that plays, given as many cores.
	maxAhead = 4
)

// openBlock is a block in memory, or on its way there.
type openBlock struct {
	block
	loading sync.WaitGroup
	damage  error

	raw      []byte
	unpacker unpacker
	messages []message // by time; they point into raw or the unpacker
	played   int
}

// rest stands for the messages that are still to play.
func (o *openBlock) rest() block { return block{offset: o.offset, start: o.messages[o.played].time} }

// loader loads blocks ahead of their turn, since unpacking one can take longer than playing it.
type loader struct {
	file         *chunked
	wanted       map[uint32]channel
	waiting      []block
	ahead, spare []*openBlock
}

// fill starts to load the next blocks, and reports whether any is left.
func (l *loader) fill() bool {
	for len(l.waiting) > 0 && len(l.ahead) < min(runtime.GOMAXPROCS(0), maxAhead) {
		if len(l.spare) == 0 {
			l.spare = append(l.spare, new(openBlock))
		}
		o := l.spare[len(l.spare)-1]
		o.block, l.waiting, l.spare, l.ahead = l.waiting[0], l.waiting[1:], l.spare[:len(l.spare)-1], append(l.ahead, o)
		o.loading.Go(func() { o.damage = l.file.load(o, l.wanted) })
	}
	return len(l.ahead) > 0
}

// next waits for the first block that fill has started.
func (l *loader) next() *openBlock {
	o := l.ahead[0]
	l.ahead = slices.Delete(l.ahead, 0, 1)
	o.loading.Wait()
	if o.damage != nil && o.size == 0 { // scan has reported the others
		l.file.reportDamage(o.offset, o.damage)
	}
	return o
}

// messages merges the blocks by time.
func (f *chunked) messages(c contents, wanted map[uint32]channel) iter.Seq[message] {
	var set uint64
	for id := range wanted {
		set |= channelBit(id)
	}
	return func(yield func(message) bool) {
		l := loader{file: f, wanted: wanted}
		l.waiting = slices.DeleteFunc(slices.Clone(c.blocks), func(b block) bool { return b.channels&set == 0 })
		var open []*openBlock
		defer func() {
			for _, o := range slices.Concat(l.ahead, l.spare, open) {
				o.loading.Wait()
				o.unpacker.close()
			}
		}()
		earliest := func() *openBlock {
			return slices.MinFunc(open, func(a, b *openBlock) int { return a.rest().compare(b.rest()) })
		}
		for l.fill() || len(open) > 0 {
			var o *openBlock
			if len(open) == 0 || len(l.ahead) > 0 && len(open) < maxOpenBlocks && l.ahead[0].compare(earliest().rest()) < 0 {
				o = l.next()
				open = append(open, o)
			} else {
				if o = earliest(); !yield(o.messages[o.played]) {
					return
				}
				o.played++
			}
			if o.played == len(o.messages) {
				open, l.spare = slices.DeleteFunc(open, func(p *openBlock) bool { return p == o }), append(l.spare, o)
			}
		}
	}
}

// load fills o with the wanted messages of its block, as far as that is intact.
func (f *chunked) load(o *openBlock, wanted map[uint32]channel) (err error) {
	o.messages, o.played = o.messages[:0], 0
	size := o.size
	if size == 0 {
		if err := f.read(o, headSize); err != nil {
			return err
		}
		size, err = f.dialect.size(o.raw)
		if err = cmp.Or(err, checkRecordSize(size)); err != nil {
			return err
		}
	}
	if err := f.read(o, size); err != nil {
		return err
	}
	err = f.walk(o.raw, nil, &o.unpacker, func(e entry) {
		if _, found := wanted[e.channel]; found && e.kind == kindMessage {
			o.messages = append(o.messages, e.message)
		}
	})
	slices.SortStableFunc(o.messages, func(a, b message) int { return cmp.Compare(a.time, b.time) })
	return err
}

// read fills o.raw with size bytes, or with those that the file has left.
func (f *chunked) read(o *openBlock, size int64) error {
	if o.offset < 0 || o.offset >= f.size {
		return io.ErrUnexpectedEOF
	}
	o.raw = resized(o.raw, min(size, f.size-o.offset))
	_, err := f.file.ReadAt(o.raw, o.offset)
	return err
}
