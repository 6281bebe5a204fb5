package experiment

import (
	"encoding/json"
	"fmt"
	"math"
)

// Claim is one row of a report. Build it with [AtLeast], [AtMost] or [Between],
// so that the verdict follows from the figure and the stated bound.
type Claim struct {
	Name     string
	Expected string // what is measured, and its bound
	Measured float64
	Holds    bool
}

// AtLeast claims that a quantity, described by what, reaches a bound.
func AtLeast(name, what string, measured, bound float64) Claim {
	return Claim{name, fmt.Sprintf("%s >= %g", what, bound), measured, measured >= bound}
}

// AtMost claims that a quantity, described by what, stays within a bound.
func AtMost(name, what string, measured, bound float64) Claim {
	return Claim{name, fmt.Sprintf("%s <= %g", what, bound), measured, measured <= bound}
}

// Between claims that a quantity, described by what, lies in a closed range.
func Between(name, what string, measured, low, high float64) Claim {
	return Claim{name, fmt.Sprintf("%s in [%g, %g]", what, low, high), measured, low <= measured && measured <= high}
}

// MarshalJSON writes claim, expected, measured and holds. A figure that JSON
// cannot hold, such as NaN, becomes null.
func (c Claim) MarshalJSON() ([]byte, error) {
	row := struct {
		Name     string   `json:"claim"`
		Expected string   `json:"expected"`
		Measured *float64 `json:"measured"`
		Holds    bool     `json:"holds"`
	}{Name: c.Name, Expected: c.Expected, Holds: c.Holds}
	if !math.IsNaN(c.Measured) && !math.IsInf(c.Measured, 0) {
		row.Measured = &c.Measured
	}
	return json.Marshal(row)
}
