package conditioning

import (
	"math"
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/maps"
	"github.com/limbic/limbic/perception/look"
)

const (
	side, amSide   = 10, 8
	units, amUnits = side * side, amSide * amSide

	// AM's inputs are VC's units, LP's, and one that is silent when anything is seen. A unit's weights
	// sum to 1, so that one holds whatever share it has not given to a feared thing.
	restInput = 2 * units
)

// route is one of the two ways to AM.
type route int

const (
	fast route = iota // LP to AM
	slow              // LGN and LP to VC to AM
	routes
)

// assembly is one unit of each map, wired together to stand for one thing.
type assembly struct{ lgn, lp, vc, am int }

// network is Pavlou and Casey's four maps.
type network struct {
	lgn, lp, vc, am *sheet
	input           [restInput + 1]float32
}

func newNetwork() *network {
	rng := rand.New(rand.NewPCG(1, 1))
	n := &network{
		lgn: newSheet(look.DetailSize, side, rng), lp: newSheet(look.CoarseSize, side, rng),
		vc: newSheet(2*units, side, rng), am: newSheet(restInput+1, amSide, rng),
	}
	n.organise(rng)
	for unit := range amUnits {
		n.am.tune(unit, n.only(restInput), 1)
	}
	return n
}

func (n *network) sheets() [4]*sheet { return [4]*sheet{n.lgn, n.lp, n.vc, n.am} }

// organise makes the sensory maps topographic as the paper does, with Gaussian stimuli.
func (n *network) organise(rng *rand.Rand) {
	const presentations, width = 600, 2.0
	schedule := maps.Schedule{RadiusMin: 1.5, RadiusMax: side, RadiusSpread: 0.3, RateMin: 0.3, RateMax: 1, RateSpread: 0.5}
	var stimulus look.Look
	for i := range presentations {
		for _, code := range [][]float32{stimulus.Coarse[:], stimulus.Detail[:]} {
			centre := rng.Float64() * float64(len(code))
			for k := range code {
				off := (float64(k) - centre) / width
				code[k] = float32(math.Exp(-off * off))
			}
		}
		epoch := float64(i) / presentations
		radius := schedule.Radius(epoch)
		n.vc.Respond(n.join(n.lgn.Respond(stimulus.Detail[:], 0, radius), n.lp.Respond(stimulus.Coarse[:], 0, radius))[:restInput], 0, radius)
		for _, s := range [...]*sheet{n.lgn, n.lp, n.vc} {
			s.Learn(schedule.Rate(epoch))
		}
	}
	for unit := range units {
		n.lgn.measure(unit)
		n.lp.measure(unit)
	}
}

// join lays the activity of two maps side by side as an input. A nil map is silent.
func (n *network) join(first, second []float32) []float32 {
	clear(n.input[:])
	copy(n.input[:], first)
	copy(n.input[units:], second)
	return n.input[:]
}

// only is an input in which just these senders fire.
func (n *network) only(senders ...int) []float32 {
	clear(n.input[:])
	for _, sender := range senders {
		n.input[sender] = 1
	}
	return n.input[:]
}

// present shows a look to the maps and gives AM's peak by each route alone.
func (n *network) present(l *look.Look) (excitation [routes]float32) {
	n.lgn.match(l.Detail[:], look.DetailTuning)
	n.lp.match(l.Coarse[:], look.CoarseTuning)
	for unit, mean := range n.vc.Respond(n.join(n.lgn.activity, n.lp.activity)[:restInput], 0, everywhere) {
		n.vc.activity[unit] = look.Both(mean)
	}
	excitation[fast] = n.excite(nil, n.lp.activity)
	excitation[slow] = n.excite(n.vc.activity, nil)
	return excitation
}

// excite gives AM's peak. Each route has half of a unit's weight, and rest is about 0.001.
func (n *network) excite(vc, lp []float32) float32 {
	n.am.Respond(n.join(vc, lp), 0, 1)
	return look.Ramp(n.am.Peak(), 0.001, 0.5)
}

// recruit wires up an assembly that recognises a look and does not fear it.
func (n *network) recruit(l *look.Look) assembly {
	a := assembly{lgn: n.lgn.take(l.Detail[:]), lp: n.lp.take(l.Coarse[:])}
	n.lgn.tune(a.lgn, l.Detail[:], 1)
	n.lp.tune(a.lp, l.Coarse[:], 1)
	both := n.only(a.lgn, units+a.lp)[:restInput]
	a.vc = n.vc.take(both)
	n.vc.tune(a.vc, both, 1)
	a.am = n.am.take(n.only(a.vc, units+a.lp))
	return a
}

// release frees an assembly's units and undoes its fear.
func (n *network) release(a assembly) {
	n.weaken(a, 1)
	n.lgn.taken[a.lgn], n.lp.taken[a.lp], n.vc.taken[a.vc], n.am.taken[a.am] = false, false, false, false
}

// strength is how much an assembly's own look excites its AM unit.
func (n *network) strength(a assembly) float32 { return min(2*n.am.Weight(a.vc, a.am), 1) }

// strengthen raises an assembly's strength, if it is lower.
func (n *network) strengthen(a assembly, to float32) {
	if from := n.strength(a); to > from {
		n.am.tune(a.am, n.only(a.vc, units+a.lp), (to-from)/(1-from))
	}
}

// weaken takes away a share of an assembly's strength.
func (n *network) weaken(a assembly, share float32) { n.am.tune(a.am, n.only(restInput), share) }

// retune shifts an assembly's receptive fields a share of the way to a look.
func (n *network) retune(a assembly, l *look.Look, share float32) {
	n.lgn.tune(a.lgn, l.Detail[:], share)
	n.lp.tune(a.lp, l.Coarse[:], share)
}
