package pavlov

import (
	"slices"
	"time"
)

const (
	pairings, omissions = 6, 15
	strong, weak        = 1, 0.4 // stimuli
	nearHue             = 25     // degrees: how far a lookalike is from A
)

// protocol trains and tests a subject, and gives the fears that are plotted.
type protocol func(*subject) []float64

// group is a protocol with its name. A+ is cue A with the stimulus, and A- is A without.
type group struct {
	name string
	run  protocol
}

// phenomenon is the claim that a group differs from its control by at least a bound.
type phenomenon struct {
	name, what     string
	bound          float64
	effect         func(group, control []float64) float64
	group, control group

	xLabel string
	x      []float64 // nil counts from 0
	stages []string  // if set, the fears are drawn as bars with these names
}

// above and below are how far a group ends from its control.
func above(group, control []float64) float64 { return group[len(group)-1] - control[len(control)-1] }
func below(group, control []float64) float64 { return above(control, group) }

func hueShifts() []float64 { return []float64{0, 10, 18, nearHue, 32, 40, 60} }

func phenomena() []phenomenon {
	paired := group{"A+", func(s *subject) []float64 { return s.train(pairings, s.a, strong) }}
	return []phenomenon{{
		name: "acquisition", what: "fear of A, paired less unpaired", bound: 0.7, effect: above, xLabel: "trials",
		group: paired, control: group{"A and stimulus apart", func(s *subject) []float64 { return append(unpaired(s), s.probe(s.a)) }},
	}, {
		name: "discrimination", what: "fear of A over its lookalike A', with less without A'- trials", bound: 0.15, effect: above,
		xLabel: "trials (plotted: A less A')", x: []float64{0, 4, 8, 12},
		group: group{"A+, A'-", discrimination(true)}, control: group{"A+ only", discrimination(false)},
	}, {
		name: "generalisation gradient", what: "lesser fall in fear from 0 to 25 and 25 to 60 degrees of hue, over unpaired",
		bound: 0.2, effect: falling, xLabel: "degrees of hue from A", x: hueShifts(),
		group: group{"A+", gradient(paired.run)}, control: group{"A and stimulus apart", gradient(unpaired)},
	}, {
		name: "stimulus strength", what: "fear of A, stimulus 1 less stimulus 0.4", bound: 0.4, effect: above, xLabel: "trials",
		group: group{"stimulus 1", paired.run}, control: group{"stimulus 0.4", func(s *subject) []float64 { return s.train(pairings, s.a, weak) }},
	}, {
		name: "extinction", what: "fear of A, as long a wait less 15 A- trials", bound: 0.6, effect: below,
		xLabel: "trials after A+", x: []float64{0, 5, 10, 15},
		group: group{"A-", extinction(true)}, control: group{"empty room", extinction(false)},
	}, {
		name: "savings", what: "fear of A after one pairing, extinguished less naive", bound: 0.15, effect: above, stages: []string{"before", "after a pairing"},
		group:   group{"A+, A-, then A+", func(s *subject) []float64 { extinguish(s); return s.train(1, s.a, strong) }},
		control: group{"A+ for the first time", func(s *subject) []float64 { return s.train(1, s.a, strong) }},
	}, {
		name: "spontaneous recovery", what: "fear of extinguished A, an hour later less at once", bound: 0.2, effect: above, stages: []string{"extinguished", "tested"},
		group:   group{"an hour's rest", afterExtinction(func(s *subject) { s.now += time.Hour; s.gap() })},
		control: group{"no rest", afterExtinction((*subject).gap)},
	}, {
		name: "reinstatement", what: "fear of extinguished A, with less without a stimulus alone", bound: 0.2, effect: above, stages: []string{"extinguished", "tested"},
		group:   group{"stimulus alone", afterExtinction(func(s *subject) { s.trials(1, nil, strong) })},
		control: group{"empty room", afterExtinction(func(s *subject) { s.trials(1, nil, 0) })},
	}, {
		name: "blocking", what: "fear of B after AB+, pretrained on C less on A", bound: 0.5, effect: below, xLabel: "AB+ trials (plotted: B)",
		group:   group{"A+, then AB+", blocking(func(s *subject) cue { return s.a })},
		control: group{"C+, then AB+", blocking(func(s *subject) cue { return s.c })},
	}, {
		name: "latent inhibition", what: "fear of A after two pairings, used to B less used to A", bound: 0.2, effect: below, xLabel: "pairings",
		group:   group{"A-, then A+", func(s *subject) []float64 { s.trials(omissions, s.a, 0); return s.train(2, s.a, strong) }},
		control: group{"B-, then A+", func(s *subject) []float64 { s.trials(omissions, s.b, 0); return s.train(2, s.a, strong) }},
	}, {
		name: "second-order conditioning", what: "fear of B, shown just before feared A less apart from it", bound: 0.2, effect: above, xLabel: "trials",
		group: group{"A+, then B before A", secondOrder(true)}, control: group{"A+, then B and A apart", secondOrder(false)},
	}, {
		name: "the maps carry the fear", what: "fear of A after pairings, learning less frozen maps", bound: 0.7, effect: above, xLabel: "trials",
		group: paired, control: group{"A+, maps frozen", func(s *subject) []float64 { s.freeze(); return paired.run(s) }},
	}}
}

