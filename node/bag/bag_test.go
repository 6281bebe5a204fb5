package bag

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/foxglove/mcap/go/mcap"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
)

const compressedImage = "sensor_msgs/msg/CompressedImage"

func forEachFormat(t *testing.T, test func(*testing.T, recorder)) {
	for name, record := range recorders {
		t.Run(name, func(t *testing.T) { test(t, record) })
	}
}

func TestEveryFormatPlaysInTheOrderOfTime(t *testing.T) {
	takes := series(1, 20, 10_000)
	for i := range 5 { // as a converter writes them: one topic after the other
		takes = append(takes, take{"/right", time.Duration(4500-1000*i) * 4 * time.Millisecond, 100})
	}
	inOrder := slices.SortedStableFunc(slices.Values(takes), func(a, b take) int { return cmp.Compare(a.time, b.time) })
	forEachFormat(t, func(t *testing.T, record recorder) {
		path := fileOf(t, record(t, takes))
		t.Setenv("TMPDIR", filepath.Dir(path))
		played, warnings := play(t, path)
		assert.Equal(t, labels(inOrder), played)
		assert.Empty(t, warnings)

		b, err := Open(path, nil)
		require.NoError(t, err)
		defer b.Close()
		topics := b.Topics()
		require.Equal(t, []Topic{{"/left", compressedImage, 20}, {"/right", compressedImage, 5}}, topics)
		for range b.Records(topics[0]) {
			break
		}
		assert.Len(t, slices.Collect(b.Records(topics[1])), 5, "one topic, after a play that was left")
		files, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, files, 1, "no lock or temporary file")
	})
}

func TestACutOffBagPlaysItsIntactPart(t *testing.T) {
	takes := series(1, 90, 10_000)
	forEachFormat(t, func(t *testing.T, record recorder) {
		whole := record(t, takes)
		for _, percent := range []int{40, 63, 90} {
			played, warnings := play(t, fileOf(t, whole[:len(whole)*percent/100]))
			assert.Equal(t, labels(takes[:len(played)]), played)
			assert.Greater(t, len(played), len(takes)*(percent-20)/100)
			assert.Contains(t, warnings, "cut off")
		}
	})
}

// chunkOffsets finds an MCAP file's chunks.
func chunkOffsets(t *testing.T, file []byte) (offsets []int) {
	reader, err := mcap.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	info, err := reader.Info()
	require.NoError(t, err)
	for _, index := range info.ChunkIndexes {
		offsets = append(offsets, int(index.ChunkStartOffset))
	}
	return offsets
}

func TestPowerCutInTheThirdChunk(t *testing.T) {
	takes := series(1, 9, 10_000)
	whole := recorders["mcap"](t, takes)
	chunks := chunkOffsets(t, whole)
	require.Len(t, chunks, 3)
	for name, test := range map[string]struct {
		file   []byte
		intact int
	}{
		"between chunks":     {whole[:chunks[2]], 6},
		"in its header":      {whole[:chunks[2]+20], 6},
		"in its first frame": {whole[:chunks[2]+5000], 6},
		"in its middle":      {whole[:chunks[2]+15_000], 7},
		"zeros follow":       {append(bytes.Clone(whole[:chunks[2]]), make([]byte, 5000)...), 6},
	} {
		played, warnings := play(t, fileOf(t, test.file))
		assert.Equal(t, labels(takes[:test.intact]), played, name)
		assert.Contains(t, warnings, "truncated", name)
	}
}

func TestADamagedChunkIsSkipped(t *testing.T) {
	takes := series(1, 9, 10_000)
	whole := mcapRecorder(mcap.WriterOptions{Chunked: true, IncludeCRC: true}, msgs.Marshal)(t, takes)
	second := chunkOffsets(t, whole)[1]
	for want, spoil := range map[string]func(chunk []byte){
		"fails its checksum": func(chunk []byte) { chunk[5000]++ },
		"over the limit":     func(chunk []byte) { binary.LittleEndian.PutUint64(chunk[1:], 1<<40) },
		"malformed":          func(chunk []byte) { binary.LittleEndian.PutUint32(chunk[mcapPrefixSize+mcapCompression:], 1<<31) },
	} {
		file := bytes.Clone(whole)
		spoil(file[second:])
		played, warnings := play(t, fileOf(t, file))
		assert.Equal(t, labels(slices.Concat(takes[:3], takes[6:])), played, want)
		assert.Contains(t, warnings, want)
	}
}

