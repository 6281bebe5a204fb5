// Package acc is the anterior cingulate cortex, where the routes meet. It weighs their readings,
// steadies labels, chooses whom to attend to, and lets fear override the rest.
package acc

import (
	"math"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
)

const (
	fearFade     = 700 * time.Millisecond // time constant of fear once its cause has gone
	mildFear     = 0.35                   // fear that leaves the robot's emotion alone
	alarmAt      = 0.42                   // fear from which the robot's emotion is stress, until it is mild again
	fullAlarm    = 0.5                    // and from which its valence and arousal are those of stress alone
	faintest     = 1e-4                   // less fear than this is none
	slowEvidence = 300 * time.Millisecond // time constant in which a slow reading goes out of date
)

// Evidence is what the routes report at one moment.
type Evidence struct {
	Danger float32        // innate or conditioned, from 0 to 1
	Evoked emotion.Belief // the response to what the robot attends to
}

// Feeling is the robot's own state.
type Feeling struct {
	Fear             float32
	Emotion          emotion.Category
	Valence, Arousal float32
}

// ACC carries the robot's feeling from one moment to the next.
type ACC struct {
	fear    float32
	alarmed bool
	mood    Label
}

// New makes an ACC that is calm.
func New() *ACC { return &ACC{mood: NewLabel(emotion.Certain(emotion.Calm))} }

// Hurt is the innate response to an aversive stimulus.
func (a *ACC) Hurt(intensity float32) { a.fear = max(a.fear, intensity) }

// Feel takes in the evidence, dt after the last. Fear rises at once and fades slowly.
func (a *ACC) Feel(e Evidence, dt time.Duration) Feeling {
	a.mood.Update(e.Evoked, dt)
	a.fear = min(max(a.fear*remaining(dt, fearFade), e.Danger, a.mood.Distress()), 1)
	if a.fear < faintest {
		a.fear = 0
	}
	a.alarmed = a.fear >= alarmAt || a.alarmed && a.fear > mildFear

	feeling := Feeling{Fear: a.fear, Emotion: a.mood.Category}
	if a.alarmed {
		feeling.Emotion = emotion.Stress
	}
	override := ramp(a.fear, mildFear, fullAlarm)
	feeling.Valence, feeling.Arousal = a.mood.Belief.Towards(emotion.Certain(emotion.Stress), override).Affect()
	return feeling
}

// Correct joins the fast route's guess about this frame with a slow reading of the given age. A
// fresh reading overrules the guess; the longer the slow route takes, the more the guess counts.
func Correct(guess, reading emotion.Belief, age time.Duration) emotion.Belief {
	return guess.Towards(reading, remaining(age, slowEvidence))
}

// remaining is the share that exponential decay leaves after a time.
func remaining(after, timeConstant time.Duration) float32 {
	return float32(math.Exp(-after.Seconds() / timeConstant.Seconds()))
}

// ramp rises from 0 to 1 as x goes from low to high.
func ramp(x, low, high float32) float32 { return min(max((x-low)/(high-low), 0), 1) }
