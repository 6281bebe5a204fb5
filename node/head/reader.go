package head

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// reader takes typed values from YAML nodes and keeps the first fault, with its file and line.
// A nil node, which stands for a key that was left out, reads as empty.
type reader struct {
	file string
	err  error
}

func (r *reader) check(ok bool, at *yaml.Node, format string, args ...any) bool {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, at.Line, fmt.Sprintf(format, args...))
	}
	return ok
}

// resolve follows an alias, and makes a key with no value the same as no key.
func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node == nil || node.Tag == "!!null" {
		return nil
	}
	return node
}

// oversized finds a mapping too long for any head. Checking one for repeated keys takes quadratic time.
func oversized(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.MappingNode && len(node.Content) > 2*maxJoints {
		return node
	}
	for _, child := range node.Content {
		if found := oversized(child); found != nil {
			return found
		}
	}
	return nil
}

type entry struct {
	name       string
	key, value *yaml.Node
}

// entries lists a mapping in the file's order, followed by what its "<<" key merges in.
func (r *reader) entries(node *yaml.Node, what string) (entries []entry) {
	if node == nil || r.err != nil || !r.check(node.Kind == yaml.MappingNode, node, `%s must be a set of "name: value" entries`, what) {
		return nil
	}
	var merged map[string]yaml.Node
	err := node.Decode(&merged)
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		same := func(e entry) bool { return e.name == strings.TrimSpace(key.Value) }
		if !r.check(!slices.ContainsFunc(entries, same), key, "%s has %.60q twice", what, key.Value) {
			return nil
		}
		if key.Tag != "!!merge" {
			entries = append(entries, entry{r.text(key, "a name"), key, resolve(pair[1])})
			delete(merged, key.Value)
		}
	}
	r.check(err == nil, node, "%s: %v", what, err)
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		value := merged[name]
		entries = append(entries, entry{name, &value, resolve(&value)})
	}
	return entries
}

// fields reads a mapping whose keys are among those known.
func (r *reader) fields(node *yaml.Node, what string, known ...string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for _, e := range r.entries(node, what) {
		index := slices.IndexFunc(known, func(name string) bool { return fold(name) == fold(e.name) })
		if r.check(index >= 0, e.key, "%s: unknown key %.60q%s: use %s", what, e.name, typingHint(e.name), strings.Join(known, ", ")) {
			_, twice := fields[known[index]]
			r.check(!twice, e.key, "%s has %q twice", what, known[index])
			fields[known[index]] = e.value
		}
	}
	return fields
}

// typingHint recognises the keys that YAML makes of two slips inside braces.
func typingHint(key string) string {
	if _, err := strconv.Atoi(key); err == nil {
		return " (write decimals with a point, not a comma)"
	}
	if strings.Contains(key, ":") {
		return " (put a space after the colon)"
	}
	return ""
}

// fold makes keywords equal that differ only in case or in what parts their words.
func fold(word string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(word, func(c rune) bool { return c == '_' || c == '-' || c == ' ' }), ""))
}

func (r *reader) list(node *yaml.Node, what string) (items []*yaml.Node) {
	if node == nil || !r.check(node.Kind == yaml.SequenceNode, node, "%s must be a list, such as [a, b]", what) {
		return nil
	}
	for _, item := range node.Content {
		if r.check(resolve(item) != nil, item, "%s has an empty item", what) {
			items = append(items, resolve(item))
		}
	}
	return items
}

func (r *reader) text(node *yaml.Node, what string) string {
	if node == nil || !r.check(node.Kind == yaml.ScalarNode, node, "%s must be a single value", what) {
		return ""
	}
	text := strings.TrimSpace(node.Value)
	r.check(!strings.ContainsAny(text, "“”‘’"), node, "%s has curly quotes: use plain ones, or none", what)
	return text
}

// number reads a decimal, so 090 is ninety. The minus sign that documents use is accepted.
func (r *reader) number(node *yaml.Node, what string, absent float64) float64 {
	if node == nil {
		return absent
	}
	text := r.text(node, what)
	value, err := strconv.ParseFloat(strings.NewReplacer("−", "-", "–", "-").Replace(text), 64)
	if !r.check(err == nil && finite(value), node, "%s is %.60q, which is not a plain number such as -0.5", what, text) {
		return absent
	}
	return value
}

func (r *reader) flag(node *yaml.Node, what string) bool {
	switch choose(r, node, what, "false", "true", "false", "yes", "no", "on", "off") {
	case "true", "yes", "on":
		return true
	default:
		return false
	}
}

// choose reads one of a set of keywords.
func choose[T ~string](r *reader, node *yaml.Node, what string, absent T, choices ...T) T {
	if node == nil {
		return absent
	}
	text, names := r.text(node, what), make([]string, len(choices))
	for i, choice := range choices {
		if names[i] = string(choice); fold(names[i]) == fold(text) {
			return choice
		}
	}
	r.check(false, node, "%s is %.60q: use %s", what, text, strings.Join(names, ", "))
	return absent
}
