package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/ros2"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func init() {
	command := &cobra.Command{
		Use:   "run [flags] [--ros-args ...]",
		Short: "Run the live node",
		Long: `Run the live node until it is interrupted.

After --ros-args come ROS's own arguments: -r FROM:=TO, -r __node:=NAME, -r __ns:=/NAMESPACE,
-p NAME:=VALUE, --params-file FILE and --log-level LEVEL.`,
		Example:               "  limbic run --ros-args -r camera/image_raw:=/image_raw -p head.profile:=head.yaml",
		DisableFlagParsing:    true, // ROS's sections are no flags
		DisableFlagsInUseLine: true,
	}
	flags := command.Flags()
	command.RunE = func(command *cobra.Command, all []string) error {
		own, section := rcl.SplitArgs(all)
		if err := flags.Parse(own); err != nil {
			return err
		}
		if flags.Changed("help") {
			return command.Help()
		}
		for _, rule := range flags.Args() {
			if !strings.Contains(rule, ":=") {
				return fmt.Errorf("unexpected argument %q: see 'limbic run --help'", rule)
			}
		}
		args, err := rcl.ParseArgs(section, flags.Args()...)
		if err != nil {
			return err
		}
		host, err := ros2.Open(rcl.Options{Name: "limbic", Args: args})
		if err != nil {
			return err
		}
		return host.Run(command.Context())
	}
	root.AddCommand(command)
}
