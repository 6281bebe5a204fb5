package head

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxURDFBytes = 32 << 20
	unknownSpeed = 1.0 // units a second, for a joint whose URDF gives no limit
)

type urdfJoint struct {
	Name  string    `xml:"name,attr"`
	Type  string    `xml:"type,attr"`
	Mimic *struct{} `xml:"mimic"`
	Axis  struct {
		XYZ string `xml:"xyz,attr"`
	} `xml:"axis"`
	Limit struct {
		Lower    string `xml:"lower,attr"`
		Upper    string `xml:"upper,attr"`
		Velocity string `xml:"velocity,attr"`
	} `xml:"limit"`
}

// guess is a role, how names give it away, and its usual share of each pose in the order of poseNames.
type guess struct {
	role  Role
	names []*regexp.Regexp // all must match
	poses [5]float64
}

func guesses() []guess {
	all := func(patterns ...string) (names []*regexp.Regexp) {
		for _, pattern := range patterns {
			names = append(names, regexp.MustCompile(pattern))
		}
		return names
	}
	const pan, tilt, neck = `pan|yaw|horizontal|\bh\b`, `tilt|pitch|vertical|nod|\bv\b`, `head|neck`
	return []guess{
		{BrowTilt, all(`brow`, `inner|tilt`), [5]float64{0.2, 0, 0.8, -0.9, 1}},
		{BrowLift, all(`brow`), [5]float64{0.6, 0, -0.3, -0.6, 1}},
		{Eyelid, all(`(\b|eye)lids?\b`), [5]float64{-0.5, 0, 0.4, 0.2, -1}},
		{MouthCorner, all(`mouth|lip`, `corner`), [5]float64{1, 0, -1, -0.4, -0.6}},
		{UpperLip, all(`(\b|upper)lip`, `up|top`), [5]float64{0.3, 0, -0.7, -0.6, -1}},
		{LowerLip, all(`(\b|lower)lip`, `low|down|bottom`), [5]float64{1, 0, -1, -0.5, 0.3}},
		{Jaw, all(`jaw`), [5]float64{0.4, 0, 0, 0, 0.8}},
		{role: EyePan, names: all(`eye`, pan)},
		{role: EyeTilt, names: all(`eye`, tilt)},
		{role: HeadPan, names: all(neck, pan)},
		{role: HeadTilt, names: all(neck, tilt)},
		{names: all(neck + `|eye|face|mouth|cheek|nose|tongue|\b(ear|lip)s?\b`)},
	}
}

// FromURDF writes a first profile for the robot described in a URDF file. It takes the joints whose
// names suggest a part of a head, so that a humanoid's arms are left alone, or every joint that
// moves if no name does. The text is one that Parse accepts.
func FromURDF(path string) (string, error) {
	joints, err := readURDF(path)
	if err != nil {
		return "", err
	}
	var s starter
	table := guesses()
	for _, joint := range joints {
		if err := s.add(joint, table); err != nil {
			return "", fmt.Errorf("%s: joint %.60q: %w", path, joint.Name, err)
		}
	}
	if len(s.known)+len(s.others) == 0 {
		return "", fmt.Errorf("%s: no joint can move: expected revolute, continuous or prismatic ones", path)
	}
	text := s.String()
	if _, err := Parse("the profile made from "+path, []byte(text)); err != nil {
		return "", err
	}
	return text, nil
}

