package soak

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/testenv"
)

// Under the race detector this is also the test of the whole node's goroutines, and with the tag
// matprofile it counts OpenCV's matrices. Resident memory means nothing there: 'make soak' checks it.
func TestAShortSoakLeaksNothing(t *testing.T) {
	if !testenv.Isolate(t) {
		return
	}
	gocv.SetNumThreads(0)
	require.NoError(t, Run(t.Context(), LeastFrames, Limits{MostMB: math.Inf(1), GrowthMB: math.Inf(1)}, t.Output()))
}

func TestGrowthFailsTheCheck(t *testing.T) {
	for want, at := range map[string]func(i float64) usage{
		"resident MB grew from 105 to 115": func(i float64) usage { return usage{residentMB: 100 + i} },
		"goroutines grew from 5 to 15":     func(i float64) usage { return usage{goroutines: i} },
		"open files grew from 5 to 15":     func(i float64) usage { return usage{files: i} },
		"matrices grew from 5 to 15":       func(i float64) usage { return usage{matrices: i} },
		"resident memory reached 151 MB":   func(float64) usage { return usage{residentMB: 151} },
	} {
		var history []usage
		for i := range 20 {
			history = append(history, at(float64(i)))
		}
		require.ErrorContains(t, DefaultLimits().check(history), want)
	}
}
