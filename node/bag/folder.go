package bag

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/limbic/limbic/internal/natural"
	"github.com/limbic/limbic/internal/yamlfile"
)

const (
	metadataName = "metadata.yaml"
	// maxNamed is the most missing parts that one warning names.
	maxNamed = 50
)

// partName splits "run_3.db3.zstd" into its stem, its number and its extension.
var partName = regexp.MustCompile(`(?i)^(.*?)(?:_(\d{1,6}))?(\.(?:mcap|db3|bag))(?:\.active|\.zstd?)?$`)

func hasBagExtension(path string) bool { return partName.MatchString(filepath.Base(path)) }

// plainName is a part's file name without any ending for compression or for being unfinished.
func plainName(path string) string {
	name := filepath.Base(path)
	if match := partName.FindStringSubmatchIndex(name); match != nil {
		return name[:match[len(match)-1]]
	}
	return name
}

func stem(name string) string { return partName.ReplaceAllString(name, "$1") }

// findParts lists the files of the bag at path.
func findParts(path string, warn func(string)) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case filepath.Base(path) == metadataName:
		path = filepath.Dir(path)
	case !info.IsDir():
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	present := map[string]string{} // by plain name
	var names []string
	for _, entry := range entries {
		name := plainName(entry.Name())
		if hasBagExtension(name) && !entry.IsDir() && !strings.HasPrefix(name, ".") && present[name] == "" {
			present[name], names = filepath.Join(path, entry.Name()), append(names, name)
		}
	}
	natural.Sort(names)

	listed, err := listedParts(path)
	if err != nil && len(names) > 0 {
		warn(fmt.Sprintf("ignoring the metadata: %v", err))
	}
	missing := slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return present[name] != "" })
	switch {
	case len(names) == 0 && len(missing) > 0:
		return nil, fmt.Errorf("%s: every part is missing: %s", path, nameSome(missing))
	case len(names) == 0:
		return nil, fmt.Errorf("%s: %w", path, ErrNotBag)
	case len(listed) == 0:
		missing = gaps(names)
	case len(missing) < len(listed):
		names = dropStrangers(names, listed, warn)
	}
	if len(missing) > 0 {
		warn(fmt.Sprintf("%s: parts are missing: %s; playing the rest", path, nameSome(missing)))
	}
	for i, name := range names {
		names[i] = present[name]
	}
	return names, nil
}

// listedParts returns the plain names of the parts in a folder's metadata, if it has any.
func listedParts(folder string) ([]string, error) {
	var metadata struct {
		Bag struct {
			Files []string `yaml:"relative_file_paths"`
		} `yaml:"rosbag2_bagfile_information"`
	}
	document, err := yamlfile.Read(filepath.Join(folder, metadataName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = document.Decode(&metadata)
	}
	for i, file := range metadata.Bag.Files {
		metadata.Bag.Files[i] = plainName(file)
	}
	return metadata.Bag.Files, err
}

// dropStrangers leaves out the files that belong to another recording than the listed one.
func dropStrangers(names, listed []string, warn func(string)) []string {
	stems := map[string]bool{}
	for _, name := range listed {
		stems[stem(name)] = true
	}
	return slices.DeleteFunc(names, func(name string) bool {
		stranger := !stems[stem(name)]
		if stranger {
			warn(fmt.Sprintf("ignoring %s, which %s does not list", name, metadataName))
		}
		return stranger
	})
}

// gaps names the parts that are missing between numbered ones, given in natural order.
func gaps(names []string) (missing []string) {
	for i := 1; i < len(names); i++ {
		before, after := partName.FindStringSubmatch(names[i-1]), partName.FindStringSubmatch(names[i])
		if before[1] != after[1] || before[2] == "" || after[2] == "" {
			continue
		}
		from, _ := strconv.Atoi(before[2])
		to, _ := strconv.Atoi(after[2])
		for n := from + 1; n < to && len(missing) <= maxNamed; n++ {
			missing = append(missing, fmt.Sprintf("%s_%d%s", before[1], n, before[3]))
		}
	}
	return missing
}

func nameSome(names []string) string {
	if len(names) > maxNamed {
		return strings.Join(names[:maxNamed], ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
