package memory

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
)

// ErrInUse marks a file that another process holds.
var ErrInUse = errors.New("in use by another node")

// DefaultPath is where the node with the given full name keeps its memory.
func DefaultPath(node string) string {
	return filepath.Join(xdg.StateHome, "limbic", strings.ReplaceAll(strings.TrimPrefix(node, "/"), "/", ".")+".memory")
}

// Read decodes the file at path. Since saves are atomic, it is safe while a node holds the file.
func Read(path string) (Contents, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Contents{}, fmt.Errorf("memory %s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Contents{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return Contents{}, err
	}
	contents, err := Decode(data)
	if err != nil {
		return Contents{}, fmt.Errorf("%s: %w", path, err)
	}
	return contents, nil
}

// File is a memory file that no other process holds.
type File struct {
	Path string
	lock *flock.Flock
}

// Open takes hold of the file at path, which need not exist yet.
func Open(path string) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("memory %s: %w", path, err)
	}
	lock := flock.New(path + ".lock")
	switch held, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("memory %s: %w", path, err)
	case !held:
		return nil, fmt.Errorf("memory %s is %w: stop that node, or use another file (a node with another name has its own)", path, ErrInUse)
	}
	return &File{Path: path, lock: lock}, nil
}

// Load reads the file. One that does not exist yet is empty.
func (f *File) Load() (Contents, error) {
	contents, err := Read(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return Contents{}, nil
	}
	return contents, err
}

// Save replaces the file. After a crash or a power cut it holds either the old contents or the new.
func (f *File) Save(c Contents) error {
	// The lock makes one name safe, and then kills cannot pile up half-written files.
	partial := f.Path + ".partial"
	err := writeSynced(partial, c.Encode())
	if err == nil {
		err = os.Rename(partial, f.Path)
	}
	if err != nil {
		_ = os.Remove(partial)
		return err
	}
	folder, err := os.Open(filepath.Dir(f.Path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func writeSynced(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// SetAside renames the file to the first free name of the form PATH.aside-N, and gives that name.
func (f *File) SetAside() (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.aside-%d", f.Path, n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(f.Path, aside)
		}
	}
}

// Close lets go of the file.
func (f *File) Close() error { return f.lock.Unlock() }
