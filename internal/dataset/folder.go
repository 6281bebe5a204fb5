package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/limbic/limbic/amygdala/emotion"
)

// Folder holds the images of the category that it is named after.
type Folder struct {
	Path     string
	Category emotion.Category
}

// Folders lists the subfolders of root, such as calm/ and stress/. Empty ones are left out.
func Folders(root string) ([]Folder, error) {
	paths, err := visible(root)
	if err != nil {
		return nil, err
	}
	var folders []Folder
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			continue
		}
		category, err := emotion.Parse(filepath.Base(path))
		if err != nil {
			return nil, fmt.Errorf("folder %s: %w", path, err)
		}
		files, err := visible(path)
		if err != nil {
			return nil, err
		}
		if len(files) > 0 {
			folders = append(folders, Folder{path, category})
		}
	}
	if len(folders) == 0 {
		return nil, fmt.Errorf("%s has no images in subfolders named excitement, calm, depression or stress", root)
	}
	return folders, nil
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
