package main

import (
	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/tutor"
)

func init() {
	var split string
	var asJSON bool
	command, t := tutorCommand(cobra.Command{
		Use:     "eval INPUT...",
		Short:   "Score each route on labelled images",
		Long:    "Print the accuracy and the confusion matrix of each route.\n" + labelledInputs,
		Example: "  limbic eval my_other_faces -p amygdala.model:=my.model",
		Args:    cobra.MinimumNArgs(1),
	}, func(command *cobra.Command, t *tutor.Tutor, args []string) error {
		report, err := t.Evaluate(command.Context(), args, split)
		switch {
		case err != nil:
			return err
		case asJSON:
			return report.WriteJSON(t.Stdout)
		}
		return report.WriteText(t.Stdout)
	})
	command.Flags().StringVar(&split, "split", "val", "the `SPLIT` of FER+ to score")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	topicFlag(command, t)
	lessonsFlag(command, t)
}
