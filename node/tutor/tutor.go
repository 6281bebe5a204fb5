// Package tutor trains and examines the amygdala offline, on folders of images,
// on bags with teach messages and on FER+.
package tutor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/schollz/progressbar/v3"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/memory"
	"github.com/limbic/limbic/internal/dataset"
	"github.com/limbic/limbic/internal/progress"
	"github.com/limbic/limbic/node/appraisal"
	"github.com/limbic/limbic/node/params"
)

// Tutor holds what training, evaluating and classifying have in common.
type Tutor struct {
	Params params.Params
	Topics []string // a bag's cameras; without any it must have just one
	Memory string   // a memory file whose lessons count in evaluating and classifying

	Stdout io.Writer // takes the results
	Stderr io.Writer // takes warnings and, if it is a terminal, progress

	bar *progressbar.ProgressBar
}

// Train fits a model to the inputs and writes it to path. Of FER+ it takes the train split, less
// the faces that also stand in another. Unless fresh, it refines the model that the parameters name.
func (t *Tutor) Train(ctx context.Context, inputs []string, path string, fresh bool) error {
	defer t.hideProgress()
	if err := t.checkOutput(path, inputs); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o644))
	if err != nil {
		return fmt.Errorf("cannot write the model to %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { _ = file.Cleanup() }()

	all, err := t.load(ctx, inputs, "train")
	if err != nil {
		return err
	}
	var examples []appraisal.Example
	for _, e := range all {
		if !e.duplicate {
			examples = append(examples, e.Example)
		}
	}
	familiar := slices.ContainsFunc(inputs, func(input string) bool { return dataset.IsFERPlus(input, "train") })
	model, err := appraisal.Train(ctx, examples, appraisal.Training{Params: t.Params, Fresh: fresh, Familiar: familiar, Progress: t.progress})
	if err != nil {
		return err
	}
	if _, err := file.Write(model); err != nil {
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	t.hideProgress()
	_, err = fmt.Fprintf(t.Stdout, "Trained on %s.\nUse the model with -p amygdala.model:=%s\n", census(examples), path)
	return err
}

// checkOutput refuses a path where the model would replace something that training reads.
func (t *Tutor) checkOutput(path string, inputs []string) error {
	existing, err := os.Stat(path)
	if err != nil {
		return nil // creating the file tells what is wrong, if anything
	}
	if !existing.Mode().IsRegular() {
		return fmt.Errorf("cannot write the model: %s is not a file", path)
	}
	for _, input := range append([]string{t.Params.CortexModel}, inputs...) {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
			return fmt.Errorf("cannot write the model: %s is an input", path)
		}
	}
	return nil
}

func census(examples []appraisal.Example) string {
	var parts []string
	for category, count := range appraisal.Census(examples) {
		parts = append(parts, fmt.Sprint(count, " ", emotion.Category(category)))
	}
	return fmt.Sprintf("%d examples: %s", len(examples), strings.Join(parts, ", "))
}

// appraiser loads the model and any memory. The caller closes it.
func (t *Tutor) appraiser() (*appraisal.Appraiser, error) {
	a, err := appraisal.New(t.Params)
	if err != nil || t.Memory == "" {
		return a, err
	}
	contents, err := memory.Read(t.Memory)
	if err == nil && len(contents.Lessons) > 0 {
		err = a.UnmarshalBinary(contents.Lessons)
	}
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (t *Tutor) progress(stage string, done, total int) {
	if t.bar == nil {
		t.bar = progress.New(t.Stderr, stage, total)
	}
	_ = t.bar.Set(done)
	if done == total {
		t.hideProgress()
	}
}

func (t *Tutor) hideProgress() {
	if t.bar != nil {
		_ = t.bar.Finish()
		t.bar = nil
	}
}

func (t *Tutor) warn(text string) {
	t.hideProgress()
	_, _ = fmt.Fprintln(t.Stderr, "warning:", text)
}
