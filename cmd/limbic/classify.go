package main

import (
	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/tutor"
)

func init() {
	lessonsFlag(tutorCommand(cobra.Command{
		Use:   "classify FOLDER",
		Short: "Print each route's category for every image in a folder",
		Long: "Print a JSON line for every image in a folder, with its category by the fast route, the slow route\n" +
			"and both fused. In a photo that is not a tight crop, the largest face is read.",
		Args: cobra.ExactArgs(1),
	}, func(command *cobra.Command, t *tutor.Tutor, args []string) error {
		return t.Classify(command.Context(), args[0])
	}))
}
