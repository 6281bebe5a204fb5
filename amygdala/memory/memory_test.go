package memory

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var sample = Contents{Fears: []byte("fears"), Lessons: []byte("lessons")}

func open(t *testing.T, path string) *File {
	t.Helper()
	file, err := Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, file.Close()) })
	return file
}

func TestWhatIsSavedIsLoaded(t *testing.T) {
	file := open(t, filepath.Join(t.TempDir(), "new", "limbic.memory"))
	contents, err := file.Load()
	require.NoError(t, err)
	require.Zero(t, contents)

	require.NoError(t, file.Save(sample))
	contents, err = file.Load()
	require.NoError(t, err)
	require.Equal(t, sample, contents)
}

func TestEveryDamageIsNoticed(t *testing.T) {
	data := sample.Encode()
	for i := range data {
		_, err := Decode(data[:i])
		require.ErrorIs(t, err, ErrUnusable)
		flipped := bytes.Clone(data)
		flipped[i] ^= 1
		_, err = Decode(flipped)
		require.ErrorIs(t, err, ErrUnusable)
	}
	binary.LittleEndian.PutUint32(data[len(magic):], Version+1)
	_, err := Decode(data)
	require.ErrorContains(t, err, "format version 2 is newer")
}

func FuzzDecode(f *testing.F) {
	f.Add(sample.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Decode(data); err != nil {
			require.ErrorIs(t, err, ErrUnusable)
		}
		contents, err := Decode(Contents{Fears: data}.Encode())
		require.NoError(t, err)
		require.True(t, bytes.Equal(data, contents.Fears))
	})
}

func TestASecondHolderIsRefusedUnderAnyName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "limbic.memory")
	require.NoError(t, open(t, path).Save(sample))
	require.NoError(t, os.Symlink(path, path+".link"))
	for _, name := range []string{path, path + ".link"} {
		_, err := Open(name)
		require.ErrorIs(t, err, ErrInUse)
	}
}

func TestSettingAsideOverwritesNothing(t *testing.T) {
	file := open(t, filepath.Join(t.TempDir(), "limbic.memory"))
	var names []string
	for i := range 3 {
		require.NoError(t, os.WriteFile(file.Path, []byte{byte(i)}, 0o600))
		name, err := file.SetAside()
		require.NoError(t, err)
		names = append(names, name)
	}
	for i, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		require.Equal(t, []byte{byte(i)}, data)
	}
}

func TestAFullDiskLeavesTheLastSave(t *testing.T) {
	file := open(t, filepath.Join(t.TempDir(), "limbic.memory"))
	require.NoError(t, file.Save(sample))
	require.NoError(t, os.Symlink("/dev/full", file.Path+".partial"))
	require.ErrorIs(t, file.Save(Contents{}), syscall.ENOSPC)
	contents, err := file.Load()
	require.NoError(t, err)
	require.Equal(t, sample, contents)
}

func numbered(n uint64) Contents {
	return Contents{Fears: binary.LittleEndian.AppendUint64(nil, n), Lessons: bytes.Repeat([]byte{byte(n)}, 200_000)}
}

// saveUntilKilled prints the number of each save once it is complete.
func saveUntilKilled(t *testing.T, path string) {
	file := open(t, path)
	for n := range uint64(100_000) {
		require.NoError(t, file.Save(numbered(n)))
		fmt.Println(n)
	}
}

func TestKillsDuringSavingLeaveTheLastCompletedSave(t *testing.T) {
	const variable = "LIMBIC_TEST_SAVE_TO"
	if path := os.Getenv(variable); path != "" {
		saveUntilKilled(t, path)
		return
	}
	if testing.Short() {
		t.Skip("skipped: starts 200 processes")
	}
	random, folder := rand.New(rand.NewPCG(1, 0)), t.TempDir()
	path := filepath.Join(folder, "limbic.memory")
	for range 200 {
		saver := exec.Command(os.Args[0], "-test.run", t.Name())
		saver.Env = append(os.Environ(), variable+"="+path)
		output, err := saver.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, saver.Start())
		lines := bufio.NewScanner(output)
		require.True(t, lines.Scan())
		time.Sleep(time.Duration(random.Int64N(int64(10 * time.Millisecond))))
		require.NoError(t, saver.Process.Kill())
		last := lines.Text()
		for lines.Scan() {
			last = lines.Text()
		}
		require.Error(t, saver.Wait())

		completed, err := strconv.ParseUint(last, 10, 64)
		require.NoError(t, err)
		contents, err := Read(path)
		require.NoError(t, err)
		held := binary.LittleEndian.Uint64(contents.Fears)
		require.Contains(t, []uint64{completed, completed + 1}, held, "the kill may fall between a save and its report")
		require.Equal(t, numbered(held), contents)
	}
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.LessOrEqual(t, len(left), 3, "the file, its lock and one partial save")
}
