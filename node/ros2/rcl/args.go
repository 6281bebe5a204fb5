package rcl

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
)

const (
	sectionStart = "--ros-args"
	sectionEnd   = "--"

	nodeRule      = "__node"
	namespaceRule = "__ns"
)

// Args is what the --ros-args sections of a command line say. The zero value says nothing.
type Args struct {
	remaps     []remap
	bare       []string
	parameters []parameterSource
	logLevels  []logLevel
	enclave    string
	noConsole  bool
	noRosout   bool
}

type remap struct {
	node     string // the only node that it is for, if any
	only     kind
	from, to string
}

// parameterSource is either a file or one assignment.
type parameterSource struct {
	file, node, assignment string
}

// SplitArgs separates a program's own arguments from those in --ros-args sections.
func SplitArgs(all []string) (own, ros []string) {
	inSection := false
	for _, arg := range all {
		switch {
		case arg == sectionStart:
			inSection = true
		case inSection && arg == sectionEnd:
			inSection = false
		case inSection:
			ros = append(ros, arg)
		default:
			own = append(own, arg)
		}
	}
	return own, ros
}

// ParseArgs reads the contents of --ros-args sections, such as "-r", "__ns:=/robot". Bare rules are
// those from outside the sections: ROS 1's way to remap, which ROS 2 accepts with a warning.
func ParseArgs(ros []string, bare ...string) (Args, error) {
	a := Args{bare: bare}
	ros = slices.Clone(ros)
	for _, rule := range bare {
		ros = append(ros, "-r", rule)
	}
	ignore := func(string) error { return nil } // for the external logger, which a Go node does not have
	withValue := map[string]func(string) error{
		"-r": a.addRemap, "--remap": a.addRemap,
		"-p": a.addParameter, "--param": a.addParameter, "--params-file": a.addFile,
		"-e": a.setEnclave, "--enclave": a.setEnclave,
		"--log-level": a.addLogLevel, "--log-config-file": ignore, "--log-file-name": ignore,
	}
	for i := 0; i < len(ros); i++ {
		switch flag := ros[i]; flag {
		case "--enable-stdout-logs", "--disable-stdout-logs":
			a.noConsole = strings.HasPrefix(flag, "--disable")
		case "--enable-rosout-logs", "--disable-rosout-logs":
			a.noRosout = strings.HasPrefix(flag, "--disable")
		case "--enable-external-lib-logs", "--disable-external-lib-logs":
		default:
			apply := withValue[flag]
			if apply == nil {
				return a, fmt.Errorf("unknown ROS argument %.80q: after %s come -r FROM:=TO, -p NAME:=VALUE, --params-file FILE or --log-level LEVEL, until %s",
					flag, sectionStart, sectionEnd)
			}
			if i++; i == len(ros) || ros[i] == "" {
				return a, fmt.Errorf("%s needs a value", flag)
			}
			if err := apply(ros[i]); err != nil {
				return a, fmt.Errorf("%s %.80s: %w", flag, ros[i], err)
			}
		}
	}
	return a, nil
}

// cutRule splits "[node:]name:=value".
func cutRule(rule string) (node, name, value string, ok bool) {
	name, value, ok = strings.Cut(rule, ":=")
	if prefix, rest, found := strings.Cut(name, ":"); found && !strings.HasPrefix(rest, "//") {
		node, name = prefix, rest
		ok = ok && tokenPattern.MatchString(node)
	}
	return node, name, value, ok && name != ""
}

func (a *Args) addRemap(rule string) error {
	node, from, to, ok := cutRule(rule)
	if !ok || to == "" {
		return errors.New("expected [node:]from:=to")
	}
	r := remap{node: node, from: from, to: to}
	for _, k := range []kind{topicKind, serviceKind} {
		if name, found := strings.CutPrefix(from, string(k)); found {
			r.only, r.from = k, name
		}
	}
	if from == "__name" {
		r.from = nodeRule
	}
	if strings.HasPrefix(r.from, "__") && !slices.Contains([]string{nodeRule, namespaceRule}, r.from) {
		return fmt.Errorf("the special names are %s and %s", nodeRule, namespaceRule)
	}
	a.remaps = append(a.remaps, r)
	return nil
}

func (a *Args) addParameter(rule string) error {
	node, name, value, ok := cutRule(rule)
	if !ok {
		return errors.New("expected [node:]name:=value")
	}
	a.parameters = append(a.parameters, parameterSource{node: node, assignment: name + ":=" + value})
	return nil
}

func (a *Args) addFile(path string) error {
	a.parameters = append(a.parameters, parameterSource{file: path})
	return nil
}

func (a *Args) setEnclave(name string) error {
	if name != "/" && !fullNamePattern.MatchString(name) {
		return errors.New("expected an absolute name, such as /robot")
	}
	a.enclave = name
	return nil
}

func (a *Args) addLogLevel(rule string) error {
	logger, name, found := strings.Cut(rule, ":=")
	if !found {
		logger, name = "", rule
	}
	for _, s := range severities {
		if strings.EqualFold(name, s.name) {
			a.logLevels = append(a.logLevels, logLevel{logger, s.level})
			return nil
		}
	}
	return errors.New("the levels are debug, info, warn, error and fatal")
}

// logLevel is the threshold of one logger and those below it, or the default if it names none.
type logLevel struct {
	logger string
	level  slog.Level
}

// Parameters takes values from the command line.
type Parameters interface {
	Assign(assignment string) error
	LoadFile(path, node string) error
}

// Apply gives a node its -p values and parameter files in order, so that the last one wins.
func (a Args) Apply(to Parameters, node Names) error {
	for _, source := range a.parameters {
		var err error
		if source.file != "" {
			err = to.LoadFile(source.file, node.Name())
		} else if node.isMeant(source.node) {
			err = to.Assign(source.assignment)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
