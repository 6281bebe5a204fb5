package main

import (
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/spf13/cobra"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/params"
)

func init() {
	var node, file string
	command := &cobra.Command{
		Use:   "memory",
		Short: "Inspect, back up or reset what a node has learned",
		Args:  cobra.NoArgs,
		RunE:  func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	command.PersistentFlags().StringVar(&node, "node", "/limbic", "the node's full name")
	command.PersistentFlags().StringVar(&file, "file", "", "the memory file, if it is not the node's default")
	add := func(use, short string, arguments int, run func(file string, args []string) (report string, err error)) {
		command.AddCommand(&cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(arguments), RunE: func(c *cobra.Command, args []string) error {
			if file == "" {
				file = memory.DefaultPath(path.Join("/", node))
			}
			report, err := run(file, args)
			if err == nil {
				_, err = fmt.Fprintln(c.OutOrStdout(), report)
			}
			return err
		}})
	}
	add("show", "Check the memory and say what it holds", 0, showMemory)
	add("backup COPY", "Copy the memory to a new file, also while its node runs", 1, backUpMemory)
	add("reset", "Set the memory of a stopped node aside, so that it starts afresh", 0, resetMemory)
	root.AddCommand(command)
}

func showMemory(file string, _ []string) (string, error) {
	contents, err := memory.Read(file)
	if err != nil {
		return "", err
	}
	c, err := circuit.New(params.Default())
	if err != nil {
		return "", err
	}
	defer c.Close()
	if err := c.Remember(contents); err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	feared, lessons := c.Learned()
	report := fmt.Sprintf("file: %s\nfeared things: %d\nlessons:", file, feared)
	for category, count := range lessons {
		report += fmt.Sprintf("\n  %s: %d", emotion.Category(category), count)
	}
	return report, nil
}

func backUpMemory(file string, args []string) (string, error) {
	contents, err := memory.Read(file)
	if err != nil {
		return "", err
	}
	backup, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_SYNC, 0o600)
	if err != nil {
		return "", err
	}
	_, err = backup.Write(contents.Encode())
	return fmt.Sprintf("copied %s to %s", file, args[0]), errors.Join(err, backup.Close())
}

func resetMemory(file string, _ []string) (string, error) {
	if _, err := memory.Read(file); err != nil && !errors.Is(err, memory.ErrUnusable) {
		return "", err
	}
	held, err := memory.Open(file)
	if err != nil {
		return "", err
	}
	aside, err := held.SetAside()
	return "the memory was set aside as " + aside, errors.Join(err, held.Close())
}
