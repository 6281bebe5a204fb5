//go:build gazebo

// Package sim tests the node in closed loop with Gazebo. Run it with "make test-sim".
package sim

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/gazebo/stage"
	"github.com/limbic/limbic/internal/testenv"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/head"
)

const unafraid, afraid = 0.2, 0.5

// scene is one test's view of the shared simulation.
type scene struct {
	*stage.Stage
	t *testing.T
}

func TestClosedLoop(t *testing.T) {
	if !testenv.Isolate(t) {
		return
	}
	root, gazebo, world := testenv.Root(t), os.Getenv("LIMBIC_GAZEBO"), t.TempDir()
	require.NotEmpty(t, gazebo, `run this test with "make test-sim"`)
	require.NoError(t, os.CopyFS(world, os.DirFS(filepath.Join(root, "launch", "gazebo"))))
	t.Run("hang a photograph", func(t *testing.T) {
		output, err := exec.Command(filepath.Join(gazebo, "bin", "ffmpeg"), "-y", "-i", smilingVideo(t), "-frames:v", "1",
			"-vf", `select=eq(n\,45),crop=ih:ih`, filepath.Join(world, "picture.png")).CombinedOutput()
		require.NoError(t, err, "%s", output)
	})
	running, err := stage.Start(t.Context(), stage.Options{
		Gazebo: gazebo, World: world, Log: os.Stderr,
		Limbic: filepath.Join(root, "bin", "limbic"), Bridge: filepath.Join(root, "bin", "gzbridge"),
	})
	require.NoError(t, err)
	defer running.Close()

	run := func(name string, test func(scene)) {
		t.Run(name, func(t *testing.T) {
			s := scene{running, t}
			s.settle()
			test(s)
		})
	}
	run("its own turning causes no fear", scene.turning)
	run("it flinches from the ball before contact", scene.ball)
	run("it smiles and looks at a smiling picture", scene.smile)
	run("it fears the conditioned object and not the other", scene.conditioning)
}

func smilingVideo(t *testing.T) string { return testenv.Shared(t, "data/video/single_face.mp4") }

func (s scene) must(take stage.Take, err error) stage.Take {
	s.t.Helper()
	require.NoError(s.t, err)
	return take
}

// settle waits for a calm face that looks straight ahead.
func (s scene) settle() {
	s.t.Helper()
	var take stage.Take
	for range 30 {
		take = s.must(s.Play(10 * stage.FrameTime))
		if take.Peak(stage.Fear) < unafraid/2 && math.Abs(take[0].Joints["head_pan"]) < 0.03 {
			return
		}
	}
	s.t.Fatalf("the head did not calm down: %+v", *take[0].Affect)
}

// share is how far the simulated joints have gone from rest towards a pose: 0 at rest, 1 there.
func (s scene) share(pose func(*head.Profile) head.Pose, joints ...string) func(stage.Moment) float64 {
	profile, err := head.Load("default")
	require.NoError(s.t, err)
	rest, goal := profile.Positions(nil), profile.Positions(pose(profile))
	return func(m stage.Moment) float64 {
		least := math.Inf(1)
		for _, name := range joints {
			i := slices.Index(profile.Names(), name)
			least = min(least, (m.Joints[name]-rest[i])/(goal[i]-rest[i]))
		}
		return least
	}
}

// turning holds the node's motors and turns the neck, slowly and then at full speed, further than a gaze does.
func (s scene) turning() {
	require.NoError(s.t, s.Publish("limbic/hold", &msgs.Bool{Data: true}))
	require.NoError(s.t, s.Bring(stage.Cube))
	var take stage.Take
	turn := func(pan, tilt float64, duration time.Duration) {
		require.NoError(s.t, s.Publish("face_controller/joint_trajectory", &msgs.JointTrajectory{
			JointNames: []string{"head_pan", "head_tilt"},
			Points:     []msgs.JointTrajectoryPoint{{Positions: []float64{pan, tilt}}},
		}))
		take = append(take, s.must(s.Play(duration))...)
	}
	for pan := 0.0; pan < 0.7; pan += 0.7 * stage.FrameTime.Seconds() {
		turn(pan, -pan/4, stage.FrameTime)
	}
	for _, goal := range [][2]float64{{0.9, 0}, {-0.9, 0.3}, {0.4, -0.4}, {0, 0}} {
		turn(goal[0], goal[1], 18*stage.FrameTime)
	}
	require.NoError(s.t, s.Remove(stage.Cube))
	require.NoError(s.t, s.Publish("limbic/hold", &msgs.Bool{}))

	left := take.Peak(func(m stage.Moment) float64 { return m.Joints["head_pan"] })
	right := take.Peak(func(m stage.Moment) float64 { return -m.Joints["head_pan"] })
	s.t.Logf("turned %.2f rad left and %.2f right; peak fear %.2f", left, right, take.Peak(stage.Fear))
	assert.Greater(s.t, min(left, right), 0.7)
	assert.Less(s.t, take.Peak(stage.Fear), unafraid)
}