func TestADatabaseIsReadWithItsLog(t *testing.T) {
	takes, path := series(1, 3, 100), filepath.Join(t.TempDir(), "live.db3")
	db := recordSQLite(t, path, "WAL", msgs.Marshal, takes)
	defer db.Close()
	played, _ := play(t, folderOf(t, map[string][]byte{"x.db3": readFile(t, path), "x.db3-wal": readFile(t, path+sqliteLog)}))
	assert.Equal(t, labels(takes), played)
}

func TestFolders(t *testing.T) {
	part := func(format string, first int) []byte { return recorders[format](t, series(first, 2, 100)) }
	metadata := func(list string) []byte {
		return []byte("rosbag2_bagfile_information:\n  storage_identifier: wrong\n  relative_file_paths: [" + list + "]\n")
	}
	first, second := part("mcap", 1), part("db3, zstd file", 3)
	for name, test := range map[string]struct {
		files   map[string][]byte
		warning string
	}{
		"split":           {map[string][]byte{"r_9.mcap": first, "r_10.db3.zstd": second, metadataName: metadata("r/r_9.mcap, r_10.db3.zstd")}, ""},
		"ROS 1":           {map[string][]byte{"late.bag.active": part("ros1", 3), "start.bag": part("ros1", 1), "._start.bag": {1}}, ""},
		"also unpacked":   {map[string][]byte{"r_0.mcap": first, "r_1.db3": part("db3", 3), "r_1.db3.zstd": second}, ""},
		"stale metadata":  {map[string][]byte{"r_0.mcap": first, "r_1.db3": second, metadataName: metadata("r_0.mcap")}, ""},
		"broken metadata": {map[string][]byte{"r_0.mcap": first, "r_1.db3": second, metadataName: []byte("{{")}, "ignoring the metadata"},
		"renamed":         {map[string][]byte{"a.mcap": first, "b.db3": second, metadataName: metadata("old.mcap")}, "missing: old.mcap"},
		"listed part":     {map[string][]byte{"r_0.mcap": first, "r_1.db3": second, metadataName: metadata("r_0.mcap, r_1.db3, r_2.db3")}, "missing: r_2.db3;"},
		"gap":             {map[string][]byte{"r_0.mcap": first, "r_3.mcap": second}, "missing: r_1.mcap, r_2.mcap;"},
		"empty last part": {map[string][]byte{"r_0.mcap": first, "r_1.db3": second, "r_2.db3": nil}, "r_2.db3: the file is empty"},
		"stranger":        {map[string][]byte{"r_0.mcap": first, "r_1.db3": second, "copy.mcap": first, metadataName: metadata("r_0.mcap")}, "ignoring copy.mcap"},
	} {
		played, warnings := play(t, folderOf(t, test.files))
		assert.Equal(t, labels(series(1, 4, 100)), played, name)
		assert.Contains(t, warnings, test.warning, name)
		assert.Equal(t, test.warning == "", warnings == "", "%s: %s", name, warnings)
	}
}

func TestWhatCannotPlayIsNamed(t *testing.T) {
	for want, path := range map[string]string{
		"not a bag":                    fileOf(t, []byte("hello")),
		"the file is empty":            fileOf(t, nil),
		"only version 2.0":             fileOf(t, []byte("#ROSRECORD V1.2\n")),
		"no readable table":            fileOf(t, []byte(sqliteMagic)),
		"does not begin as an MCAP":    folderOf(t, map[string][]byte{"a.mcap": []byte("version https://git-lfs")}),
		"every part is missing: a.db3": folderOf(t, map[string][]byte{metadataName: []byte("rosbag2_bagfile_information: {relative_file_paths: [a.db3]}")}),
	} {
		_, err := Open(path, func(string) {})
		assert.ErrorContains(t, err, want)
	}
}

