package main

import (
	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/node/tutor"
)

const labelledInputs = "An INPUT is a folder with a subfolder of images for each category (excitement, calm, depression,\n" +
	"stress), a bag with messages on /limbic/teach, or a folder of FER+ files."

func init() {
	var out string
	var fresh bool
	command, t := tutorCommand(cobra.Command{
		Use:     "train INPUT...",
		Short:   "Fit the amygdala to your own labelled images",
		Long:    "Refine the built-in model, or the one in amygdala.model, and write the result.\n" + labelledInputs,
		Example: "  limbic train my_faces --out my.model\n  limbic run --ros-args -p amygdala.model:=my.model",
		Args:    cobra.MinimumNArgs(1),
	}, func(command *cobra.Command, t *tutor.Tutor, args []string) error {
		return t.Train(command.Context(), args, out, fresh)
	})
	command.Flags().StringVarP(&out, "out", "o", "amygdala.model", "write the model to `FILE`")
	command.Flags().BoolVar(&fresh, "fresh", false, "start from random weights, which needs thousands of faces")
	topicFlag(command, t)
}

// tutorCommand adds a command that takes parameters and hands a Tutor to run.
func tutorCommand(command cobra.Command, run func(*cobra.Command, *tutor.Tutor, []string) error) (*cobra.Command, *tutor.Tutor) {
	t := &tutor.Tutor{}
	assignments := command.Flags().StringArrayP("param", "p", nil, "set a parameter, as `NAME:=VALUE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		t.Params, t.Stdout, t.Stderr = params.Default(), command.OutOrStdout(), command.ErrOrStderr()
		for _, assignment := range *assignments {
			if err := t.Params.Assign(assignment); err != nil {
				return err
			}
		}
		return run(command, t, args)
	}
	root.AddCommand(&command)
	return &command, t
}

func topicFlag(command *cobra.Command, t *tutor.Tutor) {
	command.Flags().StringSliceVar(&t.Topics, "topic", nil, "a bag's camera `TOPIC`; repeat it for several cameras")
}

func lessonsFlag(command *cobra.Command, t *tutor.Tutor) {
	command.Flags().StringVar(&t.Memory, "memory", "", "also use what was taught in this memory `FILE`")
}
