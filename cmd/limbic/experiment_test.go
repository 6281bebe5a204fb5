package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/experiment/robot"
)

func tryExperiment(ctx context.Context, run experimentFunc, args ...string) ([]byte, error) {
	var out bytes.Buffer
	command := experimentCommand("trial", "", run)
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetOut(&out)
	command.SetArgs(append([]string{}, args...))
	err := command.ExecuteContext(ctx)
	return out.Bytes(), err
}

func TestAFailedClaimIsPrintedDrawnAndAnError(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "figures")
	out, err := tryExperiment(t.Context(), func(options experiment.Options) (experiment.Report, error) {
		assert.Equal(t, experiment.Full, options.Length)
		return experiment.Report{
			Claims:  []experiment.Claim{experiment.AtLeast("seed", "it", float64(options.Seed), 8)},
			Figures: []experiment.Figure{{Name: "trial", Panels: []experiment.Panel{experiment.Lines{}}}},
		}, nil
	}, "--json", "--full", "--seed=7", "--out", dir)

	assert.EqualError(t, err, "claims that do not hold: seed")
	var rows []map[string]any
	require.NoError(t, json.Unmarshal(out, &rows))
	assert.Equal(t, []map[string]any{{"claim": "seed", "expected": "it >= 8", "measured": 7.0, "holds": false}}, rows)
	assert.FileExists(t, filepath.Join(dir, "trial.png"))
}

func TestABadFigureFolderIsRefusedBeforeTheExperiment(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	_, err := tryExperiment(t.Context(), nil, "--out", file)
	assert.ErrorContains(t, err, "not a directory")
}

func TestASignalEndsAnExperiment(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := tryExperiment(ctx, func(experiment.Options) (experiment.Report, error) {
		interrupt()
		<-t.Context().Done()
		return experiment.Report{}, nil
	})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestTheRetinaTellsEveryRobotFaceApart(t *testing.T) {
	seen := map[string]bool{}
	for pose := range robot.Poses {
		edges, err := findEdges(robot.Draw(pose, image.Point{}))
		require.NoError(t, err)
		require.Len(t, edges, robot.Pixels)
		seen[string(edges)] = true
	}
	assert.Len(t, seen, robot.Poses)
}
