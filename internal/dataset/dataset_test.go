package dataset

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/testenv"
)

const header = "index,neutral,happiness,surprise,sadness,anger,disgust,fear,contempt,unknown,NF\r\n"

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return root
}

// idx claims one number of images and holds another. Image k is filled with k.
func idx(t *testing.T, claimed uint32, held byte) string {
	t.Helper()
	var file bytes.Buffer
	stream := gzip.NewWriter(&file)
	require.NoError(t, binary.Write(stream, binary.BigEndian, [4]uint32{idxBytes3D, claimed, Side, Side}))
	for k := range held {
		require.NoError(t, binary.Write(stream, binary.BigEndian, bytes.Repeat([]byte{k}, Side*Side)))
	}
	require.NoError(t, stream.Close())
	return file.String()
}

func TestFERPlusAppliesTheScoringRule(t *testing.T) {
	const tie, unreadable = "7,5,5,0,0,0,0,0,0,0,0\r\n", "8,4,0,0,0,0,0,0,0,3,3\r\n"
	faces, err := FERPlus(folderOf(t, map[string]string{
		"val-labels.csv":           "\ufeff" + header + tie + unreadable + "9,4,0,0,0,2,2,1,1,0,0\r\n",
		"val-images.idx3-ubyte.gz": idx(t, 3, 3),
		"duplicates.csv":           "split,index,other_split,other_index\ntrain,1,val,9\n",
	}), "val")
	require.NoError(t, err)
	assert.Equal(t, []Face{{bytes.Repeat([]byte{2}, Side*Side), emotion.Belief{0, 0.4, 0, 0.6}, emotion.Stress, true}}, faces)
}

func TestFERPlusNamesWhatIsWrong(t *testing.T) {
	const line = "1,9,0,0,0,0,0,0,0,0,0\n"
	for cause, files := range map[string][2]string{
		"is empty":         {"", idx(t, 1, 1)},
		"line 2: column":   {header + "1,many,0,0,0,0,0,0,0,0,0\n", idx(t, 1, 1)},
		"not an IDX file":  {header + line, idx(t, 1<<31, 1)},
		"image 1: EOF":     {header + line + line, idx(t, 2, 1)},
		"invalid header":   {header + line, "this is not compressed"},
		"number of fields": {header + "1,2\n", idx(t, 1, 1)},
	} {
		_, err := FERPlus(folderOf(t, map[string]string{"val-labels.csv": files[0], "val-images.idx3-ubyte.gz": files[1]}), "val")
		assert.ErrorContains(t, err, cause)
	}
}

func TestValHasItsPublishedCounts(t *testing.T) {
	faces, err := FERPlus(testenv.Shared(t, "data/faces"), "val")
	require.NoError(t, err)
	var counts [emotion.Count]int
	for _, face := range faces {
		counts[face.Category]++
	}
	assert.Equal(t, [emotion.Count]int{1336, 1218, 386, 491}, counts)
}

func TestFoldersSkipsClutter(t *testing.T) {
	root := folderOf(t, map[string]string{
		"Calm/a.JPG": "", "excitement/.DS_Store": "", "stress/1.png": "", "notes.txt": "", ".git/x.png": "", "__MACOSX/x": "",
	})
	folders, err := Folders(root)
	require.NoError(t, err)
	assert.Equal(t, []Folder{{root + "/Calm", emotion.Calm}, {root + "/stress", emotion.Stress}}, folders)
}

func TestFoldersRefusesOtherLayouts(t *testing.T) {
	_, err := Folders(folderOf(t, map[string]string{"happy/a.png": ""}))
	assert.ErrorContains(t, err, `"happy" is not a category`)
	_, err = Folders(folderOf(t, map[string]string{"a.png": ""}))
	assert.ErrorContains(t, err, "no images in subfolders")
}
