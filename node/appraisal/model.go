package appraisal

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/cortex"
	"github.com/limbic/limbic/perception/sketch"
)

const (
	// modelFormat is the comment in the gzip header of a model file, whose content is a gob.
	modelFormat = "limbic amygdala model 1"
	// largestModel, in bytes, has room for an embedding of 100,000 values.
	largestModel = 32 << 20
)

//go:embed default.model
var builtIn []byte

// model is what an Appraiser knows before its first frame.
type model struct {
	Fast, Slow  *association.Network
	Fusion      acc.Fusion
	TypicalFace sketch.Edges
	Lessons     lessons

	// Cortex is the fingerprint of the cortex that Slow was trained on, and Ranges the
	// span of each value of its embedding. Without Ranges, Slow takes the cortex's belief.
	Cortex [sha256.Size]byte
	Ranges []span
}

type span struct{ Low, High float32 }

// features overwrites dst with the slow BLA's inputs, which run from 0 to 1.
func (m *model) features(dst []float32, percept cortex.Percept) []float32 {
	if len(m.Ranges) == 0 {
		return append(dst[:0], percept.Belief[:]...)
	}
	dst = dst[:0]
	for i, r := range m.Ranges {
		level := float32(0)
		if share := (percept.Embedding[i] - r.Low) / (r.High - r.Low); share > 0 { // not NaN
			level = min(share, 1)
		}
		dst = append(dst, level)
	}
	return dst
}

// modelFor loads a model for use with a cortex. The built-in one adapts to any cortex.
func modelFor(path string, c *cortex.Cortex) (*model, error) {
	m, err := loadModel(path)
	switch {
	case err != nil:
		return nil, err
	case m.Cortex == c.Fingerprint() && len(m.Ranges) <= c.Width():
		return m, nil
	case path != "":
		return nil, fmt.Errorf("amygdala model %s was trained with another cortex: set cortex.model to that one, or run 'limbic train' again", path)
	}
	m.adapt()
	return m, nil
}

// adapt suits the model to a cortex whose embedding it does not know: a new
// slow route learns to evoke that cortex's own belief.
func (m *model) adapt() {
	const cycles, pace = 6000, 0.5
	network, random := association.New(emotion.Count, 1), rand.New(rand.NewPCG(1, 1))
	for cycle := range cycles {
		var belief emotion.Belief
		for c := range belief {
			belief[c] = float32(math.Exp(2 * random.NormFloat64()))
		}
		belief = belief.Normalised()
		network.Learn(belief[:], belief, pace*(1-float32(cycle)/cycles))
	}
	m.Slow, m.Ranges, m.Fusion = network, nil, acc.Uncalibrated()
}

func loadModel(path string) (*model, error) {
	if path == "" {
		return readModel(bytes.NewReader(builtIn))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("amygdala model: %w", err)
	}
	defer file.Close()
	m, err := readModel(file)
	if err != nil {
		return nil, fmt.Errorf("amygdala model %s: %w", path, err)
	}
	return m, nil
}

func readModel(file io.Reader) (*model, error) {
	stream, err := gzip.NewReader(file)
	if err != nil || stream.Comment != modelFormat {
		return nil, errors.New("not a file that this release's 'limbic train' wrote")
	}
	var m model
	content, err := io.ReadAll(io.LimitReader(stream, largestModel))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(content)).Decode(&m)
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if !takes(m.Fast, sketch.EdgeCount) || !takes(m.Slow, cmp.Or(len(m.Ranges), emotion.Count)) || !m.finite() {
		return nil, errors.New("the file is damaged: its parts do not fit together")
	}
	return &m, nil
}

func takes(network *association.Network, inputs int) bool {
	if network == nil {
		return false
	}
	actual, _ := network.BLA.Dims()
	return actual == inputs
}

func (m *model) finite() bool {
	fused := m.Fusion.Fuse(acc.Readings{})
	total := float64(dot(m.TypicalFace[:], m.TypicalFace[:]) + dot(fused[:], fused[:]))
	return !math.IsNaN(total) && !math.IsInf(total, 0)
}

func (m *model) encode() ([]byte, error) {
	var file bytes.Buffer
	stream := gzip.NewWriter(&file)
	stream.Comment = modelFormat
	err := errors.Join(gob.NewEncoder(stream).Encode(m), stream.Close())
	return file.Bytes(), err
}
