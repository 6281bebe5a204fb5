package head

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/yamlfile"
	"github.com/limbic/limbic/launch/heads"
)

const (
	maxJoints = 256
	// These two keep every sum exact enough, and every duration within its message's range.
	maxPosition  = 1e9
	slowestSweep = 600.0 // seconds to cross a joint's range

	defaultFieldOfView = 60.0 // degrees
	defaultBlinkEvery  = 5.0  // seconds
	fearPose           = "fear"
)

var topicName = regexp.MustCompile(`^(~?/)?[A-Za-z_]\w*(/[A-Za-z_]\w*)*$`)

// Load reads a shipped profile by its name (default, yau or inmoov), or any other from its path.
// A fault is reported with its file, line and cause.
func Load(nameOrPath string) (*Profile, error) {
	if data, err := heads.Files.ReadFile(nameOrPath + ".yaml"); err == nil {
		return Parse(nameOrPath, data)
	}
	root, err := yamlfile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("head profile %q is neither a file nor one of default, yau and inmoov", nameOrPath)
	}
	if err != nil {
		return nil, err
	}
	return decode(nameOrPath, root)
}

// Parse reads a profile from memory. Its faults are reported under the given name.
func Parse(name string, data []byte) (*Profile, error) {
	root, err := yamlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return decode(name, root)
}

// loader fills a profile section by section.
type loader struct {
	reader
	Profile
	declared []*yaml.Node // where each joint is
	owners   map[int]string
}

func decode(file string, root *yaml.Node) (*Profile, error) {
	l := loader{reader: reader{file: file}, owners: map[int]string{}}
	long := oversized(root)
	l.check(long == nil, long, "more than the limit of %d entries", maxJoints)
	top := l.fields(root, "the profile", "joints", "poses", "outputs", "camera", "blink_every", "joint_states_unit")
	for _, e := range l.entries(top["joints"], "joints") {
		l.joint(e)
	}
	l.check(len(l.Joints) > 0, root, "the profile has no joints")
	l.poses(top["poses"])
	for _, node := range l.list(top["outputs"], "outputs") {
		l.output(node)
	}
	l.check(len(l.Outputs) > 0, root, "the profile has no outputs")
	for i, joint := range l.Joints {
		l.check(l.owners[i] != "", l.declared[i], "joint %s is in no output, so it would never move", joint.Name)
	}
	l.camera(top["camera"])
	blink := l.number(top["blink_every"], "blink_every", defaultBlinkEvery)
	l.check(blink == 0 || blink >= 1 && blink <= 3600, top["blink_every"], "blink_every must be 0, or 1 to 3600 seconds")
	l.BlinkEvery = time.Duration(blink * float64(time.Second))
	l.RawStates = choose(&l.reader, top["joint_states_unit"], "joint_states_unit", "si", "si", "joint") == "joint"
	if l.err != nil {
		return nil, l.err
	}
	return &l.Profile, nil
}

func (l *loader) joint(e entry) {
	what := fmt.Sprintf("joint %.60s", e.name)
	l.check(e.name != "" && !strings.ContainsFunc(e.name, unicode.IsControl), e.key, "%q cannot name a joint", e.name)
	f := l.fields(e.value, what, "role", "side", "unit", "range", "rest", "speed", "direction", "start")
	for _, key := range []string{"range", "rest", "speed"} {
		if !l.check(f[key] != nil, e.key, "%s has no %s", what, key) {
			return
		}
	}
	ends := l.list(f["range"], what+": range")
	if !l.check(len(ends) == 2, f["range"], "%s: range must be two numbers with decimal points, such as [-0.5, 0.5]", what) {
		return
	}
	j := Joint{
		Name: e.name,
		Role: choose(&l.reader, f["role"], what+": role", "",
			BrowLift, BrowTilt, Eyelid, UpperLip, LowerLip, MouthCorner, Jaw, EyePan, EyeTilt, HeadPan, HeadTilt),
		Side:      choose(&l.reader, f["side"], what+": side", "", Left, Right),
		Unit:      l.unit(f["unit"], what+": unit"),
		Min:       l.number(ends[0], what+": range", 0),
		Max:       l.number(ends[1], what+": range", 0),
		Rest:      l.number(f["rest"], what+": rest", 0),
		Start:     l.number(f["start"], what+": start", math.NaN()),
		Speed:     l.number(f["speed"], what+": speed", 0),
		Direction: l.number(f["direction"], what+": direction", 1),
	}
	l.check(j.Min < j.Max, f["range"], `%s: range must rise, not go from %g to %g; "direction: -1" reverses a joint`, what, j.Min, j.Max)
	l.check(max(-j.Min, j.Max) <= maxPosition && j.span() >= 1/maxPosition, f["range"], "%s: range is too large or too small for a motor", what)
	l.check(j.Unit != Radians || j.span() <= 4*math.Pi, f["range"], `%s: range is over two turns in radians; add "unit: deg" or "unit: ticks"`, what)
	l.check(j.limit(j.Rest) == j.Rest, f["rest"], "%s: rest %g is outside the range %g to %g", what, j.Rest, j.Min, j.Max)
	l.check(f["start"] == nil || j.limit(j.Start) == j.Start, f["start"], "%s: start %g is outside the range %g to %g", what, j.Start, j.Min, j.Max)
	l.check(j.Speed*slowestSweep >= j.span(), f["speed"], "%s: speed must be positive, and enough to cross the range in %g seconds", what, slowestSweep)
	l.check(math.Abs(j.Direction) == 1, f["direction"], "%s: direction must be 1 or -1", what)
	l.Joints, l.declared = append(l.Joints, j), append(l.declared, e.key)
}

