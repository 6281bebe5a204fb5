// Package pavlov shows the phenomena of Pavlovian conditioning in the node's own circuit. Each is a
// claim about a group of simulated robots and its control group, which see only pictures and stimuli.
package pavlov

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/limbic/limbic/amygdala/experiment"
)

// outcome is one seed's fears in a phenomenon.
type outcome struct {
	group, control []float64
	err            error
}

// Run tests every phenomenon in several rooms, each with its own objects. A claim is measured in the
// room where the effect is least, and the plots show the mean.
func Run(options experiment.Options) (experiment.Report, error) {
	seeds := map[experiment.Length]int{experiment.Short: 1, experiment.Default: 2, experiment.Full: 20}[options.Length]
	all, labs := phenomena(), make([]*laboratory, seeds)
	for i := range labs {
		labs[i] = newLaboratory(options.Seed + uint64(i))
	}
	outcomes := experiment.Each(options, len(all)*seeds, func(i int) outcome {
		p, lab := all[i/seeds], labs[i%seeds]
		group, err := lab.test(p.group.run)
		control, controlErr := lab.test(p.control.run)
		return outcome{group, control, cmp.Or(err, controlErr)}
	})

	figure := experiment.Figure{Name: "pavlov", Columns: 3, Aspect: 0.85}
	table := experiment.Table{
		Title: fmt.Sprintf("Last point of each curve, mean of %d seeds", seeds),
		Rows:  [][]string{{"phenomenon", "group", "", "control", ""}},
	}
	var claims []experiment.Claim
	for i, p := range all {
		runs := outcomes[i*seeds:][:seeds]
		for _, run := range runs {
			if run.err != nil {
				return experiment.Report{}, fmt.Errorf("%s: %w", p.name, run.err)
			}
		}
		effects := experiment.Collect(runs, func(o outcome) float64 { return p.effect(o.group, o.control) })
		claims = append(claims, experiment.AtLeast(p.name, p.what, slices.Min(effects), p.bound))
		group := p.series(p.group, runs, func(o outcome) []float64 { return o.group })
		control := p.series(p.control, runs, func(o outcome) []float64 { return o.control })
		figure.Panels = append(figure.Panels, p.panel(group, control))
		table.Rows = append(table.Rows, []string{p.name, group.Name, last(group), control.Name, last(control)})
	}
	return experiment.Report{Claims: claims, Tables: []experiment.Table{table}, Figures: []experiment.Figure{figure}}, nil
}

func (p phenomenon) panel(series ...experiment.Series) experiment.Panel {
	if p.stages != nil {
		return experiment.Bars{Title: p.name, YLabel: "fear", Groups: p.stages, Series: series}
	}
	return experiment.Lines{Title: p.name, XLabel: p.xLabel, YLabel: "fear", Series: series}
}

// series is a group's mean curve.
func (p phenomenon) series(g group, runs []outcome, fears func(outcome) []float64) experiment.Series {
	s := experiment.Series{Name: g.name, X: p.x, Y: make([]float64, len(fears(runs[0])))}
	for _, run := range runs {
		floats.AddScaled(s.Y, 1/float64(len(runs)), fears(run))
	}
	if s.X == nil {
		s.X = floats.Span(make([]float64, len(s.Y)), 0, float64(len(s.Y)-1))
	}
	return s
}

func last(s experiment.Series) string { return fmt.Sprintf("%.2f", s.Y[len(s.Y)-1]) }
