package yau

import (
	"image"
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/experiment/robot"
)

// pupil is the node's own network, with the faces that it recalled at each checkpoint.
type pupil struct {
	*association.Network
	progress experiment.Series
}

// teach trains for a fixed number of cycles: it does not stop at a lucky moment.
func teach(faces []face, cycles int, seed uint64) *pupil {
	p := &pupil{Network: association.New(robot.Pixels, seed)}
	for cycle, f := range lessons(faces, cycles, rand.New(rand.NewPCG(seed, 1))) {
		p.Learn(f.edges, emotion.Certain(f.label), 1)
		if atCheckpoint(cycle, cycles) {
			p.progress.X = append(p.progress.X, float64(cycle))
			p.progress.Y = append(p.progress.Y, recalled(p, faces))
		}
	}
	return p
}

// split deals the faces, in the given order, into folds and sets one aside.
func split(faces []face, order []int, fold, folds int) (seen, unseen []face) {
	for i, pose := range order {
		if i%folds == fold {
			unseen = append(unseen, faces[pose])
		} else {
			seen = append(seen, faces[pose])
		}
	}
	return seen, unseen
}

// trial is all the poses, spoiled in a way that no model was trained on.
type trial struct {
	name, description string
	faces             []face
}

func distortions(retina Retina, rng *rand.Rand) (trials []trial, err error) {
	for _, d := range []struct {
		name, description string
		draw              func(int) *image.Gray
	}{
		{"noise_10", "noise of 10 grey levels", noisy(10, rng)},
		{"noise_25", "noise of 25 grey levels", noisy(25, rng)},
		{"shift_1", "a shift of 1 pixel", shifted(1, rng)},
		{"shift_2", "a shift of 2 pixels", shifted(2, rng)},
	} {
		faces, err := retina.look(d.draw)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial{d.name, d.description, faces})
	}
	return trials, nil
}
