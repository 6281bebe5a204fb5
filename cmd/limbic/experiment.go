package main

import (
	"context"
	"errors"
	"image"
	"os"

	"github.com/spf13/cobra"
	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/experiment"
	"github.com/limbic/limbic/amygdala/experiment/pavlou"
	"github.com/limbic/limbic/amygdala/experiment/yau"
	"github.com/limbic/limbic/internal/progress"
	"github.com/limbic/limbic/node/pavlov"
	"github.com/limbic/limbic/perception/retina"
)

type experimentFunc func(experiment.Options) (experiment.Report, error)

func init() {
	command := &cobra.Command{
		Use:   "experiment",
		Short: "Test the science on the node's own models",
		Long:  "Each experiment prints its claims, and exits with 1 if one of them does not hold.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name an experiment: yau, maps, masking or pavlov")
		},
	}
	command.AddCommand(
		experimentCommand("yau", "Yau's Helmholtz machines learn 144 robot faces",
			func(options experiment.Options) (experiment.Report, error) { return yau.Run(options, findEdges) }),
		experimentCommand("maps", "Pavlou's maps organise and are conditioned", pavlou.Maps),
		experimentCommand("masking", "A masked threat reaches the amygdala only by the direct link", pavlou.Masking),
		experimentCommand("pavlov", "The node learns, loses and regains fears as animals do", pavlov.Run),
	)
	root.AddCommand(command)
}

func experimentCommand(name, short string, run experimentFunc) *cobra.Command {
	var (
		options      experiment.Options
		asJSON, full bool
		figures      string
	)
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	command.Flags().BoolVar(&asJSON, "json", false, "print the claims as JSON")
	command.Flags().StringVar(&figures, "out", "", "draw the figures in this `folder`")
	command.Flags().BoolVar(&full, "full", false, "run at full length, where the default is shorter")
	command.Flags().Uint64Var(&options.Seed, "seed", 0, "the first seed")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if full {
			options.Length = experiment.Full
		}
		if figures != "" { // fail now rather than after the run
			if err := os.MkdirAll(figures, 0o755); err != nil {
				return err
			}
		}
		report, err := runExperiment(command.Context(), name, run, options)
		if err != nil {
			return err
		}
		write := report.WriteText
		if asJSON {
			write = report.WriteJSON
		}
		err = write(command.OutOrStdout())
		if figures != "" {
			err = errors.Join(err, report.SaveFigures(figures))
		}
		return errors.Join(err, report.Err())
	}
	return command
}

// runExperiment shows progress on a terminal, and gives up at once on a signal.
func runExperiment(ctx context.Context, name string, run experimentFunc, options experiment.Options) (experiment.Report, error) {
	bar := progress.New(os.Stderr, name, 1)
	options.Progress = func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done)
	}
	var report experiment.Report
	finished := make(chan error, 1)
	go func() {
		var err error
		report, err = run(options)
		finished <- err
	}()
	select {
	case err := <-finished:
		return report, err
	case <-ctx.Done():
		return experiment.Report{}, context.Cause(ctx)
	}
}

// findEdges lends the node's retina to an experiment that is pure Go.
func findEdges(picture *image.Gray) ([]byte, error) {
	grey, err := gocv.ImageGrayToMatGray(picture)
	if err != nil {
		return nil, err
	}
	defer grey.Close()
	edges := gocv.NewMat()
	defer edges.Close()
	err = retina.Edges(&edges, grey)
	return edges.ToBytes(), err
}
