package msgs

import (
	"crypto/md5"
	"fmt"
	"reflect"
	"strings"
)

// ROS1Log is one line of /rosout in ROS 1.
type ROS1Log struct {
	Header   Header
	Level    uint8 `ros:"byte"`
	Name     string
	Msg      string
	File     string
	Function string
	Line     uint32
	Topics   []string
}

// TypeName implements Message.
func (*ROS1Log) TypeName() string { return "rosgraph_msgs/msg/Log" }

// ROS1 returns the same line as ROS 1 has it, where each level is one bit.
func (l *Log) ROS1() *ROS1Log {
	return &ROS1Log{
		Header: Header{Stamp: l.Stamp}, Level: 1 << (l.Level / LogDebug) >> 1,
		Name: l.Name, Msg: l.Msg, File: l.File, Function: l.Function, Line: l.Line,
	}
}

// ros1Builtins are messages in ROS 2 and primitives in ROS 1.
var ros1Builtins = map[reflect.Type]string{reflect.TypeFor[Time](): "time", reflect.TypeFor[Duration](): "duration"}

// MD5 returns the checksum by which ROS 1 peers agree on a type.
func MD5(m Message) string { return checksum(reflect.TypeOf(m).Elem()) }

func checksum(t reflect.Type) string {
	lines := ros1Lines(t, func(f field) string { return checksum(f.nested) })
	return fmt.Sprintf("%x", md5.Sum([]byte(strings.Join(lines, "\n"))))
}

// DefinitionROS1 is Definition as ROS 1 publishers announce it.
func DefinitionROS1(m Message) string {
	return definition(m, func(t reflect.Type) []string {
		if ros1Builtins[t] != "" {
			return nil
		}
		return ros1Lines(t, func(f field) string { return f.spelling })
	})
}

// ros1Lines returns t's declarations, with the types of nested messages written by spell.
func ros1Lines(t reflect.Type, spell func(field) string) []string {
	lines := ros1Preface(t)
	for _, f := range fieldsOf(t) {
		if builtin := ros1Builtins[f.nested]; builtin != "" {
			f.spelling = builtin
		} else if f.nested != nil {
			f.spelling = spell(f)
		}
		lines = append(lines, f.spelling+" "+f.name)
	}
	return lines
}

// ros1Preface returns what ROS 1 declares before a struct's fields. Constants count in its checksum.
func ros1Preface(t reflect.Type) (lines []string) {
	switch t {
	case reflect.TypeFor[Header]():
		return []string{"uint32 seq"}
	case reflect.TypeFor[DiagnosticStatus]():
		return []string{"byte OK=0", "byte WARN=1", "byte ERROR=2", "byte STALE=3"}
	case reflect.TypeFor[ROS1Log]():
		return []string{"byte DEBUG=1", "byte INFO=2", "byte WARN=4", "byte ERROR=8", "byte FATAL=16"}
	case reflect.TypeFor[Expression]():
		for name := range strings.FieldsSeq(`neutral angry sad happy surprised disgusted scared pleading vulnerable
			despaired guilty disappointed embarrassed horrified skeptical annoyed furious suspicious rejected bored
			tired asleep confused amazed excited`) {
			lines = append(lines, fmt.Sprintf("string %s=%q", strings.ToUpper(name), name))
		}
	}
	return lines
}
