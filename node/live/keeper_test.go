package live

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/msgs"
)

func keeping(t *testing.T) (file string, assignments []string) {
	file = filepath.Join(t.TempDir(), "limbic.memory")
	return file, []string{"memory.persist:=true", "memory.file:=" + file}
}

// The stamps are 900 ms early, and each stimulus comes 200 ms after its cue has gone.
func (r *rig) condition(cue scene.Prop) {
	for range 4 {
		r.film(3 * time.Second)
		r.film(time.Second, cue)
		r.film(200 * time.Millisecond)
		r.stimulate()
	}
}

func (r *rig) fearOf(cue scene.Prop) float32 {
	r.film(4 * time.Second)
	r.film(time.Second, cue)
	return r.fear()
}

func TestAFearIsSavedSoonAndOutlivesTheNodeUntilItIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file, assignments := keeping(t)
		cue := scene.NewThing(scene.RandomLook(1)).At(0.5, 0.5, 0.25)
		r := start(t, assignments...)
		r.condition(cue)
		wait(2 * saveEvery)
		require.FileExists(t, file)

		_, err := New(newTestBus("/second"), configured(t, assignments...), slog.Default())
		require.ErrorIs(t, err, memory.ErrInUse)
		require.NoError(t, r.stop())

		r = start(t, assignments...)
		require.Greater(t, r.fearOf(cue), float32(0.5))
		require.NoError(t, r.Forget())
		require.NoError(t, r.stop())
		require.Less(t, start(t, assignments...).fearOf(cue), float32(0.1))
	})
}

func TestAnUnusableFileIsSetAside(t *testing.T) {
	for _, data := range [][]byte{[]byte("damaged"), memory.Contents{Fears: []byte("a later form")}.Encode()} {
		synctest.Test(t, func(t *testing.T) {
			file, assignments := keeping(t)
			require.NoError(t, os.WriteFile(file, data, 0o600))
			r := start(t, assignments...)
			diagnosis := r.diagnosis("memory")
			require.Equal(t, msgs.DiagnosticWarn, diagnosis.Level)
			require.Contains(t, diagnosis.Message, file+".aside-1")
			require.Contains(t, r.logged(), file+".aside-1")
			require.NoError(t, r.stop())

			kept, err := os.ReadFile(file + ".aside-1")
			require.NoError(t, err)
			require.Equal(t, data, kept)
		})
	}
}

func TestAFullDiskIsReportedAndTheNodeRunsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file, assignments := keeping(t)
		r := start(t, assignments...)
		require.NoError(t, os.Symlink("/dev/full", file+".partial"))
		require.ErrorContains(t, r.Save(), "no space left")
		require.Equal(t, msgs.DiagnosticError, r.diagnosis("memory").Level)

		r.film(time.Second)
		r.bus.deliver("/limbic/teach", &msgs.String{Data: "stress"})
		wait(saveEvery)
		require.Equal(t, msgs.DiagnosticOK, r.diagnosis("memory").Level)
		require.FileExists(t, file)
	})
}
