package head

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const humanoid = `<?xml version="1.0" encoding="ISO-8859-1"?>
<robot name="r">
  <joint name="base" type="fixed"/>
  <joint name="l_elbow" type="revolute"><limit lower="0" upper="2" velocity="1"/></joint>
  <joint name="HeadYaw" type="continuous"><axis xyz="0 0 1"/></joint>
  <joint name="neck_pitch" type="revolute"><axis xyz="0 1 0"/><limit lower="-.4" upper=" 0.3 " velocity="2"/></joint>
  <joint name="l_eyebrow: #1" type="prismatic"><limit lower="-0.01" upper="0.01" velocity="0.05"/></joint>
  <joint name="r_eyebrow" type="prismatic"><mimic joint="l_eyebrow: #1"/><limit upper="0.01"/></joint>
  <joint name="jaw" type="revolute"><limit lower="-0.5" upper="0" velocity="0"/></joint>
  <joint name="head_3" type="revolute"><limit lower="1" upper="2" velocity="3"/></joint>
  <ros2_control name="c"><joint name="jaw"/></ros2_control>
</robot>`

func TestAProfileStartedFromAURDF(t *testing.T) {
	text, err := FromURDF(write(t, "robot.urdf", "\ufeff"+humanoid))
	require.NoError(t, err)
	profile := parse(t, text)
	var joints []string
	for _, joint := range profile.Joints {
		joints = append(joints, fmt.Sprint(joint))
	}
	assert.Equal(t, []string{
		"{HeadYaw head_pan  rad -1 1 0 NaN 1 1}",
		"{neck_pitch head_tilt  rad -0.4 0.3 0 NaN 2 -1}",
		"{l_eyebrow: #1 brow_lift left m -0.01 0.01 0 NaN 0.05 1}",
		"{jaw jaw  rad -0.5 0 0 NaN 1 -1}",
		"{head_3   rad 1 2 1.5 NaN 3 1}",
	}, joints)
	assert.Equal(t, Pose{0, 0, 1, 0.8, 0}, profile.FearPose)
	assert.Contains(t, text, "# l_elbow:")
}

func TestAURDFWithNoTellingNamesGivesEveryJoint(t *testing.T) {
	text, err := FromURDF(write(t, "robot.urdf", `<robot><joint name="null" type="continuous"/><joint name="7" type="continuous"/></robot>`))
	require.NoError(t, err)
	assert.Equal(t, []string{"null", "7"}, parse(t, text).Names())
}

func TestAWrongURDFIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "it has no <robot>",
		"<sdf/>":                    "not a URDF",
		humanoid[:200]:              "line 5",
		"<robot/>":                  "no joint can move",
		"<robot><xacro:a/></robot>": "expand them with xacro",
		strings.Replace(humanoid, "-.4", "${-pi/8}", 1): `joint "neck_pitch": the limit "${-pi/8}" is not a number`,
		strings.Replace(humanoid, "HeadYaw", "jaw", 1):  `joints has "jaw" twice`,
	} {
		_, err := FromURDF(write(t, "robot.urdf", text))
		assert.ErrorContains(t, err, want)
	}
}
