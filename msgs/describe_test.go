package msgs

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDefinitionListsEachUsedTypeOnce(t *testing.T) {
	rule := strings.Repeat("=", 80)
	assert.Equal(t, "std_msgs/Header header\nstring[] ids\n"+
		rule+"\nMSG: builtin_interfaces/Time\nint32 sec\nuint32 nanosec\n"+
		rule+"\nMSG: std_msgs/Header\nbuiltin_interfaces/Time stamp\nstring frame_id\n", Definition(&IdsList{}))
}

// The hashes are those of the Python library rosbags, for types that the golden file lacks.
func TestHashesEqualThoseOfRosbags(t *testing.T) {
	for m, want := range map[Message]string{
		&Bool{}:                  "feb91e995ff9ebd09c0cb3d2aed18b11077585839fb5db80193b62d74528f6c9",
		&Float64{}:               "705ba9c3d1a09df43737eb67095534de36fd426c0587779bda2bc51fe790182a",
		&TransitionEvent{}:       "d5f8873a2f0146498f812d7885c7327ce27e463d36811d8792f35ee38c0d6c38",
		&TransitionDescription{}: "c5f1cd4bb1ad2ba0e3329d4ac7015c52a674a72c1faf7974c37a33f4f6048b28",
		&Affect{}:                "7df85db6328326af88794db1e2ec44285830ca5d56451521f0d1440894767b2f",
	} {
		assert.Equal(t, "RIHS01_"+want, Hash(m), m.TypeName())
	}
}

func TestInterfacePackageEqualsTheGoTypes(t *testing.T) {
	types := []Message{&Affect{}, &Face{}}
	files, err := filepath.Glob("limbic_msgs/msg/*.msg")
	require.NoError(t, err)
	require.Len(t, files, len(types))
	build, err := os.ReadFile("limbic_msgs/CMakeLists.txt")
	require.NoError(t, err)

	for _, m := range types {
		file := path.Base(m.TypeName()) + ".msg"
		assert.Contains(t, string(build), file)
		text, err := os.ReadFile(filepath.Join("limbic_msgs/msg", file))
		require.NoError(t, err)
		var declared []string
		for line := range strings.Lines(string(text)) {
			code, _, _ := strings.Cut(line, "#")
			declared = append(declared, strings.Fields(code)...)
		}
		own, _, _ := strings.Cut(Definition(m), "==")
		assert.Equal(t, declared, strings.Fields(strings.ReplaceAll(own, "limbic_msgs/", "")))
	}
}
