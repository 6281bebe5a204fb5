package experiment

import (
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestVerdictsFollowTheBounds(t *testing.T) {
	report := Report{Claims: []Claim{
		AtLeast("at the floor", "x", 1, 1), AtLeast("under", "x", 0.9, 1),
		AtMost("at the ceiling", "x", 1, 1), AtMost("over", "x", 1.1, 1),
		Between("inside", "x", 1, 0, 2), Between("below", "x", -1, 0, 2), Between("above", "x", 3, 0, 2),
		AtLeast("nan1", "x", math.NaN(), 0), AtMost("nan2", "x", math.NaN(), 0),
	}}
	assert.EqualError(t, report.Err(), "claims that do not hold: under, over, below, above, nan1, nan2")
	assert.NoError(t, Report{Claims: report.Claims[:1]}.Err())
}

func TestTextAndJSON(t *testing.T) {
	report := Report{
		Claims: []Claim{AtLeast("recall", "faces", 144, 144), AtMost("gain", "ratio", math.Inf(1), 2)},
		Tables: []Table{{"Seeds", [][]string{{"map", "gain"}, {"AM", Spread([]float64{1, 2, 6})}}}},
	}
	var text, json strings.Builder
	require.NoError(t, report.WriteText(&text))
	require.NoError(t, report.WriteJSON(&json))
	assert.Equal(t, `claim   expected      measured  holds
recall  faces >= 144  144       yes
gain    ratio <= 2    +Inf      NO

Seeds
map  gain
AM   3 (1 to 6)
`, text.String())
	assert.JSONEq(t, `[{"claim": "recall", "expected": "faces >= 144", "measured": 144, "holds": true},
		{"claim": "gain", "expected": "ratio <= 2", "measured": null, "holds": false}]`, json.String())
}

func TestEachKeepsTheOrderAndReportsProgress(t *testing.T) {
	var seen [][2]int
	options := Options{Progress: func(done, total int) { seen = append(seen, [2]int{done, total}) }}
	assert.Equal(t, []int{0, 1, 4}, Each(options, 3, func(i int) int { return i * i }))
	assert.Equal(t, [][2]int{{0, 3}, {1, 3}, {2, 3}, {3, 3}}, seen)
}

func TestFigures(t *testing.T) {
	series, dir := []Series{{Name: "a", Y: []float64{1, 2}}}, filepath.Join(t.TempDir(), "new")
	require.NoError(t, Report{Figures: []Figure{{Name: "all", Columns: 3, Aspect: 0.75, Panels: []Panel{
		Lines{Series: series},
		Bars{Groups: []string{"x", "y"}, Series: series},
		Heat{Width: 2, Values: []float64{-1, 0.5, 2, math.NaN()}, Max: 1},
		Picture{Image: image.NewGray(image.Rect(0, 0, 3, 2))},
	}}}}.SaveFigures(dir))
	file, err := os.Open(filepath.Join(dir, "all.png"))
	require.NoError(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	require.NoError(t, err)
	assert.Equal(t, image.Pt(912, 456), picture.Bounds().Size(), "two rows of three")

	broken := Figure{Name: "broken", Panels: []Panel{Lines{Series: []Series{{Y: []float64{math.NaN()}}}}}}
	assert.ErrorContains(t, Report{Figures: []Figure{broken}}.SaveFigures(dir), "figure broken")
}
