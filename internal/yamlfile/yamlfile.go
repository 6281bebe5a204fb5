// Package yamlfile reads the YAML files that users type.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 1 << 20

// Read parses the file at path. Errors begin with the path.
func Read(path string) (*yaml.Node, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", path)
	}
	return Parse(path, data)
}

// Parse gives the root of the one document in data, which is UTF-8 or has a byte order mark.
// Errors begin with the name.
func Parse(name string, data []byte) (*yaml.Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" ")) // no-break spaces come with text pasted from a page
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, fmt.Errorf("%s: the file is empty", name)
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil && bytes.Contains(data, []byte("\n\t")):
			return nil, fmt.Errorf("%s: %w (indent with spaces, not tabs)", name, err)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("%s:%d: a second YAML document begins; join the two", name, document.Line)
		default:
			root = document.Content[0]
		}
	}
}
