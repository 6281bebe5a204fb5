package maps

import (
	"encoding/binary"
	"fmt"
	"math"
)

const (
	wordBytes   = 4
	headerBytes = 2 * wordBytes
	// sumTolerance is how far from 1 a stored unit's weights may sum.
	sumTolerance = 0.01
)

// AppendBinary appends the numbers of inputs and units, then the weights input
// by input, all as little-endian 32-bit values. It never fails.
func (s *Sheet) AppendBinary(data []byte) ([]byte, error) {
	data = binary.LittleEndian.AppendUint32(data, uint32(len(s.input)))
	data = binary.LittleEndian.AppendUint32(data, uint32(len(s.output)))
	for k := range s.input {
		for j := range s.output {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(s.Weight(k, j)))
		}
	}
	return data, nil
}

// MarshalBinary returns the weights as [Sheet.AppendBinary] writes them.
func (s *Sheet) MarshalBinary() ([]byte, error) {
	return s.AppendBinary(make([]byte, 0, s.encodedSize()))
}

// UnmarshalBinary loads the weights of a sheet of the same size. On an error
// the sheet is unchanged.
func (s *Sheet) UnmarshalBinary(data []byte) error {
	if err := s.validate(data); err != nil {
		return err
	}
	s.load(data)
	return nil
}

func (s *Sheet) encodedSize() int { return headerBytes + wordBytes*len(s.input)*len(s.output) }

func (s *Sheet) storedWeight(data []byte, input, unit int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[headerBytes+wordBytes*(input*len(s.output)+unit):]))
}

func (s *Sheet) validate(data []byte) error {
	if len(data) != s.encodedSize() {
		return fmt.Errorf("map has %d bytes, want %d", len(data), s.encodedSize())
	}
	inputs, units := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[wordBytes:])
	if int(inputs) != len(s.input) || int(units) != len(s.output) {
		return fmt.Errorf("map has %d inputs and %d units, want %d and %d", inputs, units, len(s.input), len(s.output))
	}
	for j := range s.output {
		var total float64
		for k := range s.input {
			w := float64(s.storedWeight(data, k, j))
			if w < 0 || math.IsNaN(w) {
				return fmt.Errorf("map unit %d has the weight %g", j, w)
			}
			total += w
		}
		if math.Abs(total-1) > sumTolerance {
			return fmt.Errorf("weights of map unit %d sum to %g, want 1", j, total)
		}
	}
	return nil
}

func (s *Sheet) load(data []byte) {
	for j := range s.output {
		for k := range s.input {
			s.weights.Row(k)[j] = s.storedWeight(data, k, j)
		}
		s.scale[j] = 1
	}
	s.lessons = 0
}

// MarshalBinary returns the four sheets' weights, one after another.
func (n *Network) MarshalBinary() (data []byte, err error) {
	data = make([]byte, 0, n.encodedSize())
	for _, sheet := range n.Sheets() {
		if data, err = sheet.AppendBinary(data); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// UnmarshalBinary loads the weights of a network of the same sizes. On an
// error the network is unchanged.
func (n *Network) UnmarshalBinary(data []byte) error {
	if len(data) != n.encodedSize() {
		return fmt.Errorf("maps have %d bytes, want %d", len(data), n.encodedSize())
	}
	var parts [4][]byte
	for i, sheet := range n.Sheets() {
		parts[i], data = data[:sheet.encodedSize()], data[sheet.encodedSize():]
		if err := sheet.validate(parts[i]); err != nil {
			return err
		}
	}
	for i, sheet := range n.Sheets() {
		sheet.load(parts[i])
	}
	return nil
}

func (n *Network) encodedSize() (size int) {
	for _, sheet := range n.Sheets() {
		size += sheet.encodedSize()
	}
	return size
}