func (s scene) ball() {
	const (
		nearlyTouching = 0.35 // metres between centres, along x; they touch at 0.31
		shut           = 1.4  // of the lids' 1.8 radians
	)
	take := s.must(s.Show(stage.Ball, 3*time.Second))
	contact := slices.IndexFunc(take, func(m stage.Moment) bool { return m.Places["ball"][0] < nearlyTouching })
	require.Positive(s.t, contact, "the ball never arrived")
	require.InDelta(s.t, 1, take[contact].Places["ball"][2], 0.2, "the ball missed")
	startle := slices.IndexFunc(take[:contact], func(m stage.Moment) bool { return stage.Fear(m) >= afraid })
	require.Positive(s.t, startle, "no startle before contact")

	before := take[contact-1]
	s.t.Logf("startled %v before contact; in the last frame before it, lids %.2f rad and head %.2f rad",
		take[contact].Time-take[startle].Time, before.Joints["eyelids"], before.Joints["head_pan"])
	assert.Less(s.t, take[startle].Places["ball"][0], 3.0, "it was the flight that startled, not the ball's appearing")
	assert.Greater(s.t, before.Joints["eyelids"], shut)
	assert.Less(s.t, before.Joints["head_pan"], -0.15, "the ball came from the left")
}

func (s scene) smile() {
	smilingVideo(s.t)
	take := s.must(s.Show(stage.Picture, 4*time.Second))
	end := take[len(take)-1]
	place := end.Places["picture"]
	bearing, gaze := math.Atan2(place[1], place[0]), end.Joints["head_pan"]+end.Joints["left_eye_pan"]
	smile := s.share(func(p *head.Profile) head.Pose { return p.Poses[emotion.Excitement] }, "upper_lip", "lower_lip")(end)
	s.t.Logf("the lips went %.0f%% of the way to a smile; the picture is at %.2f rad, the gaze at %.2f, the head at %.2f; peak fear %.2f",
		100*smile, bearing, gaze, end.Joints["head_pan"], take.Peak(stage.Fear))
	assert.Greater(s.t, smile, 0.6)
	assert.InDelta(s.t, bearing, gaze, 0.1)
	assert.Greater(s.t, end.Joints["head_pan"], bearing/3)
	assert.Less(s.t, take.Peak(stage.Fear), unafraid)
}

func (s scene) conditioning() {
	const pairings, showing = 4, time.Second
	fearful := s.share(func(p *head.Profile) head.Pose { return p.FearPose }, "left_brow", "right_brow", "upper_lip")
	present := func(prop stage.Prop, stimuli ...float32) stage.Take {
		s.settle()
		return s.must(s.Show(prop, showing, stimuli...))
	}
	naive := present(stage.Cube)
	for range pairings {
		present(stage.Cube, 1)
	}
	other, paired := present(stage.Drum), present(stage.Cube)

	s.t.Logf("fear, and share of the fear pose: cube before %.2f, %.0f%%; after %d pairings cube %.2f, %.0f%% and drum %.2f, %.0f%%",
		naive.Peak(stage.Fear), 100*naive.Peak(fearful), pairings,
		paired.Peak(stage.Fear), 100*paired.Peak(fearful), other.Peak(stage.Fear), 100*other.Peak(fearful))
	assert.Less(s.t, naive.Peak(fearful), 0.2)
	assert.Less(s.t, other.Peak(fearful), 0.2)
	assert.Greater(s.t, paired.Peak(fearful), 0.6)
}
