package pavlov_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/node/pavlov"
)

func TestEveryPhenomenonHolds(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: runs 24 circuits")
	}
	report, err := pavlov.Run(experiment.Options{Length: experiment.Short, Seed: 77})
	require.NoError(t, err)
	assert.Len(t, report.Claims, 12)
	for _, claim := range report.Claims {
		assert.True(t, claim.Holds, "%s: %s, measured %.2f", claim.Name, claim.Expected, claim.Measured)
	}
	folder := t.TempDir()
	require.NoError(t, report.SaveFigures(folder))
	assert.FileExists(t, filepath.Join(folder, "pavlov.png"))
}
