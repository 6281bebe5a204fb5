package replay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/limbic/limbic/node/params"
)

// checkPaths refuses an output that is an input or another output, by any name.
func (p *player) checkPaths(settings params.Params) error {
	if p.JSONL == standardOutput && p.Out == standardOutput {
		return errors.New("--jsonl and --out cannot both go to standard output")
	}
	inputs := slices.Concat(p.input.Files, p.ParamsFiles,
		[]string{settings.HeadProfile, settings.YuNetModel, settings.CortexModel, settings.AmygdalaModel})
	inputs = slices.DeleteFunc(inputs, func(path string) bool { return !exists(path) })
	var outputs []string
	for _, output := range []string{p.Memory, p.Out, p.JSONL} {
		if output == "" || output == standardOutput || output == os.DevNull {
			continue
		}
		isOutput := func(other string) bool { return sameFile(output, other) }
		if i := slices.IndexFunc(inputs, isOutput); i >= 0 {
			return fmt.Errorf("the output %s would overwrite the input %s", output, inputs[i])
		}
		if slices.ContainsFunc(outputs, isOutput) {
			return fmt.Errorf("%s is given for two outputs, and one would overwrite the other", output)
		}
		outputs = append(outputs, output)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// sameFile sees through links, and also compares files that are still to be made.
func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr != nil && secondErr != nil && filepath.Base(a) == filepath.Base(b) {
		first, firstErr = os.Stat(filepath.Dir(a))
		second, secondErr = os.Stat(filepath.Dir(b))
	}
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
