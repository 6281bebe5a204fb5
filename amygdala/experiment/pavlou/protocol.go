// Package pavlou runs the two experiments of Pavlou and Casey, "A Computational
// Platform for Visual Fear Conditioning", on the maps that the node uses.
package pavlou

import (
	"math/rand/v2"
	"slices"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/maps"
)

// The paper's lengths of training, in epochs of all 266 stimuli.
const (
	organisationEpochs = 700
	conditioningEpochs = 530
)

// The sheets, in the order of [maps.Network.Sheets].
const (
	lgn = iota
	lp
	vc
	am
	sheets
)

func sheetNames() []string { return []string{"LGN", "LP", "VC", "AM"} }

// schedule is our own choice. The blobs barely overlap, so order spreads slowly
// across a sheet: with a gentler start many maps freeze with a twist in them.
func schedule() maps.Schedule {
	return maps.Schedule{
		RadiusMin: 1.5, RadiusMax: 10, RadiusSpread: 250,
		RateMin: 0.01, RateMax: 1.5, RateSpread: 8,
	}
}

// seeds says how many networks an experiment trains. Each always trains for as
// long as the paper's.
func seeds(length experiment.Length) int {
	if length == experiment.Short {
		return 1
	}
	return 10
}

// place numbers a cell of the visual field, counting from 1 as the paper does.
func place(azimuth, elevation int) int { return (azimuth-1)*maps.Elevations + elevation - 1 }

// strip returns the places at one azimuth.
func strip(azimuth int) []int {
	places := make([]int, maps.Elevations)
	for i := range places {
		places[i] = place(azimuth, i+1)
	}
	return places
}

// subject is one network on its way through an experiment.
type subject struct {
	*maps.Network
	blobs []maps.Stimulus
	order *rand.Rand
	epoch int
}

// organised returns a network that has seen every stimulus, without a US.
func organised(seed uint64, direct bool) *subject {
	s := &subject{
		Network: maps.New(maps.DefaultConfig(maps.Places, maps.Places), seed),
		blobs:   maps.Blobs(),
		order:   rand.New(rand.NewPCG(seed, 1)),
	}
	s.Direct = direct
	s.train(organisationEpochs, nil)
	return s
}

// train shows every stimulus once an epoch, and the US with those in paired.
func (s *subject) train(epochs int, paired []int) {
	for range epochs {
		radius, rate := s.radius(), schedule().Rate(float64(s.epoch))
		for _, p := range s.order.Perm(maps.Places) {
			stimulus := s.blobs[p]
			if slices.Contains(paired, p) {
				stimulus.US = 1
			}
			s.Present(stimulus, radius)
			s.Learn(rate)
		}
		s.epoch++
	}
}

func (s *subject) radius() float32 { return schedule().Radius(float64(s.epoch)) }

// tuning is one sheet's answer to each stimulus.
type tuning struct {
	side    int
	winners [maps.Places]int
	peaks   [maps.Places]float64
}

// survey tests every stimulus, without the US and without learning.
func (s *subject) survey() (all [sheets]tuning) {
	for p, blob := range s.blobs {
		s.Present(blob, s.radius())
		for i, sheet := range s.Sheets() {
			all[i].side, all[i].winners[p], all[i].peaks[p] = sheet.Side(), sheet.Winner(), float64(sheet.Peak())
		}
	}
	return all
}
