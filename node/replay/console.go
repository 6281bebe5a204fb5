package replay

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/limbic/limbic/internal/throttle"
)

const redrawEvery = 100 * time.Millisecond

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
	if isTerminal(c.out) {
		c.bar = progressbar.NewOptions(cmp.Or(frames, -1), progressbar.OptionSetWriter(c.out),
			progressbar.OptionThrottle(redrawEvery), progressbar.OptionShowCount(), progressbar.OptionShowIts(),
			progressbar.OptionSetItsString("frames"), progressbar.OptionClearOnFinish())
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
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
