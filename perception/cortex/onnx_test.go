package cortex

import (
	"encoding/binary"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// constantNetwork is an ONNX file that gives the same values for every side x side face: one linear
// layer with zero weights. The field numbers are those of onnx.proto.
func constantNetwork(side int, output string, values []float32) []byte {
	const float32Type, irVersion, opset = 1, 7, 13
	number := func(field protowire.Number, value int) []byte {
		return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), uint64(value))
	}
	nest := func(field protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
	}
	text := func(field protowire.Number, value string) []byte { return nest(field, []byte(value)) }
	port := func(field protowire.Number, name string, shape ...int) []byte {
		var dimensions []byte
		for _, length := range shape {
			dimensions = append(dimensions, nest(1, number(1, length))...)
		}
		return nest(field, text(1, name), nest(2, nest(1, number(1, float32Type), nest(2, dimensions))))
	}
	tensor := func(name string, rows int, data []byte) []byte {
		return nest(5, number(1, rows), number(1, len(values)), number(2, float32Type), text(8, name), nest(9, data))
	}
	var bias []byte
	for _, value := range values {
		bias = binary.LittleEndian.AppendUint32(bias, math.Float32bits(value))
	}
	return slices.Concat(number(1, irVersion), nest(8, number(2, opset)), nest(7,
		nest(1, text(1, "face"), text(2, "flat"), text(4, "Flatten")),
		nest(1, text(1, "flat"), text(1, "weights"), text(1, "bias"), text(2, output), text(4, "Gemm")),
		tensor("weights", side*side, make([]byte, side*side*len(bias))), tensor("bias", 1, bias),
		port(11, "face", 1, 1, side, side), port(12, output, 1, len(values)),
	))
}
