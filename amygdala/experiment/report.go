// Package experiment holds what the experiments share: claims that are checked
// against measurements, their table and JSON, and figures.
package experiment

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

// Length says how long an experiment trains.
type Length int

// The lengths.
const (
	Default Length = iota // a minute at most
	Short                 // seconds, for tests
	Full                  // as long as in the paper
)

// Options are the settings of any experiment.
type Options struct {
	Length Length
	// Seed is the first seed. Further runs count up from it.
	Seed uint64
	// Progress, if set, is told how many of the experiment's runs are done.
	// It is never called from two goroutines at once.
	Progress func(done, total int)
}

// Report is an experiment's outcome.
type Report struct {
	Claims  []Claim
	Tables  []Table
	Figures []Figure
}

// Table holds measurements that back the claims. Its first row is the heading.
type Table struct {
	Title string
	Rows  [][]string
}

// Err names the claims that do not hold, and is nil if all do.
func (r Report) Err() error {
	if failed := r.Failed(); len(failed) > 0 {
		return fmt.Errorf("claims that do not hold: %s", strings.Join(failed, ", "))
	}
	return nil
}

// Failed returns the names of the claims that do not hold.
func (r Report) Failed() (names []string) {
	for _, claim := range r.Claims {
		if !claim.Holds {
			names = append(names, claim.Name)
		}
	}
	return names
}

// WriteJSON writes the claims as a JSON list.
func (r Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r.Claims)
}

// WriteText writes the claims as a table, then the other tables.
func (r Report) WriteText(w io.Writer) error {
	const gap = 2
	out := tabwriter.NewWriter(w, 0, 0, gap, ' ', 0)
	var text strings.Builder
	text.WriteString("claim\texpected\tmeasured\tholds\n")
	for _, claim := range r.Claims {
		verdict := "NO"
		if claim.Holds {
			verdict = "yes"
		}
		fmt.Fprintf(&text, "%s\t%s\t%.4g\t%s\n", claim.Name, claim.Expected, claim.Measured, verdict)
	}
	for _, table := range r.Tables {
		fmt.Fprintf(&text, "\n%s\n", table.Title)
		for _, row := range table.Rows {
			fmt.Fprintln(&text, strings.Join(row, "\t"))
		}
	}
	if _, err := io.WriteString(out, text.String()); err != nil {
		return err
	}
	return out.Flush()
}

// SaveFigures writes each figure to dir as NAME.png.
func (r Report) SaveFigures(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, figure := range r.Figures {
		if err := figure.save(filepath.Join(dir, figure.Name+".png")); err != nil {
			return fmt.Errorf("figure %s: %w", figure.Name, err)
		}
	}
	return nil
}
