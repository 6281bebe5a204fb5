package yau

import (
	"fmt"
	"image"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/experiment/robot"
)

// Retina finds a picture's edges. It returns a byte for each pixel, row by
// row, that is zero off an edge.
type Retina func(*image.Gray) ([]byte, error)

// face is what the amygdala sees of one pose.
type face struct {
	edges []float32
	label emotion.Category
}

// look draws every pose and passes it through the retina.
func (r Retina) look(draw func(pose int) *image.Gray) ([]face, error) {
	faces := make([]face, robot.Poses)
	for pose := range faces {
		edges, err := r(draw(pose))
		if err != nil {
			return nil, fmt.Errorf("finding the edges of face %d: %w", pose+1, err)
		}
		faces[pose] = face{make([]float32, robot.Pixels), robot.Label(pose)}
		for i, edge := range edges {
			faces[pose].edges[i] = float32(min(edge, 1))
		}
	}
	return faces, nil
}

func centred(pose int) *image.Gray { return robot.Draw(pose, image.Point{}) }

// shifted moves each head by some pixels in one of the eight compass directions.
func shifted(pixels int, rng *rand.Rand) func(int) *image.Gray {
	return func(pose int) *image.Gray {
		var direction image.Point
		for direction == (image.Point{}) {
			direction = image.Pt(rng.IntN(3)-1, rng.IntN(3)-1)
		}
		return robot.Draw(pose, direction.Mul(pixels))
	}
}

// noisy adds Gaussian noise with a standard deviation in grey levels.
func noisy(deviation float64, rng *rand.Rand) func(int) *image.Gray {
	return func(pose int) *image.Gray {
		picture := centred(pose)
		for i, grey := range picture.Pix {
			picture.Pix[i] = uint8(min(max(math.Round(float64(grey)+deviation*rng.NormFloat64()), 0), math.MaxUint8))
		}
		return picture
	}
}

// lessons yields a face for each cycle, counted from 1, in shuffled epochs.
func lessons(faces []face, cycles int, rng *rand.Rand) iter.Seq2[int, face] {
	return func(yield func(int, face) bool) {
		var order []int
		for cycle := range cycles {
			if cycle%len(faces) == 0 {
				order = rng.Perm(len(faces))
			}
			if !yield(cycle+1, faces[order[cycle%len(faces)]]) {
				return
			}
		}
	}
}

// recaller gives the response to an input, with no response shown to it.
type recaller interface {
	Recall(edges []float32) emotion.Belief
}

// recalled counts the faces that evoke their own label.
func recalled(r recaller, faces []face) (count float64) {
	for _, f := range faces {
		if r.Recall(f.edges).Best() == f.label {
			count++
		}
	}
	return count
}
