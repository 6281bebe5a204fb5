package head

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const smallHead = `joints:
  brow: {role: brow_lift, range: [-0.5, 0.5], rest: 0, speed: 4}
  jaw:
    unit: deg
    range: [10, 70]
    rest: 20
    speed: 90
poses:
  fear: {brow: 1}
outputs:
  - topic: face/commands
    type: Float64MultiArray
    joints: [jaw, brow]
`

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestFaultsNameTheFileLineAndCause(t *testing.T) {
	const another = "[jaw, brow]\n  - {type: JointState, joints: [jaw], topic: "
	for _, c := range []struct{ old, new, want string }{
		{"speed: 90", "sped: 90", `7: joint jaw: unknown key "sped"`},
		{"speed: 90", "speed:", "3: joint jaw has no speed"},
		{"speed: 90", "speed: 0", "7: joint jaw: speed must be positive"},
		{"speed: 90", "speed: .inf", `7: joint jaw: speed is ".inf", which is not a plain number`},
		{"speed: 90", "speed: NaN", `7: joint jaw: speed is "NaN"`},
		{"speed: 90", "speed: 1,5", `7: joint jaw: speed is "1,5"`},
		{"speed: 90", "speed: 90\n    Speed: 9", `8: joint jaw has "speed" twice`},
		{"speed: 90", "speed: 90\n    start: 0", "8: joint jaw: start 0 is outside the range 10 to 70"},
		{"speed: 90", "speed: 90\n    direction: 2", "8: joint jaw: direction must be 1 or -1"},
		{"speed: 4", "speed: 4,5", `2: joint brow: unknown key "5" (write decimals with a point`},
		{"speed: 4", "speed:4", `2: joint brow: unknown key "speed:4" (put a space after the colon)`},
		{"rest: 20", "rest: 80", "6: joint jaw: rest 80 is outside the range 10 to 70"},
		{"[10, 70]", "[70, 10]", "5: joint jaw: range must rise"},
		{"[10, 70]", "[-1e308, 1e308]", "5: joint jaw: range is too large"},
		{"[10, 70]", "10-70", "5: joint jaw: range must be a list"},
		{"[-0.5, 0.5]", "[-0,5, 0,5]", "2: joint brow: range must be two numbers"},
		{"unit: deg", "unit: rad", "5: joint jaw: range is over two turns in radians"},
		{"unit: deg", "unit: inch", `4: joint jaw: unit is "inch": use rad, deg, m, ticks`},
		{"brow_lift", "nose", `2: joint brow: role is "nose"`},
		{"  jaw:", "  brow:", `3: joints has "brow" twice`},
		{"fear:", "joy:", `9: poses: unknown key "joy": use excitement, calm, depression, stress, fear`},
		{"{brow: 1}", "{brows: 1}", `9: pose fear names "brows", which is not under joints`},
		{"{brow: 1}", "{jaw: 45}", "9: pose fear: jaw is 45, but a pose gives a share"},
		{"{brow: 1}", "{brow}", "9: pose fear: brow has no value"},
		{"face/commands", "face commands", `11: "face commands" is no ROS topic name`},
		{"face/commands", "“face”", "11: topic has curly quotes"},
		{"Float64MultiArray", "Float64", `12: type is "Float64"`},
		{"    joints: [jaw, brow]\n", "", "11: output face/commands: this type carries no names"},
		{"[jaw, brow]", "[jaw]", "2: joint brow is in no output"},
		{"[jaw, brow]", "[]", "11: output face/commands has no joints"},
		{"[jaw, brow]", another + "other}", "14: output other: joint jaw is already in output face/commands"},
		{"[jaw, brow]", another + "face/commands}", "14: two outputs have the topic face/commands"},
		{"poses:", "camera: {field_of_view: 1.2}\nposes:", "8: field_of_view must be from 10 to 170 degrees"},
		{"poses:", "blink_every: -1\nposes:", "8: blink_every must be"},
		{"{brow: 1}", "{" + strings.Repeat("a: 1, ", 257) + "}", "9: more than the limit of 256 entries"},
		{smallHead, "- a list", "1: the profile must be a set of"},
		{smallHead, "poses: {}", "1: the profile has no joints"},
	} {
		_, err := Parse("head.yaml", []byte(strings.Replace(smallHead, c.old, c.new, 1)))
		assert.ErrorContains(t, err, "head.yaml:"+c.want)
	}
	_, err := Load("inmove")
	assert.ErrorContains(t, err, `"inmove" is neither a file nor one of default, yau and inmoov`)
}

func TestProfilesWorkAsPeopleSaveAndTypeThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallHead)
	require.NoError(t, err)
	for _, text := range []string{
		utf16,
		"\ufeff" + strings.ReplaceAll(smallHead, "\n", "  \r\n"),
		"---\n" + smallHead + "camera:\n...\n",
		strings.NewReplacer("speed", "Speed", "brow_lift", "Brow Lift", "deg", "Degrees", "fear", "FEAR").Replace(smallHead),
		strings.NewReplacer("-0.5", "−.5", "90", "090", "20", `"20"`, "70", "+7e1").Replace(smallHead),
		strings.Replace(smallHead, "Float64MultiArray", "std_msgs/msg/Float64MultiArray", 1),
		strings.Replace(smallHead, "    speed: 90", "    <<: {speed: 90, rest: 50}", 1),
		strings.NewReplacer("brow: {", "&b brow: {", "[jaw, brow]", "[jaw, *b]").Replace(smallHead),
	} {
		profile := load(t, write(t, "my head.yaml", text))
		assert.Equal(t, fmt.Sprint(parse(t, smallHead)), fmt.Sprint(profile), text) // as text, since NaN equals nothing
	}
}

func TestDescribeWarnsOfSurprises(t *testing.T) {
	var text strings.Builder
	require.NoError(t, parse(t, strings.Replace(smallHead, "rest: 0,", "rest: 0.5,", 1)).Describe(&text))
	assert.Regexp(t, `jaw +- +- +10 to 70 deg +20 +90 +1\n`, text.String())
	assert.Contains(t, text.String(), "note: pose fear cannot move brow")
	assert.Contains(t, text.String(), "note: face/commands is silent until /joint_states reports jaw, brow")
}

func TestEveryJointWithARoleShowsInTheDrawing(t *testing.T) {
	for _, name := range shipped() {
		profile := load(t, name)
		require.NoError(t, xml.Unmarshal([]byte(profile.DrawPoses()), new(any)))
		for i, joint := range profile.Joints {
			positions := profile.Positions(nil)
			positions[i] = joint.Max
			assert.Equal(t, joint.Role != "", profile.Draw(positions) != profile.Draw(nil), joint.Name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(smallHead)
	f.Add(mixedHead)
	f.Add("joints: &a {<<: *a, b: *a}")
	f.Fuzz(func(t *testing.T, text string) {
		profile, err := Parse("head.yaml", []byte(text))
		if err != nil {
			require.ErrorContains(t, err, "head.yaml:")
			return
		}
		face, r := NewFace(profile, 1), newRig(t, profile)
		for range 5 {
			r.run(1, face.Express(Mood{Fear: 1, Startle: 1}, frame)...)
		}
		require.NotContains(t, profile.DrawPoses(), "NaN")
	})
}
