package maps

import "math"

// Schedule shrinks the neighbourhood and the learning rate as a map organises.
// The fields are the paper's r and l, with time counted in epochs, t / te.
type Schedule struct {
	RadiusMin, RadiusMax, RadiusSpread float64
	RateMin, RateMax, RateSpread       float64
}

// Radius is the paper's h(t).
func (s Schedule) Radius(epoch float64) float32 {
	return decay(s.RadiusMin, s.RadiusMax, epoch*epoch, s.RadiusSpread)
}

// Rate is the paper's ε(t). Unlike h(t), it does not square the time.
func (s Schedule) Rate(epoch float64) float32 {
	return decay(s.RateMin, s.RateMax, epoch, s.RateSpread)
}

func decay(last, first, time, spread float64) float32 {
	return float32(last + (first-last)*math.Exp(-time/(2*spread*spread)))
}
