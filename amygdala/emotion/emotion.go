// Package emotion defines the four behavioural responses of Yau et al., one for each quadrant of
// valence and arousal.
package emotion

import (
	"fmt"
	"slices"
	"strings"
)

// Category is a behavioural response.
type Category uint8

// The categories, in the order of every Belief and stored file.
const (
	Excitement Category = iota
	Calm
	Depression
	Stress
	Count = 4
)

var (
	names    = [Count]string{"excitement", "calm", "depression", "stress"}
	valences = [Count]float32{0.8, 0.2, -0.7, -0.7}
	arousals = [Count]float32{0.6, -0.3, -0.5, 0.7}
)

// Parse reads a category's name, in any case and with any space around it.
func Parse(name string) (Category, error) {
	index := slices.Index(names[:], strings.ToLower(strings.TrimSpace(name)))
	if index < 0 {
		return 0, fmt.Errorf("%.40q is not a category: use %s", name, strings.Join(names[:], ", "))
	}
	return Category(index), nil
}

func (c Category) String() string { return names[c] }

// Valence is how pleasant the category is, from -1 to 1.
func (c Category) Valence() float32 { return valences[c] }

// Arousal is how agitated the category is, from -1 to 1.
func (c Category) Arousal() float32 { return arousals[c] }

// MarshalText gives the category's name.
func (c Category) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText is Parse.
func (c *Category) UnmarshalText(text []byte) (err error) {
	*c, err = Parse(string(text))
	return err
}

// Belief is a probability for each category.
type Belief [Count]float32

// Certain is the belief that leaves no doubt.
func Certain(c Category) (b Belief) {
	b[c] = 1
	return b
}

// Best is the most probable category.
func (b Belief) Best() Category { return Category(slices.Index(b[:], slices.Max(b[:]))) }

// Towards moves the belief a share of the way, from 0 to 1, to another.
func (b Belief) Towards(other Belief, share float32) Belief {
	for c := range b {
		b[c] += share * (other[c] - b[c])
	}
	return b
}

// Affect is the expected valence and arousal.
func (b Belief) Affect() (valence, arousal float32) {
	for c, p := range b {
		valence += p * valences[c]
		arousal += p * arousals[c]
	}
	return valence, arousal
}
