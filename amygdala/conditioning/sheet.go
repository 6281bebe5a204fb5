package conditioning

import (
	"math"
	"math/rand/v2"

	"github.com/limbic/limbic/amygdala/maps"
	"github.com/limbic/limbic/perception/look"
)

// everywhere is a neighbourhood wider than any map: no unit is inhibited, so one that resembles the
// winner still responds, and fear generalises.
const everywhere = 100

// sheet is one of the four maps, with units that can be set aside for one thing each.
type sheet struct {
	*maps.Sheet
	plastic  bool
	taken    []bool
	lengths  []float32 // of each unit's weights
	activity []float32
}

func newSheet(inputs, side int, rng *rand.Rand) *sheet {
	units := side * side
	return &sheet{
		Sheet: maps.NewSheet(inputs, side, rng), plastic: true,
		taken: make([]bool, units), lengths: make([]float32, units), activity: make([]float32, units),
	}
}

// match sets each unit's activity by the cosine between its weights and a code of unit length.
func (s *sheet) match(code []float32, tuning func(cosine float32) float32) {
	for unit, input := range s.Respond(code, 0, everywhere) {
		s.activity[unit] = tuning(input / s.lengths[unit])
	}
}

// take sets aside the free unit that responds most to x.
func (s *sheet) take(x []float32) int {
	best, inputs := -1, s.Respond(x, 0, everywhere)
	for unit, input := range inputs {
		if !s.taken[unit] && (best < 0 || input > inputs[best]) {
			best = unit
		}
	}
	s.taken[best] = true
	return best
}

// tune applies the paper's normalised Hebbian rule to one unit, at the rate that moves its weights
// a share of the way to x. Once the maps are organised, no weight changes anywhere else.
func (s *sheet) tune(unit int, x []float32, share float32) {
	const nearlyAll = 1 - 1e-5 // the rule reaches x only in the limit
	if !s.plastic || share <= 0 {
		return
	}
	var total float32
	for _, level := range x {
		total += level
	}
	output := s.Respond(x, 0, everywhere)
	clear(output)
	output[unit] = 1
	share = min(share, nearlyAll)
	s.Learn(share / (1 - share) / total)
	s.measure(unit)
}

func (s *sheet) measure(unit int) {
	var sum float64
	for input := range s.Inputs() {
		weight := float64(s.Weight(input, unit))
		sum += weight * weight
	}
	s.lengths[unit] = float32(math.Sqrt(sum))
}

// preferred writes the code to which a unit is tuned.
func (s *sheet) preferred(code []float32, unit int) {
	for input := range code {
		code[input] = s.Weight(input, unit)
	}
	look.Normalise(code)
}
