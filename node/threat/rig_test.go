package threat_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/threat"
	"github.com/limbic/limbic/perception/frame"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
)

const (
	width, height = 320, 240
	aspect        = float64(width) / height
	interval      = time.Second / 15
)

// rig films shots for a route.
type rig struct {
	*threat.Route
	t      testing.TB
	camera *scene.Camera
	retina *retina.Retina
	now    time.Duration

	number int          // of the camera
	grey   *gocv.Mat    // set for a camera without colour
	faces  []region.Box // as a tracker would report them
}

func newRig(t testing.TB, p params.Params) *rig {
	r := &rig{Route: threat.New(p), t: t, camera: scene.NewCamera(width, height, 1), retina: retina.New()}
	t.Cleanup(r.Close)
	t.Cleanup(r.camera.Close)
	t.Cleanup(r.retina.Close)
	return r
}

func (r *rig) withoutColour() *rig {
	grey := gocv.NewMat()
	r.t.Cleanup(func() { _ = grey.Close() })
	r.grey = &grey
	return r
}

func (r *rig) sight(f frame.Frame) *retina.Sight {
	if r.grey != nil {
		require.NoError(r.t, f.ToGrey(r.grey))
		f = frame.Frame{Pixels: *r.grey}
	}
	sight, err := r.retina.See(f)
	require.NoError(r.t, err)
	return sight
}

func (r *rig) step(f frame.Frame) threat.Assessment {
	r.now += interval
	return r.See(r.number, r.sight(f), r.faces, r.now)
}

// show holds a shot for some frames, and gives the last assessment and the greatest fear.
func (r *rig) show(shot scene.Shot, frames int) (last threat.Assessment, peak float32) {
	for range frames {
		last = r.step(r.camera.Frame(shot))
		peak = max(peak, last.Fear)
	}
	return last, peak
}

func (r *rig) fear(shot scene.Shot) float32 {
	last, _ := r.show(shot, 8)
	return last.Fear
}

// rest empties the room, and lets every trace fade.
func (r *rig) rest(shot scene.Shot) {
	shot.Props = nil
	r.show(shot, 2)
	for range 6 {
		r.now += 500 * time.Millisecond
		r.show(shot, 1)
	}
}

// probe is the fear of a shot that follows its empty room.
func (r *rig) probe(shot scene.Shot) float32 {
	r.rest(shot)
	return r.fear(shot)
}

// condition pairs a shot with the stimulus five times.
func (r *rig) condition(shot scene.Shot) {
	for range 5 {
		r.probe(shot)
		r.Stimulate(1, r.now)
	}
	r.rest(shot)
}

// turn pans the camera smoothly, and gives the assessment of each frame on the way.
func (r *rig) turn(shot *scene.Shot, to float64, frames int) (all []threat.Assessment) {
	from := shot.Pan
	for i := range frames {
		done := float64(i+1) / float64(frames)
		shot.Pan = from + (to-from)*done*done*(3-2*done)
		all = append(all, r.step(r.camera.Frame(*shot)))
	}
	return all
}

func TestMain(m *testing.M) {
	gocv.SetNumThreads(1)
	m.Run()
}
