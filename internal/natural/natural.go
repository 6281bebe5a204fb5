// Package natural orders file names as people count: 2 before 10.
package natural

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var digits = regexp.MustCompile(`\d+`)

// Sort orders names by their numbers' values and their letters, whatever the case.
func Sort(names []string) {
	keys := make(map[string]string, len(names))
	for _, name := range names {
		keys[name] = digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string {
			number = strings.TrimLeft(number, "0")
			return fmt.Sprintf("%03d%s", len(number), number) // a longer number is a greater one
		})
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(strings.Compare(keys[a], keys[b]), strings.Compare(a, b)) })
}
