package yau

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/colornames"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/experiment/robot"
)

const (
	tiles   = 12 // pictures in a strip
	tileGap = 2  // pixels
	// stripAspect leaves room for a title above a strip.
	stripAspect = 0.145
)

func (o *outcome) figures() []experiment.Figure {
	return []experiment.Figure{o.curves(), o.recall(), o.reconstructions(), o.weights()}
}

func (h *history) series(name string, value func(checkpoint) float64) experiment.Series {
	return experiment.Series{
		Name: name,
		X:    experiment.Collect(h.points, func(c checkpoint) float64 { return float64(c.cycle) / 1e6 }),
		Y:    experiment.Collect(h.points, value),
	}
}

// curves are the paper's figures 7 to 9, with the largest weight below them.
func (o *outcome) curves() experiment.Figure {
	const xLabel = "million cycles"
	var errors, weights []experiment.Panel
	for i, h := range o.paper {
		errors = append(errors, experiment.Lines{
			Title: fmt.Sprint("Experiment ", i+1), XLabel: xLabel, YLabel: "reconstruction error",
			Series: []experiment.Series{
				h.series("BLA", func(c checkpoint) float64 { return c.blaError }),
				h.series("CeA", func(c checkpoint) float64 { return c.ceaError }),
			},
		})
		weights = append(weights, experiment.Lines{
			XLabel: xLabel, YLabel: "largest weight",
			Series: []experiment.Series{h.series("", func(c checkpoint) float64 { return c.largestWeight })},
		})
	}
	return experiment.Figure{Name: "yau-curves", Columns: len(o.paper), Panels: append(errors, weights...)}
}

func (o *outcome) recall() experiment.Figure {
	paper := experiment.Lines{Title: "The paper's training", XLabel: "million cycles", YLabel: "faces recalled"}
	for i, h := range o.paper {
		paper.Series = append(paper.Series, h.series(fmt.Sprint("experiment ", i+1), func(c checkpoint) float64 { return c.recalled }))
	}
	own := experiment.Lines{Title: "Ours, a line for each seed", XLabel: "cycles", YLabel: paper.YLabel}
	for _, p := range o.own {
		own.Series = append(own.Series, p.progress)
	}
	return experiment.Figure{Name: "yau-recall", Columns: 2, Aspect: 0.6, Panels: []experiment.Panel{paper, own}}
}

// reconstructions is the paper's figure 10.
func (o *outcome) reconstructions() experiment.Figure {
	bounded := o.paper[2]
	var drawings, edges, rebuilt, paired, repaired [][]float32
	for i := range tiles {
		pose := i * (robot.Poses - 1) / (tiles - 1)
		drawing, f := make([]float32, robot.Pixels), o.faces[pose]
		for j, grey := range centred(pose).Pix {
			drawing[j] = float32(grey) / math.MaxUint8
		}
		drawings, edges = append(drawings, drawing), append(edges, f.edges)
		rebuilt = append(rebuilt, slices.Clone(bounded.BLA.Reconstruct(f.edges)))
		paired = append(paired, sideways(bounded.ceaInput(f)))
		repaired = append(repaired, sideways(bounded.CeA.Reconstruct(bounded.ceaInput(f))))
	}
	return experiment.Figure{Name: "yau-reconstructions", Aspect: stripAspect, Panels: []experiment.Panel{
		strip("Our drawings", drawings, robot.Width),
		strip("Their edges, BLA's input", edges, robot.Width),
		strip("BLA's reconstruction in experiment 3", rebuilt, robot.Width),
		strip("CeA's input: BLA's code, and the response in the last column", paired, codeSide+1),
		strip("CeA's reconstruction", repaired, codeSide+1),
	}}
}

// codeSide is the edge of the square in which BLA's code is drawn.
const codeSide = 8

// sideways lays CeA's input out as the paper does, with the response as a ninth column.
func sideways(input []float32) []float32 {
	picture := make([]float32, codeSide*(codeSide+1))
	for row := range codeSide {
		copy(picture[row*(codeSide+1):], input[row*codeSide:][:codeSide])
	}
	for row, response := range input[hidden:] {
		picture[row*(codeSide+1)+codeSide] = response
	}
	return picture
}

// weights is the paper's figures 6 and 11.
func (o *outcome) weights() experiment.Figure {
	top, bounded := o.paper[0].BLA, o.paper[2].BLA
	return experiment.Figure{Name: "yau-weights", Aspect: stripAspect, Panels: []experiment.Panel{
		weightStrip("Experiment 1, generative", func(unit, pixel int) float32 { return top.Generation.Weights.Row(unit)[pixel] }),
		weightStrip("Experiment 3, recognition", func(unit, pixel int) float32 { return bounded.Recognition.Weights.Row(pixel)[unit] }),
		weightStrip("Experiment 3, generative", func(unit, pixel int) float32 { return bounded.Generation.Weights.Row(unit)[pixel] }),
	}}
}

// weightStrip shows the units with the strongest weights. Zero is mid-grey.
func weightStrip(title string, weight func(unit, pixel int) float32) experiment.Panel {
	units := make([][]float32, hidden)
	for unit := range units {
		for pixel := range robot.Pixels {
			units[unit] = append(units[unit], weight(unit, pixel))
		}
	}
	slices.SortStableFunc(units, func(a, b []float32) int { return cmp.Compare(spanOf(b).reach(), spanOf(a).reach()) })
	reach := spanOf(units[0]).reach()
	for _, unit := range units {
		for pixel, w := range unit {
			unit[pixel] = (1 + w/reach) / 2
		}
	}
	return strip(fmt.Sprintf("%s: black is -%.2g, white %.2g", title, reach, reach), units[:tiles], robot.Width)
}

// strip sets pictures of one width side by side, each stretched to the size of
// a face. Their values run from 0 to 1.
func strip(title string, pictures [][]float32, width int) experiment.Panel {
	canvas := image.NewRGBA(image.Rect(0, 0, len(pictures)*(robot.Width+tileGap), robot.Height))
	draw.Draw(canvas, canvas.Bounds(), image.NewUniform(colornames.Lightsteelblue), image.Point{}, draw.Src)
	for i, picture := range pictures {
		height := len(picture) / width
		for y := range robot.Height {
			for x := range robot.Width {
				value := picture[y*height/robot.Height*width+x*width/robot.Width]
				canvas.Set(i*(robot.Width+tileGap)+x, y, color.Gray{Y: uint8(value * math.MaxUint8)})
			}
		}
	}
	return experiment.Picture{Title: title, Image: canvas}
}
