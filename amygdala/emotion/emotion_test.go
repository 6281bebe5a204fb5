package emotion

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNamesParseAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Category{"excitement": Excitement, " Calm\n": Calm, "DEPRESSION": Depression, "stress": Stress} {
		got, err := Parse(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	_, err := Parse("happy")
	require.EqualError(t, err, `"happy" is not a category: use excitement, calm, depression, stress`)
}

func TestEachCategoryHasItsOwnQuadrant(t *testing.T) {
	for category, want := range map[Category][2]bool{Excitement: {true, true}, Calm: {true, false}, Depression: {false, false}, Stress: {false, true}} {
		valence, arousal := Certain(category).Affect()
		require.Equal(t, want, [2]bool{valence > 0, arousal > 0}, category)
	}
}
