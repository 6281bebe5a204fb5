// Package recipe holds the constants that the portable loops share with the
// generator of the vector loops, so that both compute the same bits.
package recipe

// The exponential inside the logistic function.
const (
	// Saturation bounds the exponent. Beyond it a unit is certain, and its
	// error times a learning rate would drift into slow denormal numbers.
	Saturation = 30
	// MantissaBits is where a float32's exponent starts.
	MantissaBits = 23
	// Rounder, when added, leaves the nearest integer in the low mantissa bits.
	Rounder = 1.5 * (1 << MantissaBits)

	// Exp1 to Exp5 are the Taylor coefficients of 2^f, (ln 2)^n / n!. For f
	// within a half of zero the relative error is under 4e-6.
	Exp1 = 0.6931471805599453
	Exp2 = Exp1 * Exp1 / 2
	Exp3 = Exp2 * Exp1 / 3
	Exp4 = Exp3 * Exp1 / 4
	Exp5 = Exp4 * Exp1 / 5
)

// The hash that turns a counter into a uniform number: the two rounds of
// MurmurHash3's finaliser. Its last shift only mixes bits that are dropped here.
const (
	Shift1      = 16
	Multiplier1 = 0x85ebca6b
	Shift2      = 13
	Multiplier2 = 0xc2b2ae35
	// UniformBits is as many bits as a float32 holds exactly.
	UniformBits = 24
)
