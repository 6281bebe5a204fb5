package tutor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/limbic/limbic/amygdala/emotion"
)

// Score is how one route did.
type Score struct {
	Route    string  `json:"route"`
	Examples int     `json:"examples"`
	Accuracy float64 `json:"accuracy"`
	Balanced float64 `json:"balanced"` // the mean accuracy of the categories that have examples
	// Confusion counts the examples by true category, and then by the one that was read.
	Confusion [emotion.Count][emotion.Count]int `json:"confusion"`
	// Unique leaves out the faces of FER+ that also stand in another split, if there are any.
	Unique *Score `json:"without_duplicates,omitempty"`
}

// Report holds a Score for each of the routes fast, slow, cortex and fused.
type Report []Score

// Evaluate scores the model that the parameters name. Of FER+ it takes the given split.
func (t *Tutor) Evaluate(ctx context.Context, inputs []string, split string) (Report, error) {
	a, err := t.appraiser()
	if err != nil {
		return nil, err
	}
	defer a.Close()
	examples, err := t.load(ctx, inputs, split)
	if err != nil {
		return nil, err
	}
	defer t.hideProgress()
	var report Report
	for _, route := range []string{"fast", "slow", "cortex", "fused"} {
		report = append(report, Score{Route: route, Unique: &Score{Route: route}})
	}
	for i, e := range examples {
		r, err := a.Appraise(e.Example)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		for route, belief := range []emotion.Belief{r.Fast, r.Slow, r.Cortex, r.Fused} {
			report[route].count(e.Votes.Best(), belief.Best())
			if !e.duplicate {
				report[route].Unique.count(e.Votes.Best(), belief.Best())
			}
		}
		t.progress("reading", i+1, len(examples))
	}
	for route, score := range report {
		if score.Unique.Examples == score.Examples {
			report[route].Unique = nil
		}
	}
	return report, nil
}

func (s *Score) count(truth, read emotion.Category) {
	s.Confusion[truth][read]++
	s.Examples++
	var right, recalls, categories float64
	for category, row := range s.Confusion {
		if total := sum(row); total > 0 {
			right += float64(row[category])
			recalls += float64(row[category]) / total
			categories++
		}
	}
	s.Accuracy, s.Balanced = right/float64(s.Examples), recalls/categories
}

func sum(row [emotion.Count]int) (total float64) {
	for _, count := range row {
		total += float64(count)
	}
	return total
}

func (s *Score) String() string {
	return fmt.Sprintf("%.1f%% of %d, balanced %.1f%%", 100*s.Accuracy, s.Examples, 100*s.Balanced)
}

// WriteJSON writes the report as a JSON list.
func (r Report) WriteJSON(out io.Writer) error { return json.NewEncoder(out).Encode(r) }

// WriteText writes each route's accuracy and confusion matrix.
func (r Report) WriteText(out io.Writer) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, s := range r {
		heading := fmt.Sprintf("%s: %s", s.Route, &s)
		if s.Unique != nil {
			heading += fmt.Sprintf("; without duplicates %s", s.Unique)
		}
		fmt.Fprintf(table, "%s\nis \\ read as\t", heading)
		for category := range emotion.Category(emotion.Count) {
			fmt.Fprintf(table, "%s\t", category)
		}
		for category, row := range s.Confusion {
			fmt.Fprintf(table, "\n%s\t", emotion.Category(category))
			for _, count := range row {
				fmt.Fprintf(table, "%d\t", count)
			}
		}
		fmt.Fprint(table, "\n\n")
	}
	_ = table.Flush() // a strings.Builder cannot fail
	_, err := io.WriteString(out, strings.TrimSuffix(text.String(), "\n"))
	return err
}
