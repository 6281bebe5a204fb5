package experiment

import (
	"image"
	"image/color"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// legendRoom is the share of the data's range left free for each legend entry.
const legendRoom = 0.13

// Series is one named curve, or one bar of each group.
type Series struct {
	Name string
	X, Y []float64 // a nil X counts from 1; bars ignore X
}

// Lines is a line chart.
type Lines struct {
	Title, XLabel, YLabel string
	Series                []Series
}

func (l Lines) draw(p *plot.Plot) error {
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = l.Title, l.XLabel, l.YLabel
	for i, series := range l.Series {
		points := make(plotter.XYs, len(series.Y))
		for j, y := range series.Y {
			points[j] = plotter.XY{X: float64(j + 1), Y: y}
			if series.X != nil {
				points[j].X = series.X[j]
			}
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return err
		}
		line.Color, line.Width = colour(i), vg.Points(1.5)
		p.Add(line)
		if series.Name != "" {
			p.Legend.Add(series.Name, line)
		}
	}
	makeRoom(p, l.Series)
	return nil
}

// Bars is a bar chart with a bar of each series in each group.
type Bars struct {
	Title, YLabel string
	Groups        []string
	Series        []Series
}

func (b Bars) draw(p *plot.Plot) error {
	const width = 13 // points
	p.Title.Text, p.Y.Label.Text = b.Title, b.YLabel
	for i, series := range b.Series {
		bars, err := plotter.NewBarChart(plotter.Values(series.Y), width)
		if err != nil {
			return err
		}
		bars.Color, bars.LineStyle.Width = colour(i), 0
		bars.Offset = width * vg.Length(2*i+1-len(b.Series)) / 2
		p.Add(bars)
		if series.Name != "" {
			p.Legend.Add(series.Name, bars)
		}
	}
	p.NominalX(b.Groups...)
	p.X.Min, p.X.Max = -0.5, float64(len(b.Groups))-0.5
	makeRoom(p, b.Series)
	return nil
}

// makeRoom starts the y axis at zero or below and keeps the legend off the data.
func makeRoom(p *plot.Plot, all []Series) {
	p.Y.Min = min(p.Y.Min, 0)
	span := p.Y.Max - p.Y.Min
	for _, series := range all {
		if series.Name != "" {
			p.Y.Max += legendRoom * span
		}
	}
}

// colour cycles through Okabe and Ito's palette, which suits colour-blind readers.
func colour(i int) color.Color {
	palette := [...]color.RGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255},
		{204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255},
	}
	return palette[i%len(palette)]
}

// Heat shows a grid of values, from black at Min through red to white at Max.
type Heat struct {
	Title    string
	Width    int
	Values   []float64 // row by row, from the top
	Min, Max float64
}

func (h Heat) draw(p *plot.Plot) error {
	shades := moreland.BlackBody()
	shades.SetMax(1)
	cells := image.NewRGBA(image.Rect(0, 0, h.Width, len(h.Values)/h.Width))
	for i, value := range h.Values {
		var level float64
		if value > h.Min {
			level = min((value-h.Min)/(h.Max-h.Min), 1)
		}
		shade, err := shades.At(level)
		if err != nil {
			return err
		}
		cells.Set(i%h.Width, i/h.Width, shade)
	}
	return Picture{h.Title, cells}.draw(p)
}

// Picture shows an image, stretched to the panel.
type Picture struct {
	Title string
	Image image.Image
}

func (pic Picture) draw(p *plot.Plot) error {
	// The plot interpolates, which would smear a small image's cells.
	const crispWidth = 900
	size := pic.Image.Bounds().Size()
	crisp := image.NewRGBA(image.Rectangle{Max: size.Mul(max(crispWidth/size.X, 1))})
	xdraw.NearestNeighbor.Scale(crisp, crisp.Bounds(), pic.Image, pic.Image.Bounds(), xdraw.Src, nil)
	p.Title.Text = pic.Title
	p.HideAxes()
	p.X.Padding, p.Y.Padding = 0, 0
	p.Add(plotter.NewImage(crisp, 0, 0, 1, 1))
	return nil
}
