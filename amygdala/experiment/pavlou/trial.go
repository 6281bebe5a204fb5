package pavlou

import "gonum.org/v1/gonum/blas/gonum"

// trialFrames is the length of a masking trial: 200 ms at 30 frames a second.
// A masked target takes the first frame and its mask the other five.
const trialFrames = 6

// trial shows the target for some frames and the mask for the rest, and returns
// AM's greatest response. VC is left holding its answer.
//
// The paper says only that a delay separates the two; this is our own reading.
// LGN and LP follow every frame, and LP passes each on to AM at once. VC is
// slow: it answers at the end, to the mean of what it was sent, so target and
// mask compete in it. An identical pair is an ordinary presentation.
func (s *subject) trial(target, mask, targetFrames int) (response float64) {
	radius := s.radius()
	fromLGN, fromLP := make([]float32, len(s.LGN.Output())), make([]float32, len(s.LP.Output()))
	gather := func(mean, output []float32) {
		gonum.Implementation{}.Saxpy(len(mean), 1.0/trialFrames, output, 1, mean, 1)
	}
	var peak float32
	for frame := range trialFrames {
		shown := s.blobs[mask]
		if frame < targetFrames {
			shown = s.blobs[target]
		}
		gather(fromLGN, s.LGN.Respond(shown.Detail, 0, radius))
		gather(fromLP, s.LP.Respond(shown.Coarse, 0, radius))
		peak = max(peak, s.Amygdala(nil, s.LP.Output(), 0, radius))
	}
	return float64(max(peak, s.Amygdala(s.Cortex(fromLGN, fromLP, radius), s.LP.Output(), 0, radius)))
}
