package gazebo

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Proto is a parsed protobuf message: the few that cross the bridge are read by field number,
// which spares the project Gazebo's generated code. A missing field reads as zero, as in proto3.
type Proto map[protowire.Number][]field

type field struct {
	number uint64
	bytes  []byte
}

// ParseProto reads one level of a message. Byte fields alias data.
func ParseProto(data []byte) (Proto, error) {
	fields := Proto{}
	for len(data) > 0 {
		number, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			return nil, protowire.ParseError(size)
		}
		_, _, tag := protowire.ConsumeTag(data)
		var f field
		switch value := data[tag:size]; kind {
		case protowire.VarintType:
			f.number, _ = protowire.ConsumeVarint(value)
		case protowire.Fixed64Type:
			f.number, _ = protowire.ConsumeFixed64(value)
		case protowire.BytesType:
			f.bytes, _ = protowire.ConsumeBytes(value)
		default:
		}
		fields[number], data = append(fields[number], f), data[size:]
	}
	return fields, nil
}

func (p Proto) last(number protowire.Number) field {
	if all := p[number]; len(all) > 0 {
		return all[len(all)-1]
	}
	return field{}
}

// Double reads a double field.
func (p Proto) Double(number protowire.Number) float64 {
	return math.Float64frombits(p.last(number).number)
}

// Message reads a nested message. A damaged one is empty.
func (p Proto) Message(number protowire.Number) Proto { return p.last(number).message() }

// Messages reads a repeated message.
func (p Proto) Messages(number protowire.Number) (all []Proto) {
	for _, f := range p[number] {
		all = append(all, f.message())
	}
	return all
}

func (f field) message() Proto {
	nested, _ := ParseProto(f.bytes)
	return nested
}

// Text reads a string field.
func (p Proto) Text(number protowire.Number) string { return string(p.last(number).bytes) }

// AppendNumber writes an integer or boolean field.
func AppendNumber(data []byte, number protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(data, number, protowire.VarintType), value)
}

func appendBytes(data []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(data, number, protowire.BytesType), value)
}

func appendDoubles(data []byte, number protowire.Number, values []float64) []byte {
	var packed []byte
	for _, value := range values {
		packed = protowire.AppendFixed64(packed, math.Float64bits(value))
	}
	return appendBytes(data, number, packed)
}
