package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/ros1"
	"github.com/limbic/limbic/node/ros2"
	"github.com/limbic/limbic/node/ros2/rcl"
)

func init() {
	command := &cobra.Command{
		Use:   "run [flags] [--ros-args ...]",
		Short: "Run the live node",
		Long: "Run the live node until it is interrupted.\n" +
			"After --ros-args come ROS's own arguments: -r FROM:=TO, -r __node:=NAME, -r __ns:=/NAMESPACE,\n" +
			"-p NAME:=VALUE, --params-file FILE and --log-level LEVEL.",
		Example: "  limbic run --ros-args -r camera/image_raw:=/image_raw -p head.profile:=head.yaml\n" +
			"  limbic run --ros1 camera/image_raw:=/usb_cam/image_raw",
		DisableFlagParsing: true, // ROS's sections are no flags
	}
	flags := command.Flags()
	onROS1 := flags.Bool("ros1", false, "join a ROS 1 master instead of ROS 2")
	var page dashboard.Options
	dashboardFlags(flags, &page)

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
		if *onROS1 {
			return runROS1(command.Context(), flags.Args(), section, page)
		}
		return runROS2(command.Context(), flags.Args(), section, page)
	}
	root.AddCommand(command)
}

func runROS1(ctx context.Context, rules, section []string, page dashboard.Options) error {
	host, err := ros1.Start(ctx, rules, section, os.Stderr)
	if errors.Is(err, context.Canceled) {
		return nil // interrupted while waiting for the master
	}
	if err != nil {
		return err
	}
	return runWithDashboard(ctx, host.Run, host.Live, host.Log, page)
}

func runROS2(ctx context.Context, rules, section []string, page dashboard.Options) error {
	args, err := rcl.ParseArgs(section, rules...)
	if err != nil {
		return err
	}
	host, err := ros2.Open(rcl.Options{Name: "limbic", Args: args})
	if err != nil {
		return err
	}
	return runWithDashboard(ctx, host.Run, host.Live, host.Log, page)
}

func runWithDashboard(ctx context.Context, run func(context.Context) error, node *live.Node, log *slog.Logger, page dashboard.Options) error {
	if !page.Wanted() {
		return run(ctx)
	}
	server, err := dashboard.Serve(node, page.Port)
	if err != nil {
		node.SetActive(false)
		ended, end := context.WithCancel(ctx)
		end()
		return errors.Join(err, run(ended)) // which only releases the node
	}
	defer server.Close()
	log.Info("the dashboard is at " + server.URL())
	return run(ctx)
}
