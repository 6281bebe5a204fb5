package experiment

import (
	"bytes"
	"image/png"
	"os"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

const (
	figureWidth = 9.5 * vg.Inch
	panelGap    = 4 * vg.Millimeter
	// defaultAspect is a panel's height over its width.
	defaultAspect = 0.72
)

// Figure is a grid of panels, filled row by row and saved as one picture.
type Figure struct {
	Name    string // the file's, without extension
	Columns int
	Aspect  float64 // a panel's height over its width; 0 suits charts
	Panels  []Panel
}

// Panel is one chart of a figure: [Lines], [Bars], [Heat] or [Picture].
type Panel interface {
	draw(p *plot.Plot) error
}

func (f Figure) save(path string) error {
	columns := max(f.Columns, 1)
	tiles := draw.Tiles{
		Rows: (len(f.Panels) + columns - 1) / columns, Cols: columns,
		PadX: panelGap, PadY: panelGap,
		PadTop: panelGap / 2, PadBottom: panelGap / 2, PadLeft: panelGap / 2, PadRight: panelGap,
	}
	aspect := f.Aspect
	if aspect == 0 {
		aspect = defaultAspect
	}
	canvas := vgimg.New(figureWidth, figureWidth*vg.Length(aspect*float64(tiles.Rows)/float64(columns)))
	for i, panel := range f.Panels {
		p := newPlot()
		if err := panel.draw(p); err != nil {
			return err
		}
		p.Draw(tiles.At(draw.New(canvas), i%columns, i/columns))
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, canvas.Image()); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

func newPlot() *plot.Plot {
	sans := func(points vg.Length) font.Font {
		return font.Font{Typeface: "Liberation", Variant: "Sans", Size: points}
	}
	p := plot.New()
	p.Title.TextStyle.Font = sans(11)
	p.Legend.TextStyle.Font = sans(9)
	p.Legend.Top, p.Legend.Padding = true, vg.Points(2)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans(10)
		axis.Tick.Label.Font = sans(9)
	}
	return p
}
