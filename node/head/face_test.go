package head

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/region"
)

func shipped() []string { return []string{"default", "yau", "inmoov"} }

func unblinking(t *testing.T, name string) *Profile {
	profile := load(t, name)
	profile.BlinkEvery = 0
	return profile
}

func express(face *Face, mood Mood, frames int) (positions []float64) {
	for range frames {
		positions = face.Express(mood, frame)
	}
	return positions
}

func boxAt(x, y float32) region.Box {
	return region.Box{X0: x - 0.1, Y0: y - 0.1, X1: x + 0.1, Y1: y + 0.1}
}

func TestEachCategoryShowsItsPoseAndFearOverridesIt(t *testing.T) {
	for _, name := range shipped() {
		profile := unblinking(t, name)
		face := NewFace(profile, 1)
		for category := range emotion.Category(emotion.Count) {
			mood := Mood{Valence: category.Valence(), Arousal: category.Arousal()}
			assert.InDeltaSlice(t, profile.Positions(profile.Poses[category]), express(face, mood, 90), slack, "%s %s", name, category)
			mood.Fear = 1
			assert.InDeltaSlice(t, profile.Positions(profile.FearPose), express(face, mood, 90), slack, "%s afraid", name)
		}
	}
}

func TestPosesBlendWithoutJumps(t *testing.T) {
	previous := poseWeights(Mood{Valence: 0.6})
	for degrees := range 361 {
		sin, cos := math.Sincos(float64(degrees) * radiansPerDegree)
		weights := poseWeights(Mood{Valence: float32(0.6 * cos), Arousal: float32(0.6 * sin)})
		assert.InDeltaSlice(t, previous[:], weights[:], 0.05, "at %d degrees", degrees)
		assert.InDelta(t, 0.8, weights[0]+weights[1]+weights[2]+weights[3], 0.25)
		previous = weights
	}
}

func TestDirectionAndUnitShapeAPose(t *testing.T) {
	profile := parse(t, `
joints: {brow: {unit: deg, range: [60, 150], rest: 90, speed: 100, direction: -1}}
poses: {fear: {brow: 0.5}, stress: {brow: -0.5}}
outputs: [{topic: face, type: JointTrajectory}]`)
	assert.Equal(t, []float64{75}, profile.Positions(profile.FearPose))
	assert.Equal(t, []float64{120}, profile.Positions(profile.Poses[emotion.Stress]))
}

func TestAnyMoodKeepsTheFaceWithinItsLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	figure := func() float32 { return float32(hostile(random, Joint{Min: -1, Max: 1})) }
	box := func() region.Box { return region.Box{X0: figure(), Y0: figure(), X1: figure(), Y1: figure()} }
	for _, name := range shipped() {
		profile := load(t, name)
		face, previous := NewFace(profile, 1), profile.Positions(nil)
		for range 3000 {
			dt := []time.Duration{-frame, 0, 1, frame, frame, 6 * frame, math.MaxInt64}[random.IntN(7)]
			positions := face.Express(Mood{figure(), figure(), figure(), figure(), box(), box()}, dt)
			for i, joint := range profile.Joints {
				require.True(t, positions[i] >= joint.Min && positions[i] <= joint.Max, "%s at %g", joint.Name, positions[i])
				require.LessOrEqual(t, math.Abs(positions[i]-previous[i]), joint.Speed*max(dt.Seconds(), 0)+slack)
			}
			copy(previous, positions)
		}
		for range 150 {
			previous = face.Relax(frame)
		}
		assert.Equal(t, profile.Positions(nil), previous)
	}
}

