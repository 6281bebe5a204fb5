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

func TestInterfacePackageEqualsTheGoTypes(t *testing.T) {
	types := []Message{&Affect{}, &Face{}}
	files, err := filepath.Glob("limbic_msgs/msg/*.msg")
	require.NoError(t, err)
	require.Len(t, files, len(types))
	build, err := os.ReadFile("limbic_msgs/CMakeLists.txt")
	require.NoError(t, err)

	for _, m := range types {
		file := "msg/" + path.Base(m.TypeName()) + ".msg"
		assert.Contains(t, string(build), file)
		text, err := os.ReadFile(filepath.Join("limbic_msgs", file))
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
