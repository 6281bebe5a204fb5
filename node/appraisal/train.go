package appraisal

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/params"
)

const (
	// Each example is seen in several views, so as to make about wantedViews in all.
	wantedViews, fewestViews, mostViews = 100_000, 4, 16
	// manyExamples are enough to learn a cortex's embedding, and too many to remember one by one.
	manyExamples = 1000
	// With fewer than this of any category, refining would teach the routes to forget it.
	fewestOfEach = 10
	// One example in heldOut measures new routes instead of training them.
	heldOut = 10
)

// Training says how to train a model.
type Training struct {
	// Params name the cortex, the model to refine and the seed.
	Params params.Params
	// Fresh starts from random weights instead of refining a model.
	Fresh bool
	// Familiar says that the cortex was trained on these examples.
	Familiar bool
	// Progress, if set, hears how much of each stage is done.
	Progress func(stage string, done, total int)
}

type trainer struct {
	Training
	senses *senses
	model  *model
	random *rand.Rand
}

// sample is one view of an example.
type sample struct {
	observation
	votes emotion.Belief
}

// Train fits the amygdala to examples and returns a file for the parameter amygdala.model.
func Train(ctx context.Context, examples []Example, training Training) ([]byte, error) {
	if len(examples) == 0 {
		return nil, errors.New("there are no examples to train on")
	}
	senses, err := newSenses(training.Params.CortexModel)
	if err != nil {
		return nil, err
	}
	defer senses.close()
	t := &trainer{training, senses, &model{}, rand.New(rand.NewPCG(uint64(training.Params.Seed), 0))}
	if !t.Fresh {
		if t.model, err = modelFor(t.Params.AmygdalaModel, senses.cortex); err != nil {
			return nil, err
		}
	}
	t.model.Cortex = senses.cortex.Fingerprint()
	if counts := Census(examples); t.Fresh || slices.Min(counts[:]) >= fewestOfEach {
		if err := t.fitRoutes(ctx, examples); err != nil {
			return nil, err
		}
	}
	if err := t.memorise(ctx, examples); err != nil {
		return nil, err
	}
	return t.model.encode()
}

// fitRoutes fits both routes to the examples and, if there are enough, measures the fusion again.
func (t *trainer) fitRoutes(ctx context.Context, examples []Example) error {
	measured := t.Fresh || len(examples) >= manyExamples
	if measured && len(t.model.Ranges) == 0 {
		t.model.Slow = nil // it only relayed the cortex's belief
	}
	var practice, trials []sample
	for i := range examples {
		if err := t.report(ctx, "looking", i, len(examples)); err != nil {
			return err
		}
		views, err := t.views(&examples[i], min(max(wantedViews/len(examples), fewestViews), mostViews))
		if err != nil {
			return err
		}
		if measured && i%heldOut == heldOut-1 {
			trials = append(trials, views...)
		} else {
			practice = append(practice, views...)
		}
	}
	if err := t.fit(ctx, practice); err != nil || !measured {
		return err
	}
	return t.calibrate(trials)
}

// views observes an example as it is, and then reframed, every other time in a mirror.
func (t *trainer) views(e *Example, count int) (samples []sample, err error) {
	err = e.open(func(_, grey gocv.Mat) error {
		for view := grey; ; {
			seen, err := t.senses.observe(view)
			if samples = append(samples, sample{seen, e.Votes}); err != nil || len(samples) == count {
				return err
			}
			if view, err = t.senses.reframe(grey, len(samples)%2 == 1, t.random); err != nil {
				return err
			}
		}
	})
	return samples, err
}

// memorise adds lessons for things, and for faces if they are few. Those that the routes read worst come first.
func (t *trainer) memorise(ctx context.Context, examples []Example) error {
	a := assemble(t.model, t.senses)
	defer a.glancer.Close()
	type candidate struct {
		Example
		confidence float32
	}
	var candidates []candidate
	for _, e := range examples {
		if e.IsThing() || len(examples) < manyExamples {
			reading, err := a.Appraise(e)
			if err != nil {
				return err
			}
			candidates = append(candidates, candidate{e, reading.Fused[e.Votes.Best()]})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.confidence, b.confidence) })
	candidates = candidates[:min(len(candidates), MaxLessons/2)] // a thing takes two
	for i, c := range candidates {
		if err := t.report(ctx, "memorising", i, len(candidates)); err != nil {
			return err
		}
		looks, err := t.senses.study(c.Example)
		if err != nil {
			return err
		}
		t.model.Lessons = t.model.Lessons.withAll(looks, c.Votes.Best(), repetition, &t.model.TypicalFace)
	}
	return nil
}

// report tells of a step that is about to be taken, unless training is cancelled.
func (t *trainer) report(ctx context.Context, stage string, step, total int) error {
	if t.Progress != nil {
		t.Progress(stage, step+1, total)
	}
	return ctx.Err()
}
