// Package bag reads ROS bags (MCAP, SQLite and ROS 1) and writes MCAP.
//
// What a file is, and how it is compressed, is told from its content; metadata
// only helps to notice missing parts. Damage is reported and played around.
package bag

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/limbic/limbic/msgs"
)

// maxRecordSize bounds every allocation whose size a file states. An 8K frame of rgba16 is 283 MB.
const maxRecordSize = 512 << 20

// ErrNotBag marks a file or folder that is something else.
var ErrNotBag = errors.New("not a bag")

// Topic is one topic of a bag.
type Topic struct {
	Name  string
	Type  string // spelled as in ROS 2: "sensor_msgs/msg/Image"
	Count int
}

// Record is one recorded message. It is valid until the next is read.
type Record struct {
	Topic string
	Time  time.Duration // when it was recorded, since the epoch

	encoding string
	data     []byte
	unpacker *unpacker
}

// Unmarshal fills m, whose byte slices are valid as long as the record.
func (r Record) Unmarshal(m msgs.Message) error {
	switch r.encoding {
	case "ros1":
		return msgs.UnmarshalROS1(r.data, m)
	case "cdr", "":
		data, err := r.unpacker.message(r.data)
		if err != nil {
			return err
		}
		return msgs.Unmarshal(data, m)
	}
	return fmt.Errorf("the message is encoded as %.32q, not as cdr or ros1", r.encoding)
}

// Bag is a recording in one file or several.
type Bag struct {
	files    []string
	parts    []*part
	warn     func(string)
	warned   map[string]bool
	unpacker unpacker
}

// Open reads the table of contents of a bag file or folder. Now and while the
// bag plays, warn is told once of each thing that is missing or damaged.
func Open(path string, warn func(string)) (*Bag, error) {
	files, err := findParts(path, warn)
	if err != nil {
		return nil, err
	}
	b := &Bag{files: files, warn: warn, warned: map[string]bool{}}
	var failures []error
	for _, file := range files {
		p, err := openPart(file, func(err error) { b.report(fmt.Errorf("%s: %w", filepath.Base(file), err)) })
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", file, err))
			continue
		}
		if b.parts = append(b.parts, p); len(b.parts) > 1 {
			p.close() // there may be thousands, each with a temporary copy
		}
	}
	if len(b.parts) == 0 {
		return nil, failures[0]
	}
	for _, err := range failures {
		b.report(fmt.Errorf("skipping %w", err))
	}
	slices.SortStableFunc(b.parts, func(p, q *part) int { return cmp.Compare(p.start, q.start) })
	return b, nil
}

// Close releases the bag's files.
func (b *Bag) Close() {
	for _, p := range b.parts {
		p.close()
	}
	b.unpacker.close()
}

// Files lists what makes up the bag, with the metadata and SQLite logs that may stand beside its parts.
func (b *Bag) Files() []string {
	files := []string{filepath.Join(filepath.Dir(b.files[0]), metadataName)}
	for _, file := range b.files {
		files = append(files, file, file+sqliteLog)
	}
	return files
}

// Topics lists the bag's topics by name.
func (b *Bag) Topics() []Topic {
	counts := map[Topic]int{}
	for _, p := range b.parts {
		for _, c := range p.channels {
			counts[Topic{Name: c.Name, Type: c.Type}] += c.Count
		}
	}
	topics := slices.SortedFunc(maps.Keys(counts), func(a, b Topic) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Type, b.Type))
	})
	for i, topic := range topics {
		topics[i].Count = counts[topic]
	}
	return topics
}

// Records plays the given topics from the start, in the order of their record times.
func (b *Bag) Records(topics ...Topic) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, p := range b.parts {
			wanted := maps.Clone(p.channels)
			maps.DeleteFunc(wanted, func(_ uint32, c channel) bool {
				return !slices.ContainsFunc(topics, func(t Topic) bool { return t.Name == c.Name && t.Type == c.Type })
			})
			if len(wanted) == 0 {
				continue
			}
			for m := range p.messages(wanted) {
				c := wanted[m.channel]
				if !yield(Record{Topic: c.Name, Time: m.time, encoding: c.encoding, data: m.data, unpacker: &b.unpacker}) {
					return
				}
			}
			p.close()
		}
	}
}

func (b *Bag) report(err error) {
	if text := err.Error(); !b.warned[text] {
		b.warned[text] = true
		b.warn(text)
	}
}

// channel is a topic as one file numbers it.
type channel struct {
	Topic
	encoding string
}

// message is a record's undecoded form.
type message struct {
	channel uint32
	time    time.Duration
	data    []byte
}

// contents is what one file holds.
type contents struct {
	channels map[uint32]channel
	start    time.Duration     // the time of its earliest message
	blocks   []block           // of an MCAP or ROS 1 file
	schemas  map[uint16]string // of an MCAP file: the names of the types
	rows     int               // of a SQLite file: the messages that can be reached
}

func newContents() contents {
	return contents{channels: map[uint32]channel{}, schemas: map[uint16]string{}, start: math.MaxInt64}
}

// declare adds a channel, unless it is known already.
func (c *contents) declare(id uint32, topic, typeName, encoding string) {
	if pkg, name, found := strings.Cut(typeName, "/"); found && !strings.Contains(name, "/") {
		typeName = pkg + "/msg/" + name
	}
	if _, known := c.channels[id]; !known {
		c.channels[id] = channel{Topic{Name: topic, Type: typeName}, encoding}
	}
}

// count adds n messages to a declared channel; the earliest of them was recorded at start.
func (c *contents) count(id uint32, n int, start time.Duration) {
	if known, found := c.channels[id]; found {
		known.Count += n
		c.channels[id], c.start = known, min(c.start, start)
	}
}