func (l *loader) unit(node *yaml.Node, what string) Unit {
	switch fold(l.text(node, what)) {
	case "radian", "radians":
		return Radians
	case "degree", "degrees", "°":
		return Degrees
	case "metre", "metres", "meter", "meters":
		return Metres
	default:
		return choose(&l.reader, node, what, Radians, Radians, Degrees, Metres, Ticks)
	}
}

// index finds a joint by its name, or gives -1.
func (l *loader) index(name string, at *yaml.Node, what string) int {
	index := slices.IndexFunc(l.Joints, func(j Joint) bool { return j.Name == name })
	l.check(index >= 0, at, "%s names %.60q, which is not under joints%s", what, name, typingHint(name))
	return index
}

// poseNames lists the categories and then fear.
func poseNames() (names []string) {
	for category := range emotion.Category(emotion.Count) {
		names = append(names, category.String())
	}
	return append(names, fearPose)
}

func (l *loader) poses(node *yaml.Node) {
	fields := l.fields(node, "poses", poseNames()...)
	for category := range emotion.Category(emotion.Count) {
		l.Poses[category] = l.pose(fields[category.String()], "pose "+category.String())
	}
	l.FearPose = l.pose(fields[fearPose], "pose "+fearPose)
}

func (l *loader) pose(node *yaml.Node, what string) Pose {
	pose := make(Pose, len(l.Joints))
	for _, e := range l.entries(node, what) {
		if index := l.index(e.name, e.key, what); index >= 0 && l.check(e.value != nil, e.key, "%s: %s has no value", what, e.name) {
			pose[index] = l.number(e.value, what+": "+e.name, 0)
			l.check(math.Abs(pose[index]) <= 1, e.value,
				"%s: %s is %g, but a pose gives a share of the travel from rest, from -1 to 1", what, e.name, pose[index])
		}
	}
	return pose
}

func (l *loader) output(node *yaml.Node) {
	f := l.fields(node, "an output", "topic", "type", "joints", "ignores_duration")
	if !l.check(f["topic"] != nil && f["type"] != nil, node, "an output needs a topic and a type") {
		return
	}
	o := Output{Topic: l.text(f["topic"], "topic"), Type: l.outputType(f["type"])}
	o.Timed = !l.flag(f["ignores_duration"], "ignores_duration") && o.Type == JointTrajectory
	l.check(topicName.MatchString(o.Topic), f["topic"], "%.60q is no ROS topic name: use letters, digits, _ and /", o.Topic)
	l.check(!slices.ContainsFunc(l.Outputs, func(other Output) bool { return other.Topic == o.Topic }),
		f["topic"], "two outputs have the topic %s", o.Topic)

	what := "output " + o.Topic
	claim := func(index int, at *yaml.Node) {
		if index >= 0 && l.check(l.owners[index] == "", at, "%s: joint %s is already in output %s", what, l.Joints[index].Name, l.owners[index]) {
			o.Joints, l.owners[index] = append(o.Joints, index), o.Topic
		}
	}
	for _, item := range l.list(f["joints"], what+": joints") {
		claim(l.index(l.text(item, "a joint's name"), item, what), item)
	}
	if _, listed := f["joints"]; !listed {
		l.check(o.Type != Float64MultiArray, node, "%s: this type carries no names, so list its joints in the controller's order", what)
		for index := range l.Joints {
			claim(index, node)
		}
	}
	if l.check(len(o.Joints) > 0, node, "%s has no joints", what) {
		l.Outputs = append(l.Outputs, o)
	}
}

// outputType reads a message type with or without its package.
func (l *loader) outputType(node *yaml.Node) OutputType {
	short := *node
	short.Value = node.Value[strings.LastIndexAny(node.Value, "/:.")+1:]
	return choose(&l.reader, &short, "type", JointTrajectory, JointTrajectory, Float64MultiArray, JointState)
}

func (l *loader) camera(node *yaml.Node) {
	f := l.fields(node, "camera", "mount", "field_of_view")
	degrees := l.number(f["field_of_view"], "field_of_view", defaultFieldOfView)
	l.check(degrees >= 10 && degrees <= 170, f["field_of_view"], "field_of_view must be from 10 to 170 degrees")
	l.Camera = Camera{choose(&l.reader, f["mount"], "mount", Fixed, Fixed, OnHead, InEyes), degrees * radiansPerDegree}
}
