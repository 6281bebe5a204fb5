// Command limbic gives a robot head emotional reflexes.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/internal/native"
)

// signalEcho is how long further signals are ignored: launch files pass on the Ctrl-C that the node has had already.
const signalEcho = 3 * time.Second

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
	native.Prepare()

	// The first signal ends the command's context, and a later one the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })

	if command, err := root.ExecuteContextC(ctx); err != nil {
		if command != root && !command.DisableFlagParsing && command.Flags().Parsed() && command.ValidateArgs(command.Flags().Args()) != nil {
			err = fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		fmt.Fprintln(os.Stderr, "limbic:", strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(1)
	}
}
