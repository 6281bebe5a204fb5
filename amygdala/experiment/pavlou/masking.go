package pavlou

import (
	"fmt"
	"slices"

	"github.com/limbic/limbic/amygdala/experiment"
)

// The azimuths of the three strips of stimuli. The paper conditions the first.
// The neutral targets mirror it, and the masks lie midway.
const (
	fearedAzimuth  = 18
	neutralAzimuth = 2
	maskAzimuth    = 10
)

// How many of a trial's frames show the target.
const (
	masked   = 1
	unmasked = trialFrames
)

// curve is a mean over all target-mask pairs for each number of target frames.
type curve [trialFrames + 1]float64

// responses are a network's answers to one strip of targets.
type responses struct {
	am curve // AM's greatest response in the trial
	vc curve // the output of the VC unit that the target alone excites most
}

// masking is one network's part in the experiment.
type masking struct {
	habituated      responses // to the targets that are later conditioned
	feared, neutral responses // after conditioning
}

// Masking runs the paper's second experiment on networks trained from scratch
// with and without the LP-to-AM link. Each claim is judged on the worst seed.
func Masking(options experiment.Options) (experiment.Report, error) {
	count := seeds(options.Length)
	runs := experiment.Each(options, 2*count, func(i int) *masking {
		s := organised(options.Seed+uint64(i%count), i < count)
		m := &masking{habituated: s.test(fearedAzimuth)}
		s.train(conditioningEpochs, strip(fearedAzimuth))
		m.feared, m.neutral = s.test(fearedAzimuth), s.test(neutralAzimuth)
		return m
	})
	intact, cut := runs[:count], runs[count:]
	return experiment.Report{
		Claims:  maskingClaims(intact, cut),
		Tables:  []experiment.Table{maskingTable(intact, cut)},
		Figures: []experiment.Figure{maskingFigure(intact, cut)},
	}, nil
}

// test pairs every target of a strip with every mask.
func (s *subject) test(azimuth int) (r responses) {
	targets, masks := strip(azimuth), strip(maskAzimuth)
	pairs := float64(len(targets) * len(masks))
	for _, target := range targets {
		s.Present(s.blobs[target], s.radius())
		unit := s.VC.Winner()
		for _, mask := range masks {
			for frames := range r.am {
				r.am[frames] += s.trial(target, mask, frames) / pairs
				r.vc[frames] += float64(s.VC.Output()[unit]) / pairs
			}
		}
	}
	return r
}

// effects returns each network's AM response to feared targets over that to neutral ones.
func effects(runs []*masking, frames int) []float64 {
	return experiment.Collect(runs, func(m *masking) float64 { return m.feared.am[frames] / m.neutral.am[frames] })
}

// awareness returns each network's VC response to feared targets, masked over unmasked.
func awareness(runs []*masking) []float64 {
	return experiment.Collect(runs, func(m *masking) float64 { return m.feared.vc[masked] / m.feared.vc[unmasked] })
}

func maskingClaims(intact, cut []*masking) []experiment.Claim {
	const responds, unmoved, unaware = 1.5, 1.1, 0.1
	return []experiment.Claim{
		experiment.AtLeast("masked_with_link", "AM's response to a masked CS / a masked neutral target",
			slices.Min(effects(intact, masked)), responds),
		experiment.AtMost("masked_cortex", "VC's response to the CS, masked / unmasked",
			slices.Max(awareness(intact)), unaware),
		experiment.AtMost("masked_without_link", "AM's response to a masked CS / a masked neutral target",
			slices.Max(effects(cut, masked)), unmoved),
		experiment.AtLeast("unmasked_without_link", "AM's response to an unmasked CS / an unmasked neutral target",
			slices.Min(effects(cut, unmasked)), responds),
	}
}

func maskingTable(intact, cut []*masking) experiment.Table {
	row := func(name string, figures func([]*masking) []float64) []string {
		return []string{name, experiment.Spread(figures(intact)), experiment.Spread(figures(cut))}
	}
	return experiment.Table{
		Title: fmt.Sprintf("Mean and range over %d seeds", len(intact)),
		Rows: [][]string{
			{"ratio", "with the link", "without"},
			row("AM, masked: CS / neutral", func(runs []*masking) []float64 { return effects(runs, masked) }),
			row("AM, unmasked: CS / neutral", func(runs []*masking) []float64 { return effects(runs, unmasked) }),
			row("AM, masked CS: conditioned / habituated", func(runs []*masking) []float64 {
				return experiment.Collect(runs, func(m *masking) float64 { return m.feared.am[masked] / m.habituated.am[masked] })
			}),
			row("VC, CS: masked / unmasked", awareness),
		},
	}
}
