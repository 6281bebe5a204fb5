package main

import (
	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/demo"
)

func init() {
	var options demo.Options
	command := &cobra.Command{
		Use:   "demo [WEBCAM or VIDEO]",
		Short: "Watch the node startle, learn a fear and lose it",
		Long: "Run the live node on a built-in story of under a minute, or on a webcam or a video, with the dashboard on.\n" +
			"It cannot reach a real robot: it keeps to loopback and its own namespace, and saves no memory.",
		Example: "  limbic demo\n  limbic demo /dev/video0\n  limbic demo clip.mp4 --loop",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Input = args[0]
			}
			options.Out = command.OutOrStdout()
			return demo.Run(command.Context(), options)
		},
	}
	command.Flags().BoolVar(&options.Loop, "loop", false, "start again at the end, until Ctrl-C")
	command.Flags().StringVar(&options.Head, "head", "", "the head `PROFILE`: default, yau, inmoov or a file")
	dashboardPortFlag(command.Flags(), &options.Port)
	root.AddCommand(command)
}
