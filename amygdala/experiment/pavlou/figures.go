package pavlou

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/maps"
)

func mapsFigures(runs []*conditioning) []experiment.Figure {
	first := runs[0]
	var layouts, before, after []experiment.Panel
	for sheet, name := range sheetNames() {
		top := slices.Max(first.after[sheet].peaks[:])
		layouts = append(layouts, experiment.Picture{Title: name + ": where the winner lies", Image: first.before[sheet].layout()})
		before = append(before, first.before[sheet].heat(name+" before", top))
		after = append(after, first.after[sheet].heat(name+" after", top))
	}

	distances := []float64{0, 1, 2, 3, 4, 5, 6, 7, 8}
	gradient := func(name string, stage func(*conditioning) *tuning) experiment.Series {
		return meanSeries(name, runs, distances, func(c *conditioning, i int) float64 { return stage(c).ring(c.cs, i) })
	}
	return []experiment.Figure{
		{Name: "maps", Columns: sheets, Aspect: 0.8, Panels: slices.Concat(layouts, before, after)},
		{Name: "maps-generalisation", Aspect: 0.3, Panels: []experiment.Panel{experiment.Lines{
			XLabel: "distance from the CS, in steps of 10 degrees", YLabel: "AM's response",
			Series: []experiment.Series{
				gradient("before conditioning", func(c *conditioning) *tuning { return &c.before[am] }),
				gradient("after", func(c *conditioning) *tuning { return &c.after[am] }),
			},
		}}},
	}
}

// cell returns where a place lies in a picture of the visual field.
func cell(place int) (x, y int) {
	return place / maps.Elevations, maps.Elevations - 1 - place%maps.Elevations
}

// layout colours each place by its winner's row and column, so that a
// topographic map looks smooth.
func (t *tuning) layout() image.Image {
	shade := func(position int) uint8 { return uint8(position * math.MaxUint8 / (t.side - 1)) }
	field := image.NewRGBA(image.Rect(0, 0, maps.Azimuths, maps.Elevations))
	for place, winner := range t.winners {
		x, y := cell(place)
		field.SetRGBA(x, y, color.RGBA{R: shade(winner / t.side), G: shade(winner % t.side), B: 150, A: math.MaxUint8})
	}
	return field
}

func (t *tuning) heat(title string, top float64) experiment.Heat {
	values := make([]float64, maps.Places)
	for place, peak := range t.peaks {
		x, y := cell(place)
		values[y*maps.Azimuths+x] = peak
	}
	return experiment.Heat{Title: title, Width: maps.Azimuths, Values: values, Max: top}
}

func maskingFigure(intact, cut []*masking) experiment.Figure {
	frames := make([]float64, len(curve{}))
	for i := range frames {
		frames[i] = float64(i)
	}
	chart := func(title string, runs []*masking, read func(responses) curve) experiment.Panel {
		return experiment.Lines{
			Title: title, XLabel: "frames of target before the mask", YLabel: "response",
			Series: []experiment.Series{
				meanSeries("neutral target", runs, frames, func(m *masking, i int) float64 { return read(m.neutral)[i] }),
				meanSeries("CS", runs, frames, func(m *masking, i int) float64 { return read(m.feared)[i] }),
				meanSeries("CS before conditioning", runs, frames, func(m *masking, i int) float64 { return read(m.habituated)[i] }),
			},
		}
	}
	return experiment.Figure{Name: "masking", Columns: 3, Aspect: 1, Panels: []experiment.Panel{
		chart("AM with the link", intact, func(r responses) curve { return r.am }),
		chart("AM without it", cut, func(r responses) curve { return r.am }),
		chart("VC's unit for the target", intact, func(r responses) curve { return r.vc }),
	}}
}

// meanSeries averages a curve over the runs.
func meanSeries[T any](name string, runs []T, x []float64, y func(run T, i int) float64) experiment.Series {
	series := experiment.Series{Name: name, X: x}
	for i := range x {
		series.Y = append(series.Y, stat.Mean(experiment.Collect(runs, func(run T) float64 { return y(run, i) }), nil))
	}
	return series
}
