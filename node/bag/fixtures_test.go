package bag

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/foxglove/go-rosbag"
	"github.com/foxglove/mcap/go/mcap"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/msgs"
)

// take is a message to record: a CompressedImage whose Format is its label.
type take struct {
	topic string
	time  time.Duration
	size  int
}

var topicIDs = map[string]uint16{"/left": 1, "/right": 2}

func (k take) label() string { return fmt.Sprint(k.topic, "@", k.time) }

func (k take) message() *msgs.CompressedImage {
	m := &msgs.CompressedImage{Format: k.label(), Data: make([]byte, k.size)}
	rand.New(rand.NewSource(int64(k.time))).Read(m.Data[:k.size/2]) // half of it compresses
	return m
}

// series is count takes on /left, one a second.
func series(first, count, size int) (takes []take) {
	for i := range count {
		takes = append(takes, take{"/left", time.Duration(first+i) * time.Second, size})
	}
	return takes
}

func labels(takes []take) (all []string) {
	for _, k := range takes {
		all = append(all, k.label())
	}
	return all
}

// recorder makes a bag file's bytes with a writer that is not ours.
type recorder func(t testing.TB, takes []take) []byte

const testChunk = 25_000 // three takes of 10 kB fill it

var recorders = map[string]recorder{
	"mcap":               mcapRecorder(mcap.WriterOptions{Chunked: true}, msgs.Marshal),
	"mcap, zstd chunks":  mcapRecorder(mcap.WriterOptions{Chunked: true, Compression: mcap.CompressionZSTD, IncludeCRC: true}, msgs.Marshal),
	"mcap, lz4 chunks":   mcapRecorder(mcap.WriterOptions{Chunked: true, Compression: mcap.CompressionLZ4}, msgs.Marshal),
	"mcap, no chunks":    mcapRecorder(mcap.WriterOptions{}, msgs.Marshal),
	"mcap, no index":     mcapRecorder(mcap.WriterOptions{Chunked: true, SkipMessageIndexing: true, SkipRepeatedSchemas: true}, msgs.Marshal),
	"mcap, zstd message": mcapRecorder(mcap.WriterOptions{Chunked: true}, marshalZstd),
	"mcap, zstd file":    zstdRecorder(mcapRecorder(mcap.WriterOptions{Chunked: true}, msgs.Marshal)),
	"db3":                sqliteRecorder(msgs.Marshal),
	"db3, zstd message":  sqliteRecorder(marshalZstd),
	"db3, zstd file":     zstdRecorder(sqliteRecorder(msgs.Marshal)),
	"ros1":               ros1Recorder(rosbag.CompressionNone),
	"ros1, lz4":          ros1Recorder(rosbag.CompressionLZ4),
}

var packer, _ = zstd.NewWriter(nil)

func marshalZstd(m msgs.Message) []byte { return packer.EncodeAll(msgs.Marshal(m), nil) }

func zstdRecorder(plain recorder) recorder {
	return func(t testing.TB, takes []take) []byte { return packer.EncodeAll(plain(t, takes), nil) }
}

func mcapRecorder(options mcap.WriterOptions, marshal func(msgs.Message) []byte) recorder {
	options.ChunkSize = testChunk
	return func(t testing.TB, takes []take) []byte {
		var file bytes.Buffer
		w, err := mcap.NewWriter(&file, &options)
		require.NoError(t, err)
		require.NoError(t, w.WriteHeader(&mcap.Header{Profile: "ros2"}))
		require.NoError(t, w.WriteSchema(&mcap.Schema{ID: 1, Name: "sensor_msgs/msg/CompressedImage"}))
		for _, k := range takes {
			if w.Statistics.ChannelMessageCounts[topicIDs[k.topic]] == 0 {
				require.NoError(t, w.WriteChannel(&mcap.Channel{ID: topicIDs[k.topic], SchemaID: 1, Topic: k.topic, MessageEncoding: "cdr"}))
			}
			require.NoError(t, w.WriteMessage(&mcap.Message{ChannelID: topicIDs[k.topic], LogTime: uint64(k.time), Data: marshal(k.message())}))
		}
		require.NoError(t, w.Close())
		return file.Bytes()
	}
}

func ros1Recorder(compression string) recorder {
	return func(t testing.TB, takes []take) []byte {
		file, err := os.Create(filepath.Join(t.TempDir(), "made.bag"))
		require.NoError(t, err)
		defer file.Close()
		w, err := rosbag.NewWriter(file, rosbag.WithChunksize(testChunk), rosbag.WithCompression(compression))
		require.NoError(t, err)
		declared := map[string]bool{}
		for _, k := range takes {
			id := uint32(topicIDs[k.topic])
			if !declared[k.topic] {
				declared[k.topic] = true
				header := rosbag.ConnectionHeader{Topic: k.topic, Type: "sensor_msgs/CompressedImage"}
				require.NoError(t, w.WriteConnection(&rosbag.Connection{Conn: id, Topic: k.topic, Data: header}))
			}
			require.NoError(t, w.WriteMessage(&rosbag.Message{Conn: id, Time: uint64(k.time), Data: msgs.MarshalROS1(k.message())}))
		}
		require.NoError(t, w.Close())
		return readFile(t, file.Name())
	}
}

func sqliteRecorder(marshal func(msgs.Message) []byte) recorder {
	return func(t testing.TB, takes []take) []byte {
		path := filepath.Join(t.TempDir(), "made.db3")
		require.NoError(t, recordSQLite(t, path, "MEMORY", marshal, takes).Close())
		return readFile(t, path)
	}
}

func recordSQLite(t testing.TB, path, journal string, marshal func(msgs.Message) []byte, takes []take) *sql.DB {
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(0)&_pragma=journal_mode("+journal+")")
	require.NoError(t, err)
	exec := func(query string, values ...any) {
		_, err := db.Exec(query, values...)
		require.NoError(t, err)
	}
	exec(`CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT);
		CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB)`)
	for _, k := range takes {
		exec("INSERT OR IGNORE INTO topics VALUES(?, ?, 'sensor_msgs/msg/CompressedImage', 'cdr')", topicIDs[k.topic], k.topic)
		exec("INSERT INTO messages VALUES(NULL, ?, ?, ?)", topicIDs[k.topic], k.time, marshal(k.message()))
	}
	exec("CREATE INDEX timestamp_idx ON messages(timestamp)")
	return db
}

func readFile(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// folderOf writes files into a new folder.
func folderOf(t testing.TB, files map[string][]byte) string {
	folder := filepath.Join(t.TempDir(), "a bag? #1 100%")
	require.NoError(t, os.Mkdir(folder, 0o700))
	for name, data := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return folder
}

// fileOf writes a file whose name tells nothing of its format.
func fileOf(t testing.TB, data []byte) string {
	return filepath.Join(folderOf(t, map[string][]byte{"recording": data}), "recording")
}

// play returns the labels of all that a bag plays, having checked the data, and its warnings.
func play(t testing.TB, path string) (played []string, warnings string) {
	t.Helper()
	b, err := Open(path, func(text string) { warnings += text + "\n" })
	require.NoError(t, err)
	defer b.Close()
	for record := range b.Records(b.Topics()...) {
		var m msgs.CompressedImage
		require.NoError(t, record.Unmarshal(&m))
		require.Equal(t, take{record.Topic, record.Time, len(m.Data)}.message(), &m)
		played = append(played, m.Format)
	}
	return played, warnings
}
