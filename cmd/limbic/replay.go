package main

import (
	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/recording"
	"github.com/limbic/limbic/node/replay"
)

func init() {
	var options replay.Options
	command := &cobra.Command{
		Use:   "replay INPUT",
		Short: "Pass a bag, video, photo or folder of images through the circuit",
		Long: "Pass a bag, video, photo or folder of images through the circuit, and summarise the responses.\n" +
			"A bag's stimulus and teach topics are replayed too. The result is the same on every run.",
		Example: "  limbic replay clip.mp4 --jsonl -\n" +
			"  limbic replay my_bag --topic /camera/image_raw --out affect.mcap",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options.Input, options.Stdout, options.Stderr = args[0], command.OutOrStdout(), command.ErrOrStderr()
			return replay.Run(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&options.Topics, "topic", nil, "a bag's camera `TOPIC`; repeat it for several cameras")
	flags.StringVar(&options.JSONL, "jsonl", "", "write a JSON line for each frame to `FILE`; - is standard output")
	flags.StringVar(&options.Out, "out", "", "write the node's topics to an MCAP `FILE`")
	flags.StringVar(&options.Memory, "memory", "", "start from this memory `FILE`, and save what is learned to it")
	flags.StringArrayVarP(&options.Assignments, "param", "p", nil, "set a parameter, as `NAME:=VALUE`")
	flags.StringArrayVar(&options.ParamsFiles, "params-file", nil, "read parameters from a ROS parameter `FILE`")
	flags.StringVar(&options.Node, "node", "/limbic", "the node's full `NAME`, for --params-file and --out")
	flags.Float64Var(&options.Rate, "fps", recording.DefaultRate, "the frame `RATE` of a folder of images")
	dashboardFlags(flags, &options.Dashboard)
	root.AddCommand(command)
}