func TestAStartleShutsTheLidsAndTurnsAway(t *testing.T) {
	profile := unblinking(t, "default")
	lids, pan := profile.find(Eyelid, ""), profile.find(HeadPan, "")
	for x, away := range map[float32]float64{0.2: -1, 0.5: -1, 0.8: 1} {
		face := NewFace(profile, 1)
		assert.Equal(t, profile.Positions(nil), express(face, Mood{Startle: 0.4, Threat: boxAt(x, 0.5)}, 5))
		face.Express(Mood{Startle: 0.8, Threat: boxAt(x, 0.5)}, frame)
		positions := express(face, Mood{Startle: 0.8, Threat: boxAt(1-x, 0.5), Attended: boxAt(x, 0.5)}, 5)
		assert.Greater(t, positions[lids], 0.95*profile.Joints[lids].Max)
		assert.Greater(t, away*positions[pan], 0.35, "a threat at %g", x)
		assert.InDeltaSlice(t, profile.Positions(nil), express(face, Mood{}, 300), slack)
	}
}

func TestAnIdleFaceSendsOnlyItsBlinks(t *testing.T) {
	profile := load(t, "default")
	face, r, lids := NewFace(profile, 1), newRig(t, profile), profile.find(Eyelid, "")
	blinks, messages, shut := 0, 0, false
	for range 60 * 30 {
		for _, m := range r.run(1, face.Express(Mood{}, frame)...)[0] {
			messages++
			if nowShut := m.positions[lids] > 0.9*profile.Joints[lids].Max; nowShut != shut {
				if shut = nowShut; shut {
					blinks++
				}
			}
			m.positions[lids] = 0
			require.Equal(t, profile.Positions(nil), m.positions)
		}
	}
	assert.InDelta(t, 12, blinks, 2)
	assert.Less(t, messages, 15*blinks)
}

// The picture comes late, and the camera may be mounted otherwise than the profile says.
func TestGazeSettlesWhereverTheCameraIs(t *testing.T) {
	const bearing, late = 0.12, 6
	mounts := []Mount{Fixed, OnHead, InEyes}
	for pair := range len(mounts) * len(mounts) {
		declared, actual := mounts[pair/len(mounts)], mounts[pair%len(mounts)]
		t.Run(fmt.Sprintf("declared %s, really %s", declared, actual), func(t *testing.T) {
			profile := unblinking(t, "default")
			profile.Camera.Mount = declared
			face, neck, eyes := NewFace(profile, 1), profile.find(HeadPan, ""), profile.find(EyePan, "")
			camera, gaze := make([]float64, late), []float64{}
			for step := range 900 {
				x := 0.5 - 0.5*math.Tan(bearing-camera[step])/math.Tan(profile.Camera.FieldOfView/2)
				p := face.Express(Mood{Attended: boxAt(float32(x), 0.5)}, frame)
				camera = append(camera, map[Mount]float64{OnHead: p[neck], InEyes: p[neck] + p[eyes]}[actual])
				gaze = append(gaze, p[neck]+p[eyes])
			}
			final := last(gaze)
			assert.InDelta(t, final, gaze[len(gaze)-90], 0.001, "it has settled")
			assert.Less(t, slices.Max(gaze), 1.2*final, "with little overshoot")
			assert.True(t, final > 0.4*bearing && final < 7*bearing, "on the right side and short of its limits: %g", final)
			if declared == actual {
				assert.InDelta(t, bearing, final, 0.15*bearing)
			}
		})
	}
}

func TestGazeHonoursDirection(t *testing.T) {
	profile := unblinking(t, "inmoov")
	positions := express(NewFace(profile, 1), Mood{Attended: boxAt(0.6, 0.4)}, 30)
	assert.Negative(t, positions[profile.find(HeadPan, "")], "to the right")
	assert.Negative(t, positions[profile.find(HeadTilt, "")], "up, on a reversed joint")
}

func TestExpressDoesNotAllocate(t *testing.T) {
	face := NewFace(load(t, "default"), 1)
	assert.Zero(t, testing.AllocsPerRun(50, func() { face.Express(Mood{Fear: 0.4, Attended: boxAt(0.3, 0.3)}, frame) }))
}
