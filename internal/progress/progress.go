// Package progress shows how far a long job has come.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redrawEvery = 100 * time.Millisecond

// New makes a bar of so many steps, or a spinner for -1. It shows only if out is a terminal.
func New(out io.Writer, description string, steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, progressbar.OptionSetWriter(out), progressbar.OptionSetVisibility(IsTerminal(out)),
		progressbar.OptionSetDescription(description), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(redrawEvery), progressbar.OptionClearOnFinish())
}

// IsTerminal reports whether a person is reading out.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
