package conditioning

import (
	"cmp"
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

const (
	// burst is the time within which stimuli are one event, as from a bumper that stays pressed.
	burst = 500 * time.Millisecond
	// leastCredit is the part in a stimulus under which a thing learns nothing from it.
	leastCredit = 0.05
	// notorious is the fear from which furniture shares the blame for a stimulus. With less it has long
	// been in view to no effect, or only resembles a feared thing, and blaming it would feed on itself.
	notorious = 0.5

	// A feared thing reinforces one that came at least leastLead and at most mostLead before it.
	leastLead, mostLead = 300 * time.Millisecond, 5 * time.Second
	heraldGap           = 500 * time.Millisecond // the most between the two
	// It does so as a stimulus of this share of its fear, and with this credit.
	secondaryStrength, secondaryCredit = 0.7, 0.35
)

// Stimulate says that something bad has just happened, with an intensity up to 1. What was lately in
// view comes to be feared as far as the stimulus was not predicted.
func (a *Amygdala) Stimulate(intensity float32, now time.Duration) {
	intensity = look.Ramp(intensity, 0, 1)
	if intensity == 0 || a.settings.Frozen || now < a.stimulusEnd && intensity <= a.stimulus {
		return
	}
	a.stimulus, a.stimulusEnd = intensity, now+burst
	a.advance(now)

	suspects, predicted := a.suspects(now)
	if len(suspects) == 0 {
		a.reinstate(reinstatement * intensity)
	}
	for i, s := range suspects {
		s.excuse(now)
		seenTwice := slices.ContainsFunc(suspects[:i], func(other suspect) bool { return other.look.Likeness(&s.look) > vigilance })
		if !seenTwice {
			a.reinforce(&s.look, intensity, predicted, s.credit, now)
		}
	}
	a.learned()
}

// reinstate takes a share of the extinction from all but what is in view, which is only furniture.
func (a *Amygdala) reinstate(share float32) {
	var spared [Capacity]float32
	for _, c := range a.cameras {
		for i := range c.encounters {
			a.appraise(&c.encounters[i].look)
			for k := range a.memories {
				spared[k] = max(spared[k], a.shares[slow][k])
			}
		}
	}
	for k := range a.memories {
		a.memories[k].relax(share * (1 - spared[k]))
	}
}

// suspect is an encounter with its part in a stimulus.
type suspect struct {
	*encounter
	credit, fear float32
}

// suspects gives the things that a stimulus is put down to, likeliest first, and how much they predicted it.
func (a *Amygdala) suspects(now time.Duration) (suspects []suspect, predicted float32) {
	for _, c := range a.cameras {
		for i := range c.encounters {
			e := &c.encounters[i]
			if fear := a.appraise(&e.look).fear(slow); e.isNew() || fear >= notorious {
				suspects = append(suspects, suspect{encounter: e, fear: fear})
			}
		}
	}
	slices.SortStableFunc(suspects, func(s, t suspect) int { return cmp.Compare(t.suspicion(now), s.suspicion(now)) })
	for i := range suspects {
		s := &suspects[i]
		standing := s.suspicion(now) / suspects[0].suspicion(now)
		s.credit = s.trace(now) * standing * standing * standing
		predicted = max(predicted, s.fear*standing)
	}
	return slices.DeleteFunc(suspects, func(s suspect) bool { return s.credit < leastCredit }), predicted
}

// reinforceHeralds lets a feared thing that has just appeared act as a stimulus for those just before it.
func (a *Amygdala) reinforceHeralds(c *camera, threat *encounter, fear float32, now time.Duration) {
	const leastFear = 0.4
	if fear < leastFear || a.settings.Frozen {
		return
	}
	for i := range c.encounters {
		e := &c.encounters[i]
		lead := threat.appeared - e.appeared
		if e.isNew() && lead >= leastLead && lead <= mostLead && e.announced && threat.appeared-e.lastSeen <= heraldGap {
			a.reinforce(&e.look, secondaryStrength*fear, a.appraise(&e.look).fear(slow), secondaryCredit, now)
			e.excuse(now)
			a.learned()
		}
	}
}
