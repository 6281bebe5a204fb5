package msgs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The sums are those of ROS 1's own generator, genmsg, on the packages' .msg files.
func TestMD5SumsEqualThoseOfROS1(t *testing.T) {
	for m, want := range map[Message]string{
		&Bool{}:                         "8b94c1b53db61fb6aed406028ad6332a",
		&Float32{}:                      "73fcbf46b49191e672908e50842a83d4",
		&Float64{}:                      "fdb28210bfa9d7c91146260178d9a584",
		&String{}:                       "992ce8a1687cec8c8bd883ec73ca41d1",
		&Float64MultiArray{}:            "4b7d974086d4060e7db4613a7e6c3ba4",
		&Image{}:                        "060021388200f6f0f447d0fcd9c64743",
		&CompressedImage{}:              "8f7a12909da2c9d3332d540a0977563f",
		&JointState{}:                   "3066dcd76a6cfaef579bd0f34173e9fd",
		&JointTrajectory{}:              "65b4f94a94d1ed67169da35a02f33d3f",
		&DiagnosticArray{}:              "60810da900de1dd6ddd437c3503511da",
		&Clock{}:                        "a9c97c1d230cfc112e270351a944ee47",
		&ROS1Log{}:                      "acffd30cd6b6de30f120938c17c593fb",
		&Expression{}:                   "c0f698742672d3238cdc31c07c7d835b",
		&IdsList{}:                      "84a63f55b5676f78b625e8a8bb809fe5",
		&NormalizedRegionOfInterest2D{}: "33eb96af02d4b1dd1457132b5c2149c2",
		&Affect{}:                       "d573d33de2013243acc9b2a892c2e0df",
	} {
		assert.Equal(t, want, MD5(m), m.TypeName())
	}
}

func TestROS1DefinitionsHaveTimeBuiltIn(t *testing.T) {
	assert.Equal(t, "std_msgs/Header header\nstring[] ids\n"+strings.Repeat("=", 80)+
		"\nMSG: std_msgs/Header\nuint32 seq\ntime stamp\nstring frame_id\n", DefinitionROS1(&IdsList{}))
}

func TestROS1LogLevelsAreBits(t *testing.T) {
	for level, want := range map[uint8]uint8{LogDebug: 1, LogInfo: 2, LogWarn: 4, LogError: 8, LogFatal: 16} {
		assert.Equal(t, want, (&Log{Level: level}).ROS1().Level)
	}
}