func unpaired(s *subject) (fears []float64) {
	for range pairings {
		fears = append(fears, s.trials(1, s.a, 0)...)
		s.trials(1, nil, strong)
	}
	return fears
}

// discrimination gives how much more A is feared than its lookalike, after every four trials.
func discrimination(contrasted bool) protocol {
	return func(s *subject) []float64 {
		lookalike := s.shifted[nearHue]
		gaps := []float64{s.probe(s.a) - s.probe(lookalike)}
		for trial := 1; trial <= 12; trial++ {
			s.trials(1, s.a, strong)
			if contrasted {
				s.trials(1, lookalike, 0)
			}
			if trial%4 == 0 {
				gaps = append(gaps, s.probe(s.a)-s.probe(lookalike))
			}
		}
		return gaps
	}
}

func gradient(training protocol) protocol {
	return func(s *subject) []float64 {
		training(s)
		fears := hueShifts()
		for i, shift := range slices.Backward(hueShifts()) {
			fears[i] = s.probe(s.shifted[shift])
		}
		return fears
	}
}

// falling is the lesser of two steps down a gradient: from A to its lookalike, and from there to the end.
func falling(group, control []float64) float64 {
	learned := func(i int) float64 { return group[i] - control[i] }
	near := learned(slices.Index(hueShifts(), nearHue))
	return min(learned(0)-near, near-learned(len(group)-1))
}

// extinction gives the fear of A after every five trials.
func extinction(shown bool) protocol {
	return func(s *subject) []float64 {
		s.trials(pairings, s.a, strong)
		var c cue
		if shown {
			c = s.a
		}
		fears := []float64{s.probe(s.a)}
		for range omissions / 5 {
			s.trials(5, c, 0)
			fears = append(fears, s.probe(s.a))
		}
		return fears
	}
}

func extinguish(s *subject) {
	s.trials(pairings, s.a, strong)
	s.trials(omissions, s.a, 0)
}

// afterExtinction gives the fear of an extinguished cue before and after an event.
func afterExtinction(event func(*subject)) protocol {
	return func(s *subject) []float64 {
		extinguish(s)
		before := s.probe(s.a)
		event(s)
		return []float64{before, s.probe(s.a)}
	}
}

func blocking(pretrained func(*subject) cue) protocol {
	return func(s *subject) []float64 {
		s.trials(pairings, pretrained(s), strong)
		fears := []float64{s.probe(s.b)}
		for range 4 {
			s.trials(1, slices.Concat(s.a, s.b), strong)
			fears = append(fears, s.probe(s.b))
		}
		return fears
	}
}

// secondOrder never pairs B with the stimulus. A+ trials in between keep A from extinguishing.
func secondOrder(adjoining bool) protocol {
	return func(s *subject) (fears []float64) {
		s.trials(pairings, s.a, strong)
		for range pairings {
			fears = append(fears, s.show(s.b, cueFrames, 0))
			if !adjoining {
				s.gap()
			}
			s.trials(1, s.a, 0)
			s.trials(1, s.a, strong)
		}
		return append(fears, s.probe(s.b))
	}
}
