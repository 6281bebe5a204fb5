package yau

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/experiment/robot"
)

const (
	// guessing is the score of always giving the commonest label.
	guessing = 57
	// paperRecall is the paper's score, on its own photographs.
	paperRecall = 121
)

func (o *outcome) claims() []experiment.Claim {
	top, bounded := o.paper[0], o.paper[2]
	claims := []experiment.Claim{
		experiment.AtLeast("unbounded_runs_away", "experiment 1's largest weight", top.last().largestWeight, 10),
		experiment.AtLeast("unbounded_keeps_growing", "that weight / the same halfway through",
			top.last().largestWeight/top.at(1, 2).largestWeight, 1.05),
		experiment.AtMost("no_overtraining", "its BLA error in the second half / the least until then (paper: it rises)",
			top.relapse(), 1.1),
		experiment.AtMost("bounded_stays_stable", "experiment 3's BLA error in the second half / the least until then",
			bounded.relapse(), 1.1),
		experiment.Between("paper_recall", fmt.Sprintf("faces that experiment 3 recalls (paper: %d)", paperRecall),
			bounded.last().recalled, guessing+1, robot.Poses-1),
		experiment.AtLeast("recall", fmt.Sprintf("faces recalled after %d cycles, worst of %d seeds", o.ownCycles, o.seeds),
			slices.Min(o.ownScores(o.faces)), robot.Poses),
		experiment.AtLeast("held_out", "faces recalled that were left out of training", floats.Sum(o.heldOut), guessing+1),
	}
	for _, t := range o.trials {
		claims = append(claims, experiment.AtLeast(t.name, "faces recalled with "+t.description+", worst seed",
			slices.Min(o.ownScores(t.faces)), guessing+1))
	}
	return claims
}

func (o *outcome) ownScores(faces []face) []float64 {
	return experiment.Collect(o.own, func(p *pupil) float64 { return recalled(p, faces) })
}

func (o *outcome) tables() []experiment.Table {
	return []experiment.Table{o.recallTable(), o.rangeTable()}
}

func (o *outcome) recallTable() experiment.Table {
	rows := [][]string{{"input", "experiment 1", "experiment 2", "experiment 3", "ours, mean and range"}}
	for _, t := range append([]trial{{description: "the training faces", faces: o.faces}}, o.trials...) {
		row := []string{t.description}
		for _, h := range o.paper {
			row = append(row, fmt.Sprint(recalled(h, t.faces)))
		}
		rows = append(rows, append(row, experiment.Spread(o.ownScores(t.faces))))
	}
	return experiment.Table{
		Title: fmt.Sprintf("Faces recalled of %d, on our own drawings; guessing scores %d", robot.Poses, guessing),
		Rows:  rows,
	}
}

// rangeTable is the paper's Tables III to V, at the same fractions of each run.
func (o *outcome) rangeTable() experiment.Table {
	names := slices.Concat([]string{"experiment", "cycles", "BLA error", "CeA error"}, parameterNames())
	rows := make([][]string, len(names))
	addColumn := func(cells []string) {
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	addColumn(names)
	for i, h := range o.paper {
		for _, c := range []checkpoint{h.at(h.early, h.late), h.last()} {
			cells := []string{strconv.Itoa(i + 1), strconv.Itoa(c.cycle), fmt.Sprintf("%.4f", c.blaError), fmt.Sprintf("%.4f", c.ceaError)}
			for _, s := range c.spans {
				cells = append(cells, fmt.Sprintf("[%.1f, %.1f]", s.low, s.high))
			}
			addColumn(cells)
		}
	}
	return experiment.Table{Title: "Ranges of the parameters, as in the paper's Tables III to V", Rows: rows}
}
