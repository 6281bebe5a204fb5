package maps

import (
	"math"
	"math/rand/v2"
)

// The paper's visual field has a place every 10 degrees. Places are numbered
// azimuth by azimuth.
const (
	Azimuths   = 19
	Elevations = 14
	Places     = Azimuths * Elevations
)

// Blobs returns the paper's stimulus for each place: a Gaussian of height 1
// whose sigma, 10 degrees, is one step of the grid.
func Blobs() []Stimulus {
	blobs := make([]Stimulus, Places)
	for centre := range blobs {
		x := make([]float32, Places)
		for place := range x {
			d := Distance(centre, place, Elevations)
			x[place] = float32(math.Exp(-d * d))
		}
		blobs[centre] = Stimulus{Detail: x, Coarse: x}
	}
	return blobs
}

// Distance returns how far apart two cells are on a grid that is numbered row
// by row and has the given width.
func Distance(a, b, width int) float64 {
	return math.Hypot(float64(a/width-b/width), float64(a%width-b%width))
}

// Workload returns the step that the benchmark calls maps_step: one learning
// presentation of a blob to the default network.
func Workload() (step func()) {
	const radius, rate = 3, 0.05
	network, blobs := New(DefaultConfig(Places, Places), 0), Blobs()
	order, next := rand.New(rand.NewPCG(0, 0)).Perm(Places), 0
	return func() {
		network.Present(blobs[order[next]], radius)
		network.Learn(rate)
		next = (next + 1) % Places
	}
}
