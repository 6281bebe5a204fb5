package rcl

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

const maxNameLength = 247 // ROS's limit for a full topic name

var (
	tokenPattern    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	fullNamePattern = regexp.MustCompile(`^(/[A-Za-z_]\w*)+$`)
)

// kind tells topics from services. Its values are the prefixes that limit a remapping rule to one of them.
type kind string

const (
	topicKind   kind = "rostopic://"
	serviceKind kind = "rosservice://"
)

// Names is where a node stands in the graph, and how its topics are renamed.
type Names struct {
	Node, Namespace string
	remaps          []remap
}

// Names applies the command line's rules to a node's default name and namespace.
func (a Args) Names(node, namespace string) (Names, error) {
	n := Names{Node: node, Namespace: namespace, remaps: a.remaps}
	if rule, found := n.firstRule(func(r remap) bool { return r.from == nodeRule }); found {
		n.Node = rule.to
	}
	if rule, found := n.firstRule(func(r remap) bool { return r.from == namespaceRule }); found {
		n.Namespace = rule.to
	}
	if n.Namespace == "" {
		n.Namespace = "/"
	}
	if !tokenPattern.MatchString(n.Node) {
		return n, fmt.Errorf("%.80q is no node name: use letters, digits and _, and no digit first", n.Node)
	}
	if n.Namespace != "/" && !fullNamePattern.MatchString(n.Namespace) {
		return n, fmt.Errorf("%.80q is no namespace: it must be absolute, such as /robot, and hold only letters, digits and _", n.Namespace)
	}
	for _, rule := range a.remaps {
		if rule.from == nodeRule || rule.from == namespaceRule {
			continue
		}
		for _, name := range []string{rule.from, rule.to} {
			if _, err := n.expand(name); err != nil {
				return n, fmt.Errorf("cannot remap %.80s to %.80s: %w", rule.from, rule.to, err)
			}
		}
	}
	return n, nil
}

// Name is the node's full name, such as /robot/limbic.
func (n Names) Name() string { return path.Join(n.Namespace, n.Node) }

// Resolve checks a topic's name, makes it absolute and applies the remapping rules.
func (n Names) Resolve(topic string) (string, error) { return n.resolve(topic, topicKind) }

func (n Names) resolve(name string, k kind) (string, error) {
	full, err := n.expand(name)
	if err != nil {
		return "", err
	}
	rule, found := n.firstRule(func(r remap) bool {
		from, _ := n.expand(r.from)
		return from == full && (r.only == "" || r.only == k) && r.from != nodeRule && r.from != namespaceRule
	})
	if found {
		return n.expand(rule.to)
	}
	return full, nil
}

func (n Names) firstRule(fits func(remap) bool) (remap, bool) {
	for _, rule := range n.remaps {
		if n.isMeant(rule.node) && fits(rule) {
			return rule, true
		}
	}
	return remap{}, false
}

// isMeant reports whether an argument's "node:" prefix, which may be absent, is for this node.
func (n Names) isMeant(prefix string) bool { return prefix == "" || prefix == n.Node }

func (n Names) expand(name string) (string, error) {
	full := strings.NewReplacer("{node}", n.Node, "{ns}", n.Namespace, "{namespace}", n.Namespace).Replace(name)
	switch {
	case full == "~" || strings.HasPrefix(full, "~/"):
		full = n.Name() + full[1:]
	case !strings.HasPrefix(full, "/"):
		full = strings.TrimSuffix(n.Namespace, "/") + "/" + full
	}
	if len(full) > maxNameLength {
		return "", fmt.Errorf("the name %.40q... is longer than %d characters", full, maxNameLength)
	}
	if !fullNamePattern.MatchString(full) {
		return "", fmt.Errorf("%q is no ROS name: its parts hold letters, digits and _, and start with no digit", name)
	}
	return full, nil
}

// topicPrefix starts the DDS name of every ROS topic.
const topicPrefix = "rt"

// ddsType turns pkg/msg/T into pkg::msg::dds_::T_.
func ddsType(rosType string) string {
	folder, name := path.Split(rosType)
	return strings.ReplaceAll(folder, "/", "::") + "dds_::" + name + "_"
}

// rosType undoes ddsType.
func rosType(ddsType string) string {
	return strings.TrimSuffix(strings.NewReplacer("::dds_::", "/", "::", "/").Replace(ddsType), "_")
}
