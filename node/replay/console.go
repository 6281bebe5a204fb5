package replay

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/schollz/progressbar/v3"

	"github.com/limbic/limbic/internal/progress"
	"github.com/limbic/limbic/internal/throttle"
)

// console writes warnings and, on a terminal, shows the progress below them.
type console struct {
	out    io.Writer
	bar    *progressbar.ProgressBar // nil unless one is showing
	log    *slog.Logger
	warner *throttle.Warner
}

func newConsole(out io.Writer) *console {
	c := &console{out: out}
	c.log = slog.New(c)
	c.warner = throttle.New(c.log)
	return c
}

// begin shows a bar for the given number of frames, or a spinner if that is 0.
func (c *console) begin(frames int) {
	c.bar = progress.New(c.out, "frames", cmp.Or(frames, -1))
}

func (c *console) advance() {
	if c.bar != nil {
		_ = c.bar.Add(1) // a video may hold more frames than it states
	}
}

func (c *console) end() {
	if c.bar != nil {
		_ = c.bar.Finish()
		c.bar = nil
	}
}

// Handle implements slog.Handler, as do the methods below. It prints a record's message alone.
func (c *console) Handle(_ context.Context, record slog.Record) error {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	_, err := fmt.Fprintln(c.out, "warning:", record.Message)
	return err
}

func (c *console) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (c *console) WithAttrs([]slog.Attr) slog.Handler               { return c }
func (c *console) WithGroup(string) slog.Handler                    { return c }

func (c *console) warn(text string) { c.log.Warn(text) }
