package bag

import (
	"io"
	"time"

	"github.com/foxglove/mcap/go/mcap"

	"github.com/limbic/limbic/msgs"
)

// Writer writes an indexed MCAP file that rosbag2 and Foxglove open.
type Writer struct {
	file     *mcap.Writer
	schemas  map[string]uint16
	channels map[Topic]uint16
	buffer   []byte
}

// NewWriter begins a bag on out.
func NewWriter(out io.Writer) (*Writer, error) {
	file, err := mcap.NewWriter(out, &mcap.WriterOptions{Chunked: true, ChunkSize: blockSize, IncludeCRC: true})
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file, schemas: map[string]uint16{}, channels: map[Topic]uint16{}}
	return w, file.WriteHeader(&mcap.Header{Profile: "ros2", Library: "limbic"})
}

// Write records m on a topic, at a time since the epoch.
func (w *Writer) Write(topic string, recorded time.Duration, m msgs.Message) error {
	id, err := w.channel(topic, m)
	if err != nil {
		return err
	}
	w.buffer = msgs.Append(w.buffer[:0], m)
	at := uint64(max(recorded, 0))
	return w.file.WriteMessage(&mcap.Message{ChannelID: id, LogTime: at, PublishTime: at, Data: w.buffer})
}

// Close writes the index. It leaves the underlying writer open.
func (w *Writer) Close() error { return w.file.Close() }

// channel returns a topic's id, and declares the topic and its type if they are new.
func (w *Writer) channel(topic string, m msgs.Message) (uint16, error) {
	key := Topic{Name: topic, Type: m.TypeName()}
	if id, known := w.channels[key]; known {
		return id, nil
	}
	if w.schemas[key.Type] == 0 {
		w.schemas[key.Type] = uint16(len(w.schemas) + 1)
		schema := mcap.Schema{ID: w.schemas[key.Type], Name: key.Type, Encoding: "ros2msg", Data: []byte(msgs.Definition(m))}
		if err := w.file.WriteSchema(&schema); err != nil {
			return 0, err
		}
	}
	id := uint16(len(w.channels) + 1)
	w.channels[key] = id
	return id, w.file.WriteChannel(&mcap.Channel{
		ID: id, SchemaID: w.schemas[key.Type], Topic: topic, MessageEncoding: "cdr",
		Metadata: map[string]string{"offered_qos_profiles": "", "topic_type_hash": msgs.Hash(m)},
	})
}
