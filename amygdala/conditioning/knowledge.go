package conditioning

import (
	"math"
	"slices"
	"time"

	"github.com/limbic/limbic/perception/look"
)

// Capacity is how many things are known at once. The least feared makes way for a new one.
const Capacity = amUnits

const (
	vigilance = 0.7 // the response of VC under which a look is a new thing
	feared    = 0.1 // the strength from which a thing is searched for

	learningRate = 0.55 // of the prediction error, for an unfamiliar thing
	retuning     = 0.2  // of the way to the look of each reinforced view

	// An omission is one short sight of a thing with no stimulus after it.
	extinctionRate = 0.15 // for each omission
	erosionRate    = 0.04 // of the fear itself, for each omission that is feared in full
	relapse        = 0.85 // the share of a thing's extinction that a pairing undoes
	reinstatement  = 0.5  // the share of all extinction that a stimulus out of the blue undoes
	recoveryTime   = time.Hour

	// So many omissions halve the rate at which a thing is learned, down to a floor.
	halvingOmissions, mostFamiliar = 8, 24
)

// memory is what is known of one thing, besides the weights of its assembly.
type memory struct {
	assembly
	palette     look.Palette
	extinction  [routes]float32 // the share of each route's excitation that is held back
	familiarity float32         // omissions, halved at each pairing
	lastMet     time.Duration
}

// knowledge is the maps, and the extinction memory that stands beside them.
type knowledge struct {
	*network
	memories []memory
	shares   [routes][Capacity]float32 // how much each memory has to say about the look last appraised
}

// appraisal is what a look evokes.
type appraisal struct {
	excitation, inhibition [routes]float32
	known                  *memory // the thing that it is recognised as, if any
}

func (a appraisal) fear(r route) float32 { return a.excitation[r] * (1 - a.inhibition[r]) }

// appraise presents a look. Its inhibition is the extinction of the things that it is most like.
func (k *knowledge) appraise(l *look.Look) appraisal {
	a := appraisal{excitation: k.present(l)}
	var best [routes]float32
	for i := range k.memories {
		m := &k.memories[i]
		k.shares[fast][i], k.shares[slow][i] = k.lp.activity[m.lp], k.vc.activity[m.vc]
		if k.shares[slow][i] > max(best[slow], vigilance) {
			a.known = m
		}
		best[fast], best[slow] = max(best[fast], k.shares[fast][i]), max(best[slow], k.shares[slow][i])
	}
	for r := range routes {
		if best[r] == 0 {
			continue
		}
		var sum, total float32
		for i := range k.memories {
			near := k.shares[r][i] / best[r]
			k.shares[r][i] = near * near * near * near
			sum, total = sum+k.shares[r][i]*k.memories[i].extinction[r], total+k.shares[r][i]
		}
		a.inhibition[r] = sum / total
	}
	return a
}

// meet appraises a look, and first gives it a memory if it has none. Frozen maps cannot take one.
func (k *knowledge) meet(l *look.Look, now time.Duration) appraisal {
	a := k.appraise(l)
	if a.known == nil && k.lgn.plastic && k.lp.plastic && k.vc.plastic {
		k.add(l).extinction = a.inhibition
		a = k.appraise(l)
	}
	if a.known != nil {
		a.known.lastMet = now
	}
	return a
}

func (k *knowledge) add(l *look.Look) *memory {
	if len(k.memories) == Capacity {
		k.evict()
	}
	k.memories = append(k.memories, memory{assembly: k.recruit(l), palette: l.Palette})
	return &k.memories[len(k.memories)-1]
}

// evict forgets the thing that matters least, and of those that do not matter the longest unseen.
func (k *knowledge) evict() {
	least := 0
	for i := range k.memories {
		worth, lowest := k.worth(&k.memories[i]), k.worth(&k.memories[least])
		if worth < lowest || worth == lowest && k.memories[i].lastMet < k.memories[least].lastMet {
			least = i
		}
	}
	k.release(k.memories[least].assembly)
	k.memories = slices.Delete(k.memories, least, least+1)
}

// worth is a memory's fear, or a little if it only holds back the fear of a lookalike, or else 0.
func (k *knowledge) worth(m *memory) float32 {
	const negligible = 0.02
	if worth := max(k.strength(m.assembly), feared*m.extinction[slow]); worth > negligible {
		return worth
	}
	return 0
}

// lookOf reads a thing's look back from the maps.
func (k *knowledge) lookOf(m *memory) look.Look {
	l := look.Look{Palette: m.palette}
	k.lp.preferred(l.Coarse[:], m.lp)
	k.lgn.preferred(l.Detail[:], m.lgn)
	return l
}

// reinforce pairs a look with an outcome that was predicted to be so strong. credit is its part in it.
func (k *knowledge) reinforce(l *look.Look, outcome, predicted, credit float32, now time.Duration) {
	a := k.meet(l, now)
	m := a.known
	if m == nil {
		return
	}
	rate := learningRate / (1 + m.familiarity/halvingOmissions)
	own := k.strength(m.assembly)
	borrowed := max(a.excitation[slow]-own, 0) // from the things that it is like
	k.strengthen(m.assembly, min(own+credit*(borrowed+rate*max(outcome-predicted, 0)), outcome))
	k.retune(m.assembly, l, retuning*credit)
	m.familiarity *= 1 - credit/2
	for r := range routes {
		undone := relapse * credit * outcome / max(a.excitation[r], outcome)
		for i := range k.memories {
			k.memories[i].extinction[r] *= 1 - undone*k.shares[r][i]
		}
	}
}

// omit learns that a look came to nothing, so many times. It reports whether any fear was lessened.
func (k *knowledge) omit(l *look.Look, omissions float32, now time.Duration) (lessened bool) {
	const fully, noticeable = 0.3, 0.02 // an excitation that extinguishes at the full rate; a fear
	a := k.meet(l, now)
	if a.known == nil {
		return false
	}
	a.known.familiarity = min(a.known.familiarity+omissions, mostFamiliar)
	k.weaken(a.known.assembly, erosionRate*omissions*a.fear(slow))
	for r := range routes {
		gain := approach(extinctionRate*omissions) * look.Ramp(a.excitation[r], 0, fully)
		for i := range k.memories {
			held := &k.memories[i].extinction[r]
			*held += gain * k.shares[r][i] * (1 - *held)
		}
	}
	return max(a.fear(fast), a.fear(slow)) > noticeable
}

// relax takes away a share of its extinction.
func (m *memory) relax(share float32) {
	const negligible = 1e-4
	for r := range routes {
		if m.extinction[r] *= 1 - share; m.extinction[r] < negligible {
			m.extinction[r] = 0
		}
	}
}

// approach is the share of a gap that closes in so many time constants.
func approach(constants float32) float32 { return float32(-math.Expm1(-float64(constants))) }

func ratio(a, b time.Duration) float32 { return float32(a) / float32(b) }
