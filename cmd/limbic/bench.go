package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/internal/kernel"
	"github.com/limbic/limbic/node/bench"
)

func init() {
	var asJSON bool
	command := &cobra.Command{
		Use:   "bench",
		Short: "Time the node's own code, in CPU microseconds on one thread",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			times, err := bench.Run()
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			if asJSON {
				return json.NewEncoder(out).Encode(times)
			}
			for _, name := range slices.Sorted(maps.Keys(times)) {
				fmt.Fprintf(out, "%-10s %8.1f us\n", name, times[name])
			}
			_, err = fmt.Fprintln(out, "kernels:", kernel.Name())
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	root.AddCommand(command)
}
