package bag

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
)

// The first bytes of each kind of file.
const (
	mcapMagic   = "\x89MCAP0\r\n"
	ros1Magic   = "#ROSBAG V2.0\n"
	sqliteMagic = "SQLite format 3\x00"
	zstdMagic   = "\x28\xb5\x2f\xfd"
)

// storage is an open file of one format. Both methods report damage and carry on past it.
type storage interface {
	survey() (contents, error)
	messages(c contents, wanted map[uint32]channel) iter.Seq[message]
	close()
}

// part is one file of a bag. It is opened again whenever it is played.
type part struct {
	contents
	path    string
	report  func(error)
	storage storage
}

func openPart(path string, report func(error)) (*part, error) {
	p := &part{path: path, report: report}
	err := p.open(path)
	if err == nil {
		p.contents, err = p.storage.survey()
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *part) messages(wanted map[uint32]channel) iter.Seq[message] {
	if p.storage == nil {
		if err := p.open(p.path); err != nil {
			p.report(err)
			return func(func(message) bool) {}
		}
	}
	return p.storage.messages(p.contents, wanted)
}

func (p *part) open(path string) error {
	head, err := readHead(path, sqliteHeaderSize)
	switch text := string(head); {
	case err != nil:
	case strings.HasPrefix(text, mcapMagic):
		p.storage, err = openChunked(path, mcapDialect{}, p.report)
	case strings.HasPrefix(text, ros1Magic):
		p.storage, err = openChunked(path, ros1{}, p.report)
	case strings.HasPrefix(text, sqliteMagic):
		p.storage, err = openSQLite(path, head, p.report)
	case strings.HasPrefix(text, zstdMagic) && path == p.path:
		err = p.openDecompressed()
	case strings.HasPrefix(text, "#ROS"):
		err = errors.New("only version 2.0 of ROS 1 bags is read: convert it with `rosbag fix`")
	case text == "":
		err = errors.New("the file is empty")
	case hasBagExtension(p.path):
		err = errors.New("it does not begin as an MCAP, SQLite or ROS 1 bag does")
	default:
		err = ErrNotBag
	}
	return err
}

// openDecompressed copies a file that is compressed as a whole, since every format needs to seek.
func (p *part) openDecompressed() error {
	packed, err := os.Open(p.path)
	if err != nil {
		return err
	}
	defer packed.Close()
	var u unpacker
	defer u.close()
	plain, err := u.reader("zstd", packed)
	if err != nil {
		return err
	}
	copied, err := os.CreateTemp("", "limbic-bag-")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name()) // it lasts while it is open, and no longer however the process ends
	_, err = io.Copy(copied, plain)
	if _, ours := errors.AsType[*os.PathError](err); err != nil && !ours {
		p.report(fmt.Errorf("its zstd stream is cut off or damaged (%w); playing the intact part", err))
		err = nil
	}
	if err = errors.Join(err, copied.Close()); err != nil {
		return fmt.Errorf("decompressing into %s (set TMPDIR to use another folder): %w", os.TempDir(), err)
	}
	return p.open(copied.Name())
}

func (p *part) close() {
	if p.storage != nil {
		p.storage.close()
		p.storage = nil
	}
}

func readHead(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}
