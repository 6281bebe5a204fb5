// Package yau runs the experiments of Yau, Burn and Wermter, "Configuring the
// Stochastic Helmholtz Machine for Subcortical Emotional Learning", on the
// machines that the node uses. It then sets the node's own way of training
// them the same task.
package yau

import (
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/experiment"
)

// plan says how much is run.
type plan struct {
	paperCycles []int // for each row of Table II
	ownCycles   int
	seeds       int
	folds       int // of held-out poses
}

func newPlan(length experiment.Length) plan {
	switch length {
	case experiment.Short:
		return plan{paperCycles: []int{1500, 1500, 30_000}, ownCycles: 12_000, seeds: 1, folds: 2}
	case experiment.Full:
		full := plan{ownCycles: 300_000, seeds: 5, folds: 4}
		for _, s := range tableII() {
			full.paperCycles = append(full.paperCycles, s.late)
		}
		return full
	default:
		// Experiment 1 is the first to run away, and its cycles are the cheapest.
		return plan{paperCycles: []int{1_500_000, 300_000, 600_000}, ownCycles: 30_000, seeds: 5, folds: 4}
	}
}

// outcome is everything that was measured.
type outcome struct {
	plan
	faces   []face
	trials  []trial
	paper   []*history
	own     []*pupil  // one for each seed
	heldOut []float64 // faces recalled in each fold
}

// Run trains every model, with retina as its first stage.
func Run(options experiment.Options, retina Retina) (experiment.Report, error) {
	o, err := train(options, retina)
	if err != nil {
		return experiment.Report{}, err
	}
	return experiment.Report{Claims: o.claims(), Tables: o.tables(), Figures: o.figures()}, nil
}

func train(options experiment.Options, retina Retina) (o *outcome, err error) {
	o = &outcome{plan: newPlan(options.Length)}
	rng := rand.New(rand.NewPCG(options.Seed, 0))
	if o.faces, err = retina.look(centred); err != nil {
		return nil, err
	}
	if o.trials, err = distortions(retina, rng); err != nil {
		return nil, err
	}
	o.paper, o.own, o.heldOut = make([]*history, len(o.paperCycles)), make([]*pupil, o.seeds), make([]float64, o.folds)

	var jobs []func()
	for i, s := range tableII() {
		jobs = append(jobs, func() { o.paper[i] = trainPaperModel(s, o.faces, o.paperCycles[i], options.Seed) })
	}
	for i := range o.own {
		jobs = append(jobs, func() { o.own[i] = teach(o.faces, o.ownCycles, options.Seed+uint64(i)) })
	}
	order := rng.Perm(len(o.faces))
	for i := range o.heldOut {
		seen, unseen := split(o.faces, order, i, o.folds)
		jobs = append(jobs, func() { o.heldOut[i] = recalled(teach(seen, o.ownCycles, options.Seed+uint64(i)), unseen) })
	}
	experiment.Each(options, len(jobs), func(i int) (none struct{}) {
		jobs[i]()
		return none
	})
	return o, nil
}
