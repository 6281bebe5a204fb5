// Package replay passes a recording through the circuit and writes down the responses.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/progress"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/recording"
)

// A single photo is shown for half a second, so that the slow route and the face settle on it.
const (
	stillFrames = recording.DefaultRate / 2
	stillPeriod = time.Second / recording.DefaultRate
)

// Options says what to replay and where the results go.
type Options struct {
	Input  string
	Topics []string // a bag's cameras; without any, the only one, else image_topics if that is set
	Rate   float64  // frames a second of a folder of images

	Node        string   // the full name that the circuit goes by, in parameter files and the output bag
	ParamsFiles []string // applied in order, before Assignments
	Assignments []string // each "name:=value"

	JSONL  string // a file of JSON lines; "-" is Stdout
	Out    string // an MCAP file
	Memory string // a memory file to start from, and to save to

	Dashboard dashboard.Options // paces the replay to real time

	Stdout, Stderr io.Writer
}

// player is one replay under way.
type player struct {
	Options
	input   *recording.Recording
	circuit *circuit.Circuit
	screen  *dashboard.Replay // nil unless it is wanted
	outputs []output
	console *console
	tally   tally
}

// Run replays the input to its end, or until ctx ends. Either way the outputs are left whole.
func Run(ctx context.Context, options Options) error {
	p := &player{Options: options, console: newConsole(options.Stderr)}
	p.Node = path.Join("/", p.Node)
	settings, err := p.parameters()
	if err != nil {
		return err
	}
	reading := recording.Options{Topics: p.Topics, Rate: p.Rate, Warn: p.console.warn}
	if !slices.Equal(settings.ImageTopics, params.Default().ImageTopics) {
		reading.Usual = settings.ImageTopics
	}
	if p.input, err = recording.Open(p.Input, reading); err != nil {
		return err
	}
	defer p.input.Close()
	if err := p.checkPaths(settings); err != nil {
		return err
	}
	if err := settings.Set("image_topics", p.input.Cameras); err != nil {
		return err
	}
	if p.circuit, err = circuit.New(settings); err != nil {
		return err
	}
	defer p.circuit.Close()
	if p.Dashboard.Wanted() {
		if p.screen, err = dashboard.ServeReplay(p.circuit, p.input.Cameras, p.Dashboard.Port); err != nil {
			return err
		}
		defer p.screen.Close()
		fmt.Fprintln(p.Stderr, "waiting for a browser at", p.screen.URL())
	}

	err = p.openOutputs()
	if err == nil {
		err = p.play(ctx)
	}
	for _, o := range p.outputs {
		if closing := o.close(); err == nil {
			err = closing
		}
	}
	if err == nil {
		p.tally.summarise(p.Stderr, p.input.Cameras)
	}
	return err
}

func (p *player) parameters() (params.Params, error) {
	settings := params.Default()
	for _, file := range p.ParamsFiles {
		if err := settings.LoadFile(file, p.Node); err != nil {
			return settings, err
		}
	}
	for _, assignment := range p.Assignments {
		if err := settings.Assign(assignment); err != nil {
			return settings, err
		}
	}
	return settings, nil
}

func (p *player) play(ctx context.Context) error {
	if p.JSONL != standardOutput || !progress.IsTerminal(p.Stdout) { // or the lines would run into the bar
		p.console.begin(p.input.Frames)
	}
	defer p.console.end()
	var lastBad error
	for e := range p.input.Events {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at frame %d", p.tally.frames)
		}
		began := time.Now()
		response, err := p.apply(e)
		p.tally.add(e, response, err)
		switch {
		case err != nil:
			p.console.warner.Warnf("%s: skipped: %v", e.Source, err)
			if e.Kind == recording.Frame {
				lastBad = fmt.Errorf("%s: %w", e.Source, err)
			}
		case e.Kind == recording.Frame:
			if err := p.emit(ctx, e, response, time.Since(began)); err != nil {
				return err
			}
		}
		if e.Kind == recording.Frame {
			p.console.advance()
		}
	}
	switch {
	case p.tally.frames > 0:
		return nil
	case lastBad != nil:
		return fmt.Errorf("no frame could be used (%d skipped): %w", p.tally.skipped, lastBad)
	}
	return errors.New(p.Input + " holds no frame that can be read")
}

// emit hands a frame's response to the outputs and the dashboard.
func (p *player) emit(ctx context.Context, e recording.Event, response circuit.Response, took time.Duration) error {
	for _, o := range p.outputs {
		if err := o.write(e, response); err != nil {
			return err
		}
	}
	if p.screen == nil {
		return nil
	}
	return p.screen.Show(ctx, e.Frame, response, e.Time, took)
}

// apply hands an event to the circuit. Only a frame has a response.
func (p *player) apply(e recording.Event) (response circuit.Response, err error) {
	switch {
	case e.Err != nil:
		return response, e.Err
	case e.Kind == recording.Stimulus:
		return response, p.circuit.Stimulate(e.Intensity, e.Time)
	case e.Kind == recording.Teach:
		category, err := emotion.Parse(e.Category)
		if err != nil {
			return response, err
		}
		return response, p.circuit.Teach(category, e.Time)
	case p.input.Still:
		for i := 0; i < stillFrames && err == nil; i++ {
			response, err = p.circuit.Step(0, e.Frame, circuit.Moment{Arrival: time.Duration(i) * stillPeriod})
		}
		response.Frame = 0
		return response, err
	}
	return p.circuit.Step(e.Camera, e.Frame, circuit.Moment{Arrival: e.Time, Stamp: e.Header.Stamp.Duration()})
}
