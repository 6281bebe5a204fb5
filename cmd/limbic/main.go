// Command limbic gives a robot head emotional reflexes.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"gocv.io/x/gocv"
)

// version is set by the Makefile.
var version = "unknown"

// root is the program. Each command adds itself from its own file.
var root = &cobra.Command{
	Use:           "limbic",
	Short:         "Emotional reflexes for a robot head",
	Version:       version,
	SilenceErrors: true,
	SilenceUsage:  true,
}

func main() {
	gocv.SetNumThreads(0) // the images are too small for a thread pool to pay

	// The first signal ends the command's context, and a second one the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "limbic:", strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(1)
	}
}
