package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/head"
)

func init() {
	command := &cobra.Command{
		Use:   "head",
		Short: "Check, draw or start a head profile",
		Long:  "A PROFILE is a YAML file, or one of the shipped default, yau and inmoov.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		profileCommand("check", "Check a profile and show how it was understood", (*head.Profile).Describe),
		profileCommand("draw", "Print a profile's poses as an SVG picture", func(profile *head.Profile, out io.Writer) error {
			_, err := fmt.Fprint(out, profile.DrawPoses())
			return err
		}),
		&cobra.Command{
			Use:     "init URDF",
			Short:   "Print a first profile, from a URDF's joints and limits",
			Example: "  limbic head init robot.urdf > head.yaml",
			Args:    cobra.ExactArgs(1),
			RunE: func(command *cobra.Command, args []string) error {
				text, err := head.FromURDF(args[0])
				if err == nil {
					_, err = fmt.Fprint(command.OutOrStdout(), text)
				}
				return err
			},
		},
	)
	root.AddCommand(command)
}

func profileCommand(name, short string, show func(*head.Profile, io.Writer) error) *cobra.Command {
	return &cobra.Command{
		Use:   name + " PROFILE",
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			profile, err := head.Load(args[0])
			if err != nil {
				return err
			}
			return show(profile, command.OutOrStdout())
		},
	}
}
