// Package cortex is the cortical route's reading of a face: a small convolutional network, trained
// by the recipe beside it and run by OpenCV. docs/model-card.md describes it.
package cortex

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"slices"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/emotion"
)

// Side is the width and height of the crop that the cortex reads.
const Side = 48

const (
	// perceptOutput names the output that holds the scores, then the embedding. The two are joined
	// because GoCV's call for several outputs leaks memory each time.
	perceptOutput = "percept"
	largestModel  = 256 << 20 // bytes: far past what reads a face within a frame
)

//go:embed cortex.onnx
var builtIn []byte

// Percept is what the cortex makes of one face.
type Percept struct {
	Embedding []float32
	Belief    emotion.Belief
}

// Cortex is a loaded network. One goroutine at a time may use it.
type Cortex struct {
	net         gocv.Net
	input       gocv.Mat // 1x1xSidexSide
	output      string   // perceptOutput, or "" for the network's last
	width       int
	fingerprint [sha256.Size]byte
}

// New loads an ONNX file, or the built-in network if the path is empty, and checks that it fits.
func New(onnxPath string) (*Cortex, error) {
	if onnxPath == "" {
		return load(builtIn)
	}
	model, err := readModel(onnxPath)
	if err != nil {
		return nil, fmt.Errorf("cortex model: %w", err)
	}
	c, err := load(model)
	if err != nil {
		return nil, fmt.Errorf("cortex model %s: %w", onnxPath, err)
	}
	return c, nil
}

func readModel(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := io.ReadAll(io.LimitReader(file, largestModel+1))
	if len(model) > largestModel {
		return nil, fmt.Errorf("%s is over %d MB", path, largestModel>>20)
	}
	return model, err
}

func load(model []byte) (*Cortex, error) {
	net, err := gocv.ReadNetFromONNXBytes(model)
	if net == (gocv.Net{}) { // how GoCV reports most failures
		return nil, errors.Join(errors.New("not an ONNX network that OpenCV can run"), err, gocv.LastExceptionError())
	}
	c := &Cortex{
		net:         net,
		input:       gocv.NewMatWithSizesWithScalar([]int{1, 1, Side, Side}, gocv.MatTypeCV32F, gocv.Scalar{Val1: 0.5}),
		fingerprint: sha256.Sum256(model),
	}
	if hasOutput(&net, perceptOutput) {
		c.output = perceptOutput
	}
	percept, err := c.forward()
	if err != nil {
		c.Close()
		return nil, err
	}
	c.width = len(percept.Embedding)
	return c, nil
}

// hasOutput asks the layers themselves, because GoCV's GetLayerNames reads memory that it has freed.
func hasOutput(net *gocv.Net, name string) bool {
	return slices.ContainsFunc(net.GetUnconnectedOutLayers(), func(id int) bool {
		layer := net.GetLayer(id)
		defer layer.Close()
		return layer.GetName() == name
	})
}

// Width is the length of every Embedding.
func (c *Cortex) Width() int { return c.width }

// Fingerprint identifies the network. Embeddings compare only under the same one.
func (c *Cortex) Fingerprint() [sha256.Size]byte { return c.fingerprint }

// Read runs the network on an 8-bit grey crop, Side pixels square. The caller owns the Embedding.
func (c *Cortex) Read(crop gocv.Mat) (Percept, error) {
	if size := image.Pt(crop.Cols(), crop.Rows()); size != image.Pt(Side, Side) || crop.Type() != gocv.MatTypeCV8UC1 {
		return Percept{}, fmt.Errorf("the cortex reads %dx%[1]d 8-bit grey crops, not %dx%d %v", Side, size.X, size.Y, crop.Type())
	}
	if !crop.IsContinuous() {
		crop = crop.Clone()
		defer crop.Close()
	}
	pixels, pixelsErr := crop.DataPtrUint8()
	input, inputErr := c.input.DataPtrFloat32()
	if err := errors.Join(pixelsErr, inputErr); err != nil {
		return Percept{}, err
	}
	for i, pixel := range pixels {
		input[i] = float32(pixel) / math.MaxUint8
	}
	return c.forward()
}

func (c *Cortex) forward() (Percept, error) {
	c.net.SetInput(c.input, "")
	output := c.net.Forward(c.output)
	defer output.Close()
	if output.Empty() {
		return Percept{}, errors.Join(fmt.Errorf("the network must take one 1x1x%dx%[1]d float input", Side), gocv.LastExceptionError())
	}
	values, err := output.DataPtrFloat32()
	if err != nil {
		return Percept{}, err
	}
	return interpret(values, c.output == perceptOutput)
}

// interpret splits a network's output. Without an embedding, the scores stand in for one.
func interpret(values []float32, mayEmbed bool) (Percept, error) {
	if len(values) < emotion.Count || len(values) > emotion.Count && !mayEmbed {
		return Percept{}, fmt.Errorf("the network gives %d values, but must give scores for excitement, calm, "+
			"depression and stress, followed by an embedding only in an output named %q", len(values), perceptOutput)
	}
	if slices.ContainsFunc(values, func(v float32) bool { return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) }) {
		return Percept{}, errors.New("the network gives values that are not finite")
	}
	embedding := values
	if len(values) > emotion.Count {
		embedding = values[emotion.Count:]
	}
	return Percept{Embedding: slices.Clone(embedding), Belief: believe(emotion.Belief(values))}, nil
}

// believe takes the softmax of scores, unless they are probabilities already.
func believe(scores emotion.Belief) emotion.Belief {
	const rounding = 1e-5
	if slices.Min(scores[:]) >= 0 && math.Abs(float64(sum(scores)-1)) < rounding {
		return scores
	}
	highest := slices.Max(scores[:])
	for c, score := range scores {
		scores[c] = float32(math.Exp(float64(score - highest)))
	}
	total := sum(scores)
	for c := range scores {
		scores[c] /= total
	}
	return scores
}

func sum(scores emotion.Belief) (total float32) {
	for _, score := range scores {
		total += score
	}
	return total
}

// Close frees the network.
func (c *Cortex) Close() {
	_ = c.net.Close()
	_ = c.input.Close()
}
