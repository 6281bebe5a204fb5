package conditioning

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/limbic/limbic/perception/look"
)

// The saved form is a version byte, a count byte and that many records, little-endian. A record says
// what a thing's units are tuned to and how strongly, not which they are, so it outlasts the maps' sizes.
const (
	savedVersion = 1
	headerSize   = 2
)

type record struct {
	Look        look.Look
	Strength    float32
	Extinction  [routes]float32
	Familiarity float32
}

// MarshalBinary writes the things that are feared, or that are known to be harmless lookalikes.
func (a *Amygdala) MarshalBinary() ([]byte, error) {
	var records []record
	for i := range a.memories {
		if m := &a.memories[i]; a.worth(m) > 0 {
			records = append(records, record{a.lookOf(m), a.strength(m.assembly), m.extinction, m.familiarity})
		}
	}
	return binary.Append([]byte{savedVersion, uint8(len(records))}, binary.LittleEndian, records)
}

// UnmarshalBinary replaces all that was learned. After an error nothing has changed.
func (a *Amygdala) UnmarshalBinary(data []byte) error {
	if len(data) < headerSize {
		return errors.New("the saved fears are cut short")
	}
	version, count, body := data[0], int(data[1]), data[headerSize:]
	if version != savedVersion {
		return fmt.Errorf("the saved fears have version %d, and this release reads version %d", version, savedVersion)
	}
	if count > Capacity || len(body) != count*binary.Size(record{}) {
		return fmt.Errorf("the saved fears are damaged: %d bytes for %d things", len(body), count)
	}
	records := make([]record, count)
	if _, err := binary.Decode(body, binary.LittleEndian, records); err != nil {
		return err
	}
	for i, r := range records {
		if !r.valid() {
			return fmt.Errorf("the saved fears are damaged: thing %d has a value out of range", i+1)
		}
	}
	a.restore(records)
	return nil
}

func (r record) valid() bool {
	const rounding = 1e-3
	inRange := func(values ...float32) bool {
		return !slices.ContainsFunc(values, func(v float32) bool { return !(v >= 0 && v <= 1+rounding) })
	}
	isCode := func(code []float32) bool { return inRange(code...) && look.Normalise(code) > 1-rounding }
	return isCode(r.Look.Coarse[:]) && isCode(r.Look.Detail[:]) && int(r.Look.Palette.Count) <= len(r.Look.Palette.Colours) &&
		inRange(r.Strength, r.Extinction[fast], r.Extinction[slow], r.Familiarity/mostFamiliar)
}

// restore imprints records on fresh maps, even if the maps are otherwise frozen.
func (a *Amygdala) restore(records []record) {
	a.knowledge, a.cameras, a.display = knowledge{network: newNetwork()}, nil, display{}
	for _, r := range records {
		m := a.add(&r.Look)
		m.extinction = [routes]float32{min(r.Extinction[fast], 1), min(r.Extinction[slow], 1)}
		m.familiarity = r.Familiarity
		a.strengthen(m.assembly, min(r.Strength, 1))
	}
	a.Configure(a.settings)
	a.learned()
}
