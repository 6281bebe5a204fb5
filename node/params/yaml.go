package params

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/limbic/limbic/internal/yamlfile"
)

const (
	sectionKey = "ros__parameters"
	mergeKey   = "<<"
	maxKeys    = 100_000 // bounds what aliases can multiply a small file into
	maxDepth   = 32
)

// Assign applies "name:=value", where the value is YAML, as ROS's -p does.
func (p *Params) Assign(assignment string) error {
	name, text, found := strings.Cut(assignment, ":=")
	if !found {
		return fmt.Errorf("%q is not of the form name:=value", assignment)
	}
	value := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) == nil && len(document.Content) > 0 {
		// A path may hold ": " or " #", so only a list or a quoted or whole scalar counts as YAML.
		if parsed := document.Content[0]; parsed.Kind == yaml.SequenceNode || parsed.Style != 0 || parsed.Value == strings.TrimSpace(text) {
			value = parsed
		}
	}
	return p.decode(name, value)
}

// decode reads a value as the parameter's own type, so that 3 serves as text and one name as a list.
func (p *Params) decode(name string, value *yaml.Node) error {
	d, err := Find(name)
	if err != nil {
		return err
	}
	if d.Type.Kind() == reflect.Slice && value.Kind == yaml.ScalarNode {
		value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
	}
	if d.Type.Kind() != reflect.String && value.Kind == yaml.ScalarNode { // quotes around a number do not matter
		value = &yaml.Node{Kind: yaml.ScalarNode, Value: value.Value}
	}
	typed := reflect.New(d.Type)
	missing := value.ShortTag() == "!!null" && d.Default != "''"
	fraction := value.ShortTag() == "!!float" && d.Type.Kind() == reflect.Int64
	if missing || fraction || value.Decode(typed.Interface()) != nil {
		return d.refuse(value.Value)
	}
	return p.Set(name, typed.Elem().Interface())
}

// LoadFile applies the sections of a ROS parameter file that match the node's full name, in order.
// A wildcard section may also hold other nodes' parameters.
func (p *Params) LoadFile(path, node string) error {
	root, err := yamlfile.Read(path)
	if err != nil {
		return err
	}
	file := parameterFile{path: path}
	var others []string
	matched := false
	isSection := func(key string, _ *yaml.Node) bool { return key == sectionKey }
	err = file.walk(root, nil, isSection, func(keys []string, section *yaml.Node) error {
		pattern := "/" + strings.Trim(strings.ReplaceAll(strings.Join(keys[:len(keys)-1], "/"), "//", "/"), "/")
		if pattern == "/" {
			return file.errorAt(section, fmt.Errorf("%s must stand under a node's name, such as %s or /**", sectionKey, node))
		}
		if !matches(pattern, node) {
			others = append(others, pattern)
			return nil
		}
		matched = true
		return file.apply(p, section, pattern != node)
	})
	if err == nil && !matched {
		slog.Warn(fmt.Sprintf("%s sets nothing for the node %s: its sections are for %s", path, node, strings.Join(others, ", ")))
	}
	return err
}

// matches reports whether a node's name fits a pattern, where /* is one level and /** any number.
func matches(pattern, node string) bool {
	expression := strings.NewReplacer(`/\*\*`, `(/\w+)*`, `/\*`, `/\w+`).Replace(regexp.QuoteMeta(pattern))
	found, err := regexp.MatchString("^"+expression+"$", node)
	return err == nil && found
}

type parameterFile struct {
	path string
	keys int
}

func (f *parameterFile) errorAt(node *yaml.Node, err error) error {
	return fmt.Errorf("%s:%d: %w", f.path, node.Line, err)
}

func (f *parameterFile) apply(p *Params, section *yaml.Node, shared bool) error {
	if section.ShortTag() == "!!null" {
		return nil
	}
	lines := map[string]int{} // where each name was set, apart from by a merge
	isValue := func(_ string, value *yaml.Node) bool { return value.Kind != yaml.MappingNode }
	return f.walk(section, nil, isValue, func(keys []string, value *yaml.Node) error {
		own := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == mergeKey })
		name, merged := strings.Join(own, "."), len(own) < len(keys)
		first, repeated := lines[name]
		if merged && repeated {
			return nil
		}
		err := p.decode(name, value)
		if unknown, ok := errors.AsType[*UnknownError](err); ok && unknown.Meant == "" && (shared || value.ShortTag() == "!!null") {
			slog.Warn(f.errorAt(value, err).Error() + " is ignored")
			return nil
		}
		if repeated {
			err = fmt.Errorf("parameter %s is already set on line %d", name, first)
		}
		if !merged {
			lines[name] = value.Line
		}
		if err != nil {
			return f.errorAt(value, err)
		}
		return nil
	})
}

// walk descends through nested mappings and visits each leaf with the keys that lead to it.
func (f *parameterFile) walk(node *yaml.Node, keys []string, isLeaf func(string, *yaml.Node) bool, visit func([]string, *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return f.errorAt(node, fmt.Errorf("expected a node's name, then %q, then \"name: value\" lines, each indented further", sectionKey+":"))
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if f.keys++; f.keys > maxKeys || len(keys) > maxDepth {
			return f.errorAt(key, errors.New("too many keys, or an alias that holds itself"))
		}
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		var err error
		if path := append(keys[:len(keys):len(keys)], key.Value); isLeaf(key.Value, value) {
			err = visit(path, value)
		} else {
			err = f.walk(value, path, isLeaf, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
