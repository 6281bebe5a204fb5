package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/limbic/limbic/amygdala/emotion"
)

// Photo is an image file and the category that its folder is named after.
type Photo struct {
	Path     string
	Category emotion.Category
}

// Folders lists the images in a folder that has one subfolder for each
// category, such as calm/ and stress/. Categories may be missing.
func Folders(root string) ([]Photo, error) {
	paths, err := visible(root)
	if err != nil {
		return nil, err
	}
	var photos []Photo
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			continue
		}
		category, err := emotion.Parse(filepath.Base(path))
		if err != nil {
			return nil, fmt.Errorf("folder %s: %w", path, err)
		}
		images, err := Images(path)
		if err != nil {
			return nil, err
		}
		for _, image := range images {
			photos = append(photos, Photo{image, category})
		}
	}
	if len(photos) == 0 {
		return nil, fmt.Errorf("%s has no images in subfolders named excitement, calm, depression or stress", root)
	}
	return photos, nil
}

// Images lists the image files directly inside a folder, by name.
func Images(folder string) ([]string, error) {
	extensions := []string{".png", ".jpg", ".jpeg", ".bmp", ".pgm", ".ppm", ".tif", ".tiff", ".webp"}
	paths, err := visible(folder)
	return slices.DeleteFunc(paths, func(path string) bool {
		return !slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
	}), err
}

// visible lists a folder without what file managers and archivers leave in it.
func visible(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "__MACOSX" {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths, err
}
