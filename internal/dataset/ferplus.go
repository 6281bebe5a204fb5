// Package dataset reads labelled images: FER2013's faces with the FER+ votes,
// and a user's own folders.
package dataset

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/limbic/limbic/amygdala/emotion"
)

// Side is the width and height of a FER2013 face.
const Side = 48

// idxBytes3D opens an IDX file that holds a three-dimensional array of bytes.
const idxBytes3D = 0x0803

// Face is a grey face crop with its voters' verdict.
type Face struct {
	Pixels   []byte           // Side rows of Side bytes
	Votes    emotion.Belief   // each category's share of the votes
	Category emotion.Category // the one with the most votes
	// Duplicate marks a face that duplicates.csv pairs with one in another split.
	Duplicate bool
}

// IsFERPlus reports whether a folder holds the given split in the layout that [FERPlus] reads.
func IsFERPlus(folder, split string) bool {
	_, err := os.Stat(filepath.Join(folder, split+"-labels.csv"))
	return err == nil
}

// FERPlus reads SPLIT-images.idx3-ubyte.gz, SPLIT-labels.csv and, if it is there,
// duplicates.csv. It leaves out faces whose best categories tie, and those that
// more voters found unreadable than chose the best category.
func FERPlus(folder, split string) ([]Face, error) {
	rows, err := readTable(filepath.Join(folder, split+"-labels.csv"))
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, split+"-images.idx3-ubyte.gz")
	images, err := readImages(path, len(rows))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	duplicates, err := readDuplicates(filepath.Join(folder, "duplicates.csv"), split)
	if err != nil {
		return nil, err
	}
	var faces []Face
	for i, row := range rows {
		face, decided, err := tally(row)
		if err != nil {
			return nil, fmt.Errorf("%s-labels.csv, line %d: %w", split, i+2, err)
		}
		if decided {
			face.Pixels, face.Duplicate = images[i], duplicates[row["index"]]
			faces = append(faces, face)
		}
	}
	return faces, nil
}

// tally sums FER+'s eight emotions into the four categories.
func tally(r row) (face Face, decided bool, err error) {
	var votes emotion.Belief
	for category, columns := range [emotion.Count][]string{
		emotion.Excitement: {"happiness", "surprise"},
		emotion.Calm:       {"neutral"},
		emotion.Depression: {"sadness"},
		emotion.Stress:     {"anger", "disgust", "fear", "contempt"},
	} {
		if votes[category], err = r.sum(columns...); err != nil {
			return face, false, err
		}
	}
	unreadable, err := r.sum("unknown", "NF")
	most := slices.Max(votes[:])
	best := slices.Index(votes[:], most)
	decided = unreadable <= most && !slices.Contains(votes[best+1:], most)
	return Face{Votes: votes.Normalised(), Category: emotion.Category(best)}, decided, err
}

func readImages(path string, count int) ([][]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	stream, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var header [4]uint32
	if err := binary.Read(stream, binary.BigEndian, &header); err != nil {
		return nil, err
	}
	if header != [4]uint32{idxBytes3D, uint32(count), Side, Side} {
		return nil, fmt.Errorf("not an IDX file of %d images of %dx%d, one for each label", count, Side, Side)
	}
	var images [][]byte
	for i := range count {
		image := make([]byte, Side*Side)
		if _, err := io.ReadFull(stream, image); err != nil {
			return nil, fmt.Errorf("image %d: %w", i, err)
		}
		images = append(images, image)
	}
	return images, nil
}

// readDuplicates returns the indices that stand on either side of a pair in the given split.
func readDuplicates(path, split string) (map[string]bool, error) {
	rows, err := readTable(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	duplicates := map[string]bool{}
	for _, row := range rows {
		for _, side := range []string{"", "other_"} {
			if row[side+"split"] == split {
				duplicates[row[side+"index"]] = true
			}
		}
	}
	return duplicates, nil
}