func readURDF(path string) ([]urdfJoint, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: maxURDFBytes}
	decoder := xml.NewDecoder(transform.NewReader(limited, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // decoded above
	var robot struct {
		XMLName xml.Name    `xml:"robot"`
		Joints  []urdfJoint `xml:"joint"`
		Others  []struct {
			XMLName xml.Name
		} `xml:",any"`
	}
	switch err := decoder.Decode(&robot); {
	case limited.N == 0:
		return nil, fmt.Errorf("%s: larger than the limit of 32 MiB", path)
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s: not a URDF: it has no <robot>", path)
	case err != nil:
		return nil, fmt.Errorf("%s: not a URDF: %w", path, err)
	}
	for _, other := range robot.Others {
		if strings.Contains(other.XMLName.Space, "xacro") {
			return nil, fmt.Errorf("%s: it holds xacro macros: expand them with xacro first", path)
		}
	}
	return robot.Joints, nil
}

// starter collects the lines of a first profile.
type starter struct {
	known, others []string
	poses         [5][]string
}

func (s *starter) add(joint urdfJoint, table []guess) error {
	if joint.Mimic != nil || !slices.Contains([]string{"revolute", "continuous", "prismatic"}, joint.Type) {
		return nil
	}
	var limits [3]float64
	for i, text := range []string{joint.Limit.Lower, joint.Limit.Upper, joint.Limit.Velocity} {
		var err error
		if limits[i], err = strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64); err != nil {
			return fmt.Errorf("the limit %.60q is not a number; if this is xacro, expand it first", text)
		}
	}
	low, high, speed, unit := min(limits[0], limits[1]), max(limits[0], limits[1]), cmp.Or(limits[2], unknownSpeed), Radians
	switch {
	case joint.Type == "continuous" || joint.Type == "revolute" && high-low > 2*math.Pi && low < 0 && high > 0:
		low, high = max(cmp.Or(low, -1), -1), min(cmp.Or(high, 1), 1) // a radian each way is enough for a face
	case low == high:
		return nil
	case joint.Type == "prismatic":
		unit = Metres
	}
	name := yamlName(joint.Name)
	words := splitWords(joint.Name)
	index := slices.IndexFunc(table, func(g guess) bool {
		return !slices.ContainsFunc(g.names, func(pattern *regexp.Regexp) bool { return !pattern.MatchString(words) })
	})
	var role Role
	if index >= 0 {
		role = table[index].role
	}
	rest := clamp(0, low, high)
	if (rest == low || rest == high) && role != Jaw && role != Eyelid { // the others need room both ways
		rest = (low + high) / 2
	}
	line := fmt.Sprintf("%s: {%sunit: %s, range: [%g, %g], rest: %g, speed: %g, direction: %d}\n",
		name, roleAndSide(role, words), unit, low, high, rest, speed, direction(role, joint.Axis.XYZ, rest == high))
	if index < 0 {
		s.others = append(s.others, line)
		return nil
	}
	s.known = append(s.known, line)
	for i, amount := range table[index].poses {
		if amount != 0 {
			s.poses[i] = append(s.poses[i], fmt.Sprintf("%s: %g", name, amount))
		}
	}
	return nil
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_][\w./-]*$`)
	wordBreak = regexp.MustCompile(`([a-z])([A-Z])|[^A-Za-z]+`)
)

func yamlName(name string) string {
	if plainName.MatchString(name) && !strings.EqualFold(name, "null") {
		return name
	}
	quoted, _ := json.Marshal(name) // a string always marshals
	return string(quoted)
}

// splitWords makes "left brow" of LeftBrow and of left_brow.
func splitWords(name string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(name, "$1 $2"))
}

func roleAndSide(role Role, words string) string {
	if role == "" {
		return ""
	}
	for _, side := range []Side{Left, Right} {
		if strings.Contains(words, string(side)) || slices.Contains(strings.Fields(words), string(side[:1])) {
			return fmt.Sprintf("role: %s, side: %s, ", role, side)
		}
	}
	return fmt.Sprintf("role: %s, ", role)
}

// direction reads a gaze joint's sense from its axis, in a frame with x forward and z up: a turn
// about +z looks left, and one about +y looks down. A joint that rests at its top can only fall.
func direction(role Role, axis string, restsAtTop bool) int {
	var x, y, z float64
	_, _ = fmt.Sscan(axis, &x, &y, &z) // an axis that is left out decides nothing
	if restsAtTop || (role == EyePan || role == HeadPan) && z < 0 || (role == EyeTilt || role == HeadTilt) && y > 0 {
		return -1
	}
	return 1
}

func (s *starter) String() string {
	var text strings.Builder
	text.WriteString("# Started from a URDF. Roles, sides, directions and rests are guesses: check each one, and the\n" +
		"# outputs, before you connect motors. docs/head.md explains every key.\n\n" +
		"camera:\n  mount: fixed  # or head, or eyes\n  field_of_view: 60\n\njoints:\n")
	for i, line := range slices.Concat(s.known, s.others) {
		if len(s.known) > 0 && i >= len(s.known) {
			line = "# " + line
		}
		text.WriteString("  " + line)
	}
	text.WriteString("\nposes:\n")
	for i, name := range poseNames() {
		fmt.Fprintf(&text, "  %s: {%s}\n", name, strings.Join(s.poses[i], ", "))
	}
	text.WriteString("\noutputs:\n  - topic: face_controller/joint_trajectory\n    type: JointTrajectory\n")
	return text.String()
}
