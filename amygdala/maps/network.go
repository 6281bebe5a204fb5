package maps

import "math/rand/v2"

// Config gives a network's sizes. The paper states none of them.
type Config struct {
	Detail, Coarse  int     // inputs of LGN and of LP
	LGN, LP, VC, AM int     // units along each sheet's edge
	USWeight        float32 // the fixed weight from the US to every unit of LP and AM
}

// DefaultConfig returns sheets of 10x10 units, 5x5 for AM, and the US weight
// of the auditory model that the paper extends.
func DefaultConfig(detail, coarse int) Config {
	return Config{Detail: detail, Coarse: coarse, LGN: 10, LP: 10, VC: 10, AM: 5, USWeight: 0.4}
}

// Network is the paper's circuit:
//
//	detail -> LGN -> VC -> AM
//	coarse -> LP  -> VC
//	          LP  -------> AM   (the direct link)
//	US -> LP and AM
//
// VC's inputs are LGN's units, then LP's. AM's are VC's, then LP's.
type Network struct {
	LGN, LP, VC, AM *Sheet
	// Direct is true while the LP-to-AM link is intact.
	Direct bool

	usWeight   float32
	toVC, toAM []float32
}

// Stimulus is one presentation. All values run from 0 to 1.
type Stimulus struct {
	Detail, Coarse []float32
	US             float32
}

// New returns an untrained network with the direct link intact.
func New(config Config, seed uint64) *Network {
	rng := rand.New(rand.NewPCG(seed, 0))
	n := &Network{
		Direct:   true,
		usWeight: config.USWeight,
		toVC:     make([]float32, config.LGN*config.LGN+config.LP*config.LP),
		toAM:     make([]float32, config.VC*config.VC+config.LP*config.LP),
	}
	n.LGN = NewSheet(config.Detail, config.LGN, rng)
	n.LP = NewSheet(config.Coarse, config.LP, rng)
	n.VC = NewSheet(len(n.toVC), config.VC, rng)
	n.AM = NewSheet(len(n.toAM), config.AM, rng)
	return n
}

// Sheets returns LGN, LP, VC and AM, in that order.
func (n *Network) Sheets() [4]*Sheet { return [4]*Sheet{n.LGN, n.LP, n.VC, n.AM} }

// Present passes a stimulus through all four sheets and returns AM's peak.
func (n *Network) Present(s Stimulus, radius float32) float32 {
	lgn := n.LGN.Respond(s.Detail, 0, radius)
	lp := n.LP.Respond(s.Coarse, s.US*n.usWeight, radius)
	return n.Amygdala(n.Cortex(lgn, lp, radius), lp, s.US, radius)
}

// Cortex presents outputs of LGN and LP to VC and returns VC's output. With
// [Network.Amygdala] it lets a caller delay one route. A nil source is silent.
func (n *Network) Cortex(lgn, lp []float32, radius float32) []float32 {
	return n.VC.Respond(join(n.toVC, lgn, lp), 0, radius)
}

// Amygdala presents outputs of VC and LP to AM and returns AM's peak. A nil
// source is silent, so either route can be read alone.
func (n *Network) Amygdala(vc, lp []float32, us, radius float32) float32 {
	if !n.Direct {
		lp = nil
	}
	n.AM.Respond(join(n.toAM, vc, lp), us*n.usWeight, radius)
	return n.AM.Peak()
}

func join(dst, first, last []float32) []float32 {
	clear(dst)
	copy(dst, first)
	copy(dst[len(dst)-len(last):], last)
	return dst
}

// Learn lets every sheet learn from its latest presentation.
func (n *Network) Learn(rate float32) {
	for _, sheet := range n.Sheets() {
		sheet.Learn(rate)
	}
}

// Clone returns an independent copy.
func (n *Network) Clone() *Network {
	clone := *n
	clone.LGN, clone.LP, clone.VC, clone.AM = n.LGN.Clone(), n.LP.Clone(), n.VC.Clone(), n.AM.Clone()
	clone.toVC, clone.toAM = make([]float32, len(n.toVC)), make([]float32, len(n.toAM))
	return &clone
}
