package acc

import (
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
)

const (
	smoothing   = 100 * time.Millisecond // time constant of a label's belief
	clearLead   = 0.25                   // a rival this far ahead takes the label at once
	slightLead  = 0.08                   // one this far ahead takes it after patience
	patience    = 700 * time.Millisecond
	gettingUsed = 30 * time.Second // time constant in which an unchanging face stops being distressing
)

// Label follows a stream of beliefs without flickering between categories.
type Label struct {
	Belief   emotion.Belief
	Category emotion.Category

	outvoted time.Duration // for how long a rival has led
	standing time.Duration // for how long the category has held
}

// NewLabel starts from a first belief.
func NewLabel(b emotion.Belief) Label { return Label{Belief: b, Category: b.Best()} }

// Update takes in a belief, dt after the last.
func (l *Label) Update(b emotion.Belief, dt time.Duration) {
	l.Belief = b.Towards(l.Belief, remaining(dt, smoothing))
	best := l.Belief.Best()
	lead := l.Belief[best] - l.Belief[l.Category]
	l.standing += dt
	if l.outvoted += dt; lead < slightLead {
		l.outvoted = 0
	}
	if lead >= clearLead || l.outvoted >= patience {
		l.Category, l.outvoted, l.standing = best, 0, 0
	}
}

// Confidence is the probability of the label's category.
func (l *Label) Confidence() float32 { return l.Belief[l.Category] }

// Distress is the mild fear that a stressed or crying face causes. Doubt causes little, and so in
// time does a face that never changes, such as a portrait's.
func (l *Label) Distress() float32 {
	const most = 0.19 // a face that is misread must leave the robot at rest, which is under 0.2
	sureness := ramp(l.Belief[emotion.Stress]+l.Belief[emotion.Depression], 0.4, 1)
	return most * sureness * sureness * remaining(l.standing, gettingUsed)
}
