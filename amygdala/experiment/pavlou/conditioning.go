package pavlou

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/maps"
)

// reach is how many steps from the CS its effect on AM is spent.
const reach = 2

// conditioning is one network before and after it is conditioned.
type conditioning struct {
	cs            int
	before, after [sheets]tuning
}

// Maps runs the paper's first experiment: the maps organise, then input (6, 7)
// is paired with the US. Each claim is judged on the worst seed.
func Maps(options experiment.Options) (experiment.Report, error) {
	runs := experiment.Each(options, seeds(options.Length), func(i int) *conditioning {
		s := organised(options.Seed+uint64(i), true)
		c := &conditioning{cs: place(6, 7), before: s.survey()}
		s.train(conditioningEpochs, []int{c.cs})
		c.after = s.survey()
		return c
	})
	claims, table := judgeMaps(runs)
	return experiment.Report{Claims: claims, Tables: []experiment.Table{table}, Figures: mapsFigures(runs)}, nil
}

func judgeMaps(runs []*conditioning) (claims []experiment.Claim, table experiment.Table) {
	table = experiment.Table{
		Title: fmt.Sprintf("Mean and range over %d seeds", len(runs)),
		Rows:  [][]string{{"map", "topography", "response to the CS before", "after", "after / before"}},
	}
	least := [sheets]float64{lgn: 0.85, lp: 0.85, vc: 0.75, am: 0.6}
	for sheet, name := range sheetNames() {
		topography := experiment.Collect(runs, func(c *conditioning) float64 { return c.before[sheet].topography() })
		claims = append(claims, experiment.AtLeast("topography_"+strings.ToLower(name),
			"rank correlation of stimulus and winner distance", slices.Min(topography), least[sheet]))
		table.Rows = append(table.Rows, []string{
			name, experiment.Spread(topography),
			experiment.Spread(experiment.Collect(runs, func(c *conditioning) float64 { return c.before[sheet].peaks[c.cs] })),
			experiment.Spread(experiment.Collect(runs, func(c *conditioning) float64 { return c.after[sheet].peaks[c.cs] })),
			experiment.Spread(experiment.Collect(runs, func(c *conditioning) float64 { return c.gain(sheet) })),
		})
	}
	for source, name := range sheetNames()[:vc] {
		alignment := experiment.Collect(runs, func(c *conditioning) float64 { return c.before[vc].alignment(&c.before[source]) })
		claims = append(claims, experiment.AtLeast("alignment_"+strings.ToLower(name),
			"rank correlation of VC's and "+name+"'s winner distance", slices.Min(alignment), 0.75))
	}
	gains := experiment.Collect(runs, func(c *conditioning) float64 { return c.gain(am) })
	slopes := experiment.Collect(runs, (*conditioning).shallowestStep)
	spills := experiment.Collect(runs, (*conditioning).spill)
	changes := experiment.Collect(runs, func(c *conditioning) float64 { return math.Abs(c.gain(lgn) - 1) })
	return append(claims,
		experiment.AtLeast("conditioning", "AM's response to the CS, after / before", slices.Min(gains), 3),
		experiment.AtMost("generalisation", "AM's response 1 and 2 steps from the CS / a step nearer", slices.Max(slopes), 0.9),
		experiment.AtMost("specificity", "AM's mean response further away, after / before", slices.Max(spills), 1.25),
		experiment.AtMost("lgn_unchanged", "relative change of LGN's response to the CS", slices.Max(changes), 0.1),
	), table
}

func (c *conditioning) gain(sheet int) float64 {
	return c.after[sheet].peaks[c.cs] / c.before[sheet].peaks[c.cs]
}

// shallowestStep is the greatest ratio of AM's response to that one step nearer to the CS.
func (c *conditioning) shallowestStep() (ratio float64) {
	for distance := range reach {
		ratio = max(ratio, c.after[am].ring(c.cs, distance+1)/c.after[am].ring(c.cs, distance))
	}
	return ratio
}

// spill is the gain of AM's response to the stimuli out of the CS's reach.
func (c *conditioning) spill() float64 {
	var before, after float64
	for p := range maps.Places {
		if steps(p, c.cs) > reach {
			before, after = before+c.before[am].peaks[p], after+c.after[am].peaks[p]
		}
	}
	return after / before
}

// steps is the distance between two places, rounded.
func steps(a, b int) int { return int(math.Round(maps.Distance(a, b, maps.Elevations))) }

// ring is the mean response to the stimuli some steps from centre.
func (t *tuning) ring(centre, distance int) float64 {
	var peaks []float64
	for p, peak := range t.peaks {
		if steps(p, centre) == distance {
			peaks = append(peaks, peak)
		}
	}
	return stat.Mean(peaks, nil)
}
