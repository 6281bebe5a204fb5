package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/limbic/limbic/node/dashboard"
)

// dashboardFlags adds --dashboard and --dashboard-port to a command that shows no dashboard unless asked.
func dashboardFlags(flags *pflag.FlagSet, options *dashboard.Options) {
	flags.BoolVar(&options.On, "dashboard", false, "serve the dashboard on this machine's loopback")
	dashboardPortFlag(flags, &options.Port)
}

func dashboardPortFlag(flags *pflag.FlagSet, port *uint16) {
	flags.Uint16Var(port, "dashboard-port", 0,
		fmt.Sprintf("serve the dashboard on this `PORT` (default %d, or any free one)", dashboard.UsualPort))
}
