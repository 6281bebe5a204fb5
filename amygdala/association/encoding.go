package association

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/amygdala/helmholtz"
)

// A stored network is its number of inputs and then 16-bit fixed-point values,
// little-endian. Weights lie within 1 of zero; biases are cut off at biasRange.
const (
	headerBytes = 4
	biasRange   = 128
)

// MarshalBinary writes the weights and biases.
func (n *Network) MarshalBinary() ([]byte, error) {
	inputs, _ := n.BLA.Dims()
	data := binary.LittleEndian.AppendUint32(nil, uint32(inputs))
	n.eachValue(func(value *float32, scale float64) {
		fixed := math.Round(min(max(float64(*value)/scale, -1), 1) * math.MaxInt16)
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(fixed)))
	})
	return data, nil
}

// UnmarshalBinary replaces the network by a stored one.
func (n *Network) UnmarshalBinary(data []byte) error {
	if len(data) < headerBytes {
		return errors.New("the network's header is cut short")
	}
	inputs, data := int64(binary.LittleEndian.Uint32(data)), data[headerBytes:]
	if inputs == 0 || int64(len(data)) != 2*(values(inputs)+values(Hidden+emotion.Count)) {
		return errors.New("the network's length does not match its number of inputs")
	}
	*n = *New(int(inputs), 0)
	n.eachValue(func(value *float32, scale float64) {
		*value = float32(float64(int16(binary.LittleEndian.Uint16(data))) / math.MaxInt16 * scale)
		data = data[2:]
	})
	return nil
}

// values counts a machine's weights and biases.
func values(inputs int64) int64 { return 2*inputs*Hidden + inputs + Hidden }

func (n *Network) eachValue(visit func(value *float32, scale float64)) {
	for _, c := range []*helmholtz.Connections{&n.BLA.Recognition, &n.BLA.Generation, &n.CeA.Recognition, &n.CeA.Generation} {
		senders, receivers := c.Weights.Dims()
		for j := range receivers {
			visit(&c.Bias[j], biasRange)
			for i := range senders {
				visit(&c.Weights.Row(i)[j], 1)
			}
		}
	}
}