func TestALongerBagTakesNoMoreMemory(t *testing.T) {
	const frameSize = 200_000
	for _, format := range []string{"mcap", "mcap, no chunks", "mcap, zstd chunks", "mcap, zstd file", "db3", "ros1"} {
		peak := func(frames int) (most int) {
			b, err := Open(fileOf(t, recorders[format](t, series(0, frames, frameSize))), nil)
			require.NoError(t, err)
			defer b.Close()
			for record := range b.Records(b.Topics()...) {
				if record.Time == time.Duration(frames-1)*time.Second {
					var stats runtime.MemStats
					runtime.GC()
					runtime.GC() // the second empties the pools
					runtime.ReadMemStats(&stats)
					most = int(stats.HeapAlloc)
				}
			}
			return most
		}
		short := peak(10)
		require.Positive(t, short)
		assert.Less(t, peak(100)-short, 10*frameSize, format)
	}
}

func TestWhatWeWriteOpensInTheMCAPLibrary(t *testing.T) {
	var file bytes.Buffer
	w, err := NewWriter(&file)
	require.NoError(t, err)
	takes := append(series(1, 2, 100), take{"/right", time.Minute, 100})
	for _, k := range takes {
		require.NoError(t, w.Write(k.topic, k.time, k.message()))
	}
	require.NoError(t, w.Close())
	played, warnings := play(t, fileOf(t, file.Bytes()))
	assert.Equal(t, labels(takes), played)
	assert.Empty(t, warnings)

	reader, err := mcap.NewReader(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	info, err := reader.Info()
	require.NoError(t, err)
	assert.Equal(t, "ros2", info.Header.Profile)
	assert.Equal(t, map[string]uint64{"/left": 2, "/right": 1}, info.ChannelCounts())
	assert.Equal(t, msgs.Definition(&msgs.CompressedImage{}), string(info.Schemas[1].Data))
}

func TestRealCompressedROS1Bags(t *testing.T) {
	for _, name := range []string{"noimages-webviz-bz2.bag", "noimages-webviz-lz4.bag"} {
		b, err := Open(testenv.Shared(t, "data/bags/"+name), func(text string) { t.Error(text) })
		require.NoError(t, err)
		assert.Len(t, slices.Collect(b.Records(b.Topics()...)), 8647, name)
		b.Close()
	}
}

// smallBags have every kind of record in a few hundred bytes.
func smallBags(t testing.TB) (files [][]byte) {
	for _, format := range []string{"mcap", "mcap, lz4 chunks", "mcap, no chunks", "mcap, zstd message", "ros1"} {
		files = append(files, recorders[format](t, series(1, 2, 8)))
	}
	return files
}

// playAnything reads a file that may be damaged in any way, and returns the bytes that it held.
func playAnything(file *os.File, data []byte) (total int, err error) {
	if _, err := file.WriteAt(data, 0); err != nil {
		return 0, err
	}
	if err := file.Truncate(int64(len(data))); err != nil {
		return 0, err
	}
	if b, err := Open(file.Name(), func(string) {}); err == nil {
		defer b.Close()
		for record := range b.Records(b.Topics()...) {
			var m msgs.CompressedImage
			if record.Unmarshal(&m) == nil {
				total += len(m.Data)
			}
		}
	}
	return total, nil
}

func scratchFile(t testing.TB) *os.File {
	file, err := os.CreateTemp(t.TempDir(), "")
	require.NoError(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func TestNoSpoiltByteOrCutPanicsOrInflatesABag(t *testing.T) {
	file := scratchFile(t)
	for _, whole := range smallBags(t) {
		for i := range whole {
			if i > 2 && bytes.HasPrefix(whole[i-2:], []byte("    ")) { // the padding of ROS 1's first record
				continue
			}
			spoilt := [][]byte{whole[:i]}
			for _, value := range []byte{0, whole[i] + 1, 0x1f, 0xff} {
				spoilt = append(spoilt, slices.Concat(whole[:i], []byte{value}, whole[i+1:]))
			}
			for _, data := range spoilt {
				total, err := playAnything(file, data)
				require.NoError(t, err)
				require.Less(t, total, len(whole))
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range smallBags(f) {
		f.Add(seed)
	}
	file := scratchFile(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := playAnything(file, data)
		require.NoError(t, err)
	})
}
