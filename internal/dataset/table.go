package dataset

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// row maps a CSV file's column names to one line's fields.
type row map[string]string

// readTable reads a CSV file that starts with its column names.
func readTable(path string) ([]row, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	lines, err := csv.NewReader(text).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	rows := make([]row, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = row{}
		for column, name := range lines[0] {
			rows[i][strings.TrimSpace(name)] = strings.TrimSpace(line[column])
		}
	}
	return rows, nil
}

// sum adds up the votes in the given columns.
func (r row) sum(columns ...string) (total float32, err error) {
	for _, column := range columns {
		votes, err := strconv.ParseUint(r[column], 10, 16)
		if err != nil {
			return 0, fmt.Errorf("column %s holds %q, not a number of votes", column, r[column])
		}
		total += float32(votes)
	}
	return total, nil
}
