package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/soak"
)

func init() {
	var frames int
	command := &cobra.Command{
		Use:   "soak",
		Short: "Run the live node for a long time on loopback, and check that it neither leaks nor drifts",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			out := command.OutOrStdout()
			if err := soak.Run(command.Context(), frames, soak.DefaultLimits(), out); err != nil {
				return err
			}
			_, err := fmt.Fprintln(out, "the soak passed")
			return err
		},
	}
	command.Flags().IntVar(&frames, "frames", 1_000_000, "how many frames to push")
	root.AddCommand(command)
}
