package params

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the parameter file and the manual's table")

func referenceFile() string {
	text := "# Every parameter, at its default. Copy this file and keep the lines that you change.\n/**:\n  ros__parameters:"
	for _, d := range Declarations() {
		text += fmt.Sprintf("\n    # %s\n    # Takes %s.\n    %s: %s\n", d.Description, d.Takes(), d.Name, d.Default)
	}
	return text
}

func referenceTable() string {
	text := "| Name | Default | Takes | Live | Meaning |\n|---|---|---|---|---|\n"
	for _, d := range Declarations() {
		live := map[bool]string{true: "yes"}[d.Live]
		text += fmt.Sprintf("| `%s` | `%s` | %s | %s | %s |\n", d.Name, d.Default, d.Takes(), live, d.Description)
	}
	return text
}

func requireCurrent(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
	}
	have, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(have), "run: go test ./node/params -update")
}

func TestTheParameterFileHoldsExactlyTheDefaults(t *testing.T) {
	path := filepath.Join(testenv.Root(t), "launch", "limbic.yaml")
	requireCurrent(t, path, referenceFile())
	var p Params
	require.NoError(t, p.LoadFile(path, "/robot/limbic"))
	require.Equal(t, Default(), p)
}

func TestTheManualEndsWithTheTable(t *testing.T) {
	path := filepath.Join(testenv.Root(t), "docs", "topics.md")
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	prose, _, _ := strings.Cut(string(page), "| Name | Default |")
	requireCurrent(t, path, prose+referenceTable())
}
