package rcl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/msgs"
)

// The policies of /rosout in ROS.
const (
	rosoutDepth    = 1000
	rosoutLifespan = 10 * time.Second
)

type severity struct {
	level slog.Level
	name  string
	ros   uint8
}

// severities rise.
var severities = [...]severity{
	{slog.LevelDebug, "DEBUG", msgs.LogDebug},
	{slog.LevelInfo, "INFO", msgs.LogInfo},
	{slog.LevelWarn, "WARN", msgs.LogWarn},
	{slog.LevelError, "ERROR", msgs.LogError},
	{slog.LevelError + 4, "FATAL", msgs.LogFatal},
}

func severityOf(level slog.Level) severity {
	found := severities[0]
	for _, s := range severities {
		if level >= s.level {
			found = s
		}
	}
	return found
}

func (n *Node) startLogging(args Args) error {
	name, err := n.Resolve("/rosout")
	if err != nil {
		return err
	}
	var rosout *Publisher
	if !args.noRosout {
		topic := describe(topicPrefix+name, new(msgs.Log), dds.QoS{Reliable: true, Latched: true}, rosoutDepth)
		topic.Lifespan = rosoutLifespan
		if rosout, err = n.advertise(topic); err != nil {
			return err
		}
	}
	n.Log = args.Logger(n.Names, os.Stderr, func(line *msgs.Log) error { return rosout.Publish(line) })
	return nil
}

// Logger gives a node's logger, which writes to the console and to rosout as far as the arguments allow.
func (a Args) Logger(node Names, console io.Writer, rosout func(*msgs.Log) error) *slog.Logger {
	name := strings.ReplaceAll(node.Name()[1:], "/", ".")
	h := logHandler{name: name, level: a.logLevel(name), console: console, rosout: rosout}
	if a.noConsole {
		h.console = io.Discard
	}
	if a.noRosout {
		h.rosout = func(*msgs.Log) error { return nil }
	}
	return slog.New(h)
}

// logLevel is the threshold of the closest rule: the logger's own, a parent's, or the default.
func (a Args) logLevel(logger string) slog.Level {
	closest := logLevel{level: slog.LevelInfo}
	for _, rule := range a.logLevels {
		applies := rule.logger == "" || strings.HasPrefix(logger+".", rule.logger+".")
		if applies && len(rule.logger) >= len(closest.logger) {
			closest = rule
		}
	}
	return closest.level
}

// logHandler writes records as ROS does: a line on the console and a message on /rosout.
type logHandler struct {
	name    string
	level   slog.Level
	console io.Writer
	rosout  func(*msgs.Log) error

	attributes, group string
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h logHandler) WithAttrs(attributes []slog.Attr) slog.Handler {
	for _, a := range attributes {
		h.attributes += h.format(a)
	}
	return h
}

func (h logHandler) WithGroup(name string) slog.Handler {
	h.group += name + "."
	return h
}

func (h logHandler) format(a slog.Attr) string {
	return fmt.Sprintf(" %s%s=%v", h.group, a.Key, a.Value.Resolve())
}

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	text := record.Message + h.attributes
	for a := range record.Attrs {
		text += h.format(a)
	}
	severity, stamp := severityOf(record.Level), msgs.NewTime(time.Duration(record.Time.UnixNano()))
	_, err := fmt.Fprintf(h.console, "[%s] [%d.%09d] [%s]: %s\n", severity.name, stamp.Sec, stamp.Nanosec, h.name, text)
	return errors.Join(err, h.rosout(&msgs.Log{Stamp: stamp, Level: severity.ros, Name: h.name, Msg: text}))
}
