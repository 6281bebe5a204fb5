// Package memory keeps what the amygdala has learned in one file.
//
// The file is the magic "LIMBICMEM\n", a format version, the fears and the lessons, each after its
// length, and a SHA-256 of all that. Numbers are little-endian uint32.
package memory

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
)

// Version is the format that this release writes.
const Version = 1

const (
	magic    = "LIMBICMEM\n"
	maxBytes = 64 << 20
)

// ErrUnusable marks a file that was read but is damaged or from a newer release.
var ErrUnusable = errors.New("unusable memory")

// Contents holds the file's sections. Each is encoded by the part that learned it, and is empty
// where nothing was.
type Contents struct {
	Fears   []byte // the conditioning maps
	Lessons []byte // the taught associations
}

func (c *Contents) sections() []*[]byte { return []*[]byte{&c.Fears, &c.Lessons} }

// Encode gives the file's bytes.
func (c Contents) Encode() []byte {
	data := binary.LittleEndian.AppendUint32([]byte(magic), Version)
	for _, section := range c.sections() {
		data = binary.LittleEndian.AppendUint32(data, uint32(len(*section)))
		data = append(data, *section...)
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

// Decode reads a file's bytes. Its errors are ErrUnusable.
func Decode(data []byte) (Contents, error) {
	unusable := func(cause string, args ...any) (Contents, error) {
		return Contents{}, fmt.Errorf("%w: %s", ErrUnusable, fmt.Sprintf(cause, args...))
	}
	rest, found := bytes.CutPrefix(data, []byte(magic))
	switch {
	case !found:
		return unusable("it is damaged or not a memory file")
	case len(data) > maxBytes:
		return unusable("it is larger than the limit of %d MiB", maxBytes>>20)
	case len(rest) < 4+sha256.Size:
		return unusable("it is damaged (cut short)")
	}
	if version := binary.LittleEndian.Uint32(rest); version > Version {
		return unusable("its format version %d is newer than this release's %d", version, Version)
	}
	end := len(data) - sha256.Size
	if sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return unusable("it is damaged (wrong checksum)")
	}
	var c Contents
	rest = data[len(magic)+4 : end]
	for _, section := range c.sections() {
		if len(rest) < 4 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-4) {
			return unusable("it is damaged (a section runs past the end)")
		}
		next := 4 + int(binary.LittleEndian.Uint32(rest))
		*section, rest = rest[4:next], rest[next:]
	}
	return c, nil
}
