package head

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/region"
)

// Mood is what the face should show.
type Mood struct {
	Valence, Arousal float32    // -1 to 1
	Fear, Startle    float32    // 0 to 1
	Attended, Threat region.Box // what to look at, and what a startle turns from
}

const (
	// A category's pose starts to show when it has this share of the mood, so that a wavering mood
	// does not twitch the face, and is complete at the second.
	faintMood, fullMood = 0.08, 0.8
	// The fear pose takes over between these levels of fear.
	faintFear, fullFear = 0.15, 0.7

	startleLevel = 0.5 // a startle from here up is a flinch

	// Times, in seconds.
	blinkTime    = 0.15 // the lids are told to close for this long in an idle blink
	cringeTime   = 0.5  // and for this long after a startle
	avertTime    = 1.0  // the head stays turned away for this long after a startle
	reflexLag    = 0.03 // time constant of the lids and eyes, and of everything in a flinch
	featureLag   = 0.12 // time constant of the other joints
	settledShare = 1e-4 // of a joint's range: this near its target it has arrived
)

// Face animates a head: poses, gaze, blinks and flinches.
type Face struct {
	profile   *Profile
	random    *rand.Rand
	positions []float64
	pan, tilt gazeAxis

	// Seconds left of each.
	untilBlink, shut, averted, lingering float64
}

// NewFace returns a face at rest. The seed times its idle blinks.
func NewFace(profile *Profile, seed uint64) *Face {
	f := &Face{
		profile:   profile,
		random:    rand.New(rand.NewPCG(seed, 0)),
		positions: profile.Positions(nil),
		pan:       newGazeAxis(profile, HeadPan, EyePan, 1),
		tilt:      newGazeAxis(profile, HeadTilt, EyeTilt, pictureAspect),
	}
	f.scheduleBlink()
	return f
}

// Express moves the face on by dt and returns its joints' positions, in the profile's order,
// within their ranges and speeds. The next call overwrites them.
func (f *Face) Express(mood Mood, dt time.Duration) []float64 {
	seconds := max(dt.Seconds(), 0)
	f.flinch(mood, seconds)
	f.blink(seconds)
	f.look(mood.Attended, seconds)

	weights, fear := poseWeights(mood), ramp(sane(mood.Fear), faintFear, fullFear)
	for i := range f.profile.Joints {
		amount := fear * f.profile.FearPose[i]
		for category, weight := range weights {
			amount += (1 - fear) * weight * f.profile.Poses[category][i]
		}
		f.move(i, f.target(&f.profile.Joints[i], amount), seconds)
	}
	return f.positions
}

// Relax is Express for a head that sees nothing: it eases to rest and does not blink.
func (f *Face) Relax(dt time.Duration) []float64 {
	f.shut, f.averted, f.lingering, f.pan.aim, f.tilt.aim = 0, 0, 0, 0, 0
	for i := range f.profile.Joints {
		f.move(i, f.profile.Joints[i].Rest, max(dt.Seconds(), 0))
	}
	return f.positions
}

// poseWeights writes a mood as a sum of the two categories that it lies between, going round the
// plane of valence and arousal. A category's own valence and arousal give exactly its pose.
func poseWeights(mood Mood) (weights [emotion.Count]float64) {
	valence, arousal := sane(mood.Valence), sane(mood.Arousal)
	for a := range emotion.Category(emotion.Count) {
		b := (a + 1) % emotion.Count
		av, aa, bv, ba := float64(a.Valence()), float64(a.Arousal()), float64(b.Valence()), float64(b.Arousal())
		determinant := av*ba - aa*bv
		ofA, ofB := (valence*ba-arousal*bv)/determinant, (av*arousal-aa*valence)/determinant
		if ofA >= 0 && ofB >= 0 {
			weights[a], weights[b] = ofA, ofB
		}
	}
	total := 0.0
	for category, weight := range weights {
		weights[category] = ramp(weight, faintMood, fullMood)
		total += weights[category]
	}
	for category := range weights {
		weights[category] /= max(total, 1)
	}
	return weights
}

// flinch chooses the way to turn once, at the start of a startle: after that the threat crosses
// the picture because the head is turning.
func (f *Face) flinch(mood Mood, seconds float64) {
	f.shut -= seconds
	f.averted -= seconds
	if sane(mood.Startle) < startleLevel {
		return
	}
	if f.averted <= 0 {
		left, up := offCentre(mood.Threat)
		f.pan.avert(left, avertPan)
		f.tilt.avert(up, avertTilt)
	}
	f.shut, f.averted = cringeTime, avertTime
}

func (f *Face) blink(seconds float64) {
	f.untilBlink -= seconds
	if f.untilBlink <= 0 && f.profile.BlinkEvery > 0 {
		f.shut = max(f.shut, blinkTime)
		f.scheduleBlink()
	}
}

func (f *Face) scheduleBlink() {
	const shortest, spread = 0.7, 0.6 // of the mean gap
	f.untilBlink = f.profile.BlinkEvery.Seconds() * (shortest + spread*f.random.Float64())
}

func (f *Face) look(attended region.Box, seconds float64) {
	f.lingering -= seconds
	switch {
	case f.averted > 0:
	case !attended.Empty():
		left, up := offCentre(attended)
		f.pan.follow(left, f.positions, seconds)
		f.tilt.follow(up, f.positions, seconds)
		f.lingering = lingerTime
	case f.lingering <= 0:
		f.pan.centre(seconds)
		f.tilt.centre(seconds)
	}
}

// target lays the reflexes over a joint's share of the pose.
func (f *Face) target(joint *Joint, amount float64) float64 {
	posed, turn := joint.position(amount), 0.0
	switch joint.Role {
	case Eyelid:
		if f.shut > 0 {
			return joint.position(1)
		}
	case HeadPan, EyePan:
		turn = f.pan.angle(joint.Role, f.positions)
	case HeadTilt, EyeTilt:
		turn = f.tilt.angle(joint.Role, f.positions)
	default:
	}
	return joint.limit(posed + turn*joint.perRadian())
}

func (f *Face) move(i int, target, seconds float64) {
	joint, lag := &f.profile.Joints[i], featureLag
	if f.averted > 0 || joint.Role == Eyelid || joint.Role == EyePan || joint.Role == EyeTilt {
		lag = reflexLag
	}
	from := f.positions[i]
	if math.Abs(target-from) > settledShare*joint.span() {
		target = ease(from, target, seconds, lag)
	}
	f.positions[i] = joint.limit(approach(from, target, joint.Speed*seconds))
}

// ease closes the gap between from and to exponentially, with the time constant lag.
func ease(from, to, seconds, lag float64) float64 { return to + (from-to)*math.Exp(-seconds/lag) }

// ramp is 0 up to low and rises to 1 at high.
func ramp(x, low, high float64) float64 { return clamp((x-low)/(high-low), 0, 1) }

// sane keeps a figure of the mood within -1 to 1, and takes NaN as 0.
func sane(x float32) float64 {
	if math.IsNaN(float64(x)) {
		return 0
	}
	return clamp(float64(x), -1, 1)
}
