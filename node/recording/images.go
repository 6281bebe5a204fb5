package recording

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/limbic/limbic/internal/natural"
	"github.com/limbic/limbic/perception/frame"
)

// maxImageFile is more than any file of an 8K image needs.
const maxImageFile = 512 << 20

var imageName = regexp.MustCompile(`(?i)\.(jpe?g|png|bmp|tiff?|webp|p[bgpn]m)$`)

func openFolder(path string, options Options) (*Recording, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files, others []string
	for _, entry := range entries {
		switch file := filepath.Join(path, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case isFile(file) && (imageName.MatchString(file) || isPhoto(file)):
			files = append(files, file)
		default:
			others = append(others, entry.Name())
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no bag and no images (folders inside it are not searched)", path)
	}
	if len(others) > 0 {
		options.Warn(fmt.Sprintf("%s: ignoring what is not an image: %s (%d in all)", path, others[0], len(others)))
	}
	natural.Sort(files)
	return openImages(path, files, options), nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func openImages(path string, files []string, options Options) *Recording {
	decoder := new(frame.Decoder)
	events := func(yield func(Event) bool) {
		for i, file := range files {
			f, err := readImage(decoder, file)
			e := shot(file, seconds(float64(i)/options.Rate), f, err)
			if e.Name = e.Source; !yield(e) {
				return
			}
		}
	}
	return &Recording{
		Cameras: []string{filepath.Base(path)}, Frames: len(files), Still: len(files) == 1,
		Files: files, Events: events, Close: decoder.Close,
	}
}

func readImage(decoder *frame.Decoder, path string) (frame.Frame, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxImageFile {
		return frame.Frame{}, fmt.Errorf("the file is over the limit of %d MB", maxImageFile>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return frame.Frame{}, err
	}
	return decoder.DecodeFile(data)
}
