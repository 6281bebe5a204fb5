// Package look says what a thing looks like, whatever its place, size and surroundings. Attention
// makes looks and the conditioning maps learn them.
//
// Memory files hold looks, so the meaning of each value is part of their format.
package look

import "math"

// The lengths of a look's two population codes.
const (
	CoarseSize = 2*Hues + Tones + elongations
	DetailSize = Orientations + finenesses + 1 + Harmonics + 1 + 2*Zones + 1
)

// Look describes one thing. Its codes are never negative and have unit length.
type Look struct {
	Coarse  [CoarseSize]float32 // colour and elongation, for LP
	Detail  [DetailSize]float32 // grain, outline and shading, for LGN
	Palette Palette
}

// Palette is a thing's main colours, by which it can be searched for.
type Palette struct {
	Count   uint8
	Colours [4]Colour
}

// Colour is blue, green and red.
type Colour [3]uint8

// CoarseTuning is the response of a unit to a coarse code at this cosine from its own. Its flat top
// absorbs the variation between views of one thing.
func CoarseTuning(cosine float32) float32 { return Ramp(cosine, 0.55, 0.92) }

// DetailTuning is the same for a detail code.
func DetailTuning(cosine float32) float32 { return Ramp(cosine, 0.72, 0.90) }

// Both is the response of a unit that needs two inputs, given their mean.
func Both(mean float32) float32 { return Ramp(mean, 0.5, 1) }

// Likeness runs from 0 for different things to 1 for two views of the same.
func (l *Look) Likeness(other *Look) float32 {
	coarse := CoarseTuning(dot(l.Coarse[:], other.Coarse[:]))
	detail := DetailTuning(dot(l.Detail[:], other.Detail[:]))
	return Both((coarse + detail) / 2)
}

// Blend moves the look a share of the way to another, and takes its palette.
func (l *Look) Blend(other *Look, share float32) {
	blend(l.Coarse[:], other.Coarse[:], share)
	blend(l.Detail[:], other.Detail[:], share)
	l.Palette = other.Palette
}

func blend(code, other []float32, share float32) {
	const negligible = 1e-6 // a value that decayed further would become a slow, denormal number
	for i := range code {
		if code[i] += share * (other[i] - code[i]); code[i] < negligible {
			code[i] = 0
		}
	}
	Normalise(code)
}

// Normalise scales a code to unit length and returns the length that it had.
func Normalise(code []float32) float32 {
	length := sqrt(dot(code, code))
	if length > 0 {
		scale(code, 1/length)
	}
	return length
}

// Ramp rises from 0 where x is low to 1 where it is high. It turns NaN into 0.
func Ramp(x, low, high float32) float32 {
	switch {
	case x >= high:
		return 1
	case x > low:
		return (x - low) / (high - low)
	}
	return 0
}

func scale(code []float32, by float32) {
	for i := range code {
		code[i] *= by
	}
}

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
