package conditioning

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// savedFile holds what educated teaches, as version 1 wrote it. It must never be written again.
const savedFile = "testdata/version-1.bin"

// educated fears one thing, and has had the fear of another extinguished.
func educated() *session {
	s := newSession()
	s.pair(5, 0, thing(0, 0))
	s.pair(5, 0, thing(1, 5))
	s.omit(15, thing(1, 5))
	return s
}

func TestSavedFearsComeBack(t *testing.T) {
	current, err := educated().MarshalBinary()
	require.NoError(t, err)
	first, err := os.ReadFile(savedFile)
	require.NoError(t, err)
	for _, saved := range [][]byte{current, first} {
		s := newSession()
		s.pair(3, 0, thing(2, 2))
		require.NoError(t, s.UnmarshalBinary(saved))
		assert.Len(t, s.Feared(), 2)
		assert.InDelta(t, 0.98, s.probe(thing(0, 0)), 0.02)
		assert.Zero(t, s.probe(thing(2, 2)), "replaced")
		assert.Less(t, s.probe(thing(1, 5)), float32(0.15), "extinguished")
		s.pair(1, 0, thing(1, 5))
		assert.Greater(t, s.probe(thing(1, 5)), float32(0.7), "with its savings")
	}
}

func TestDamagedFearsAreRefusedAndChangeNothing(t *testing.T) {
	s := educated()
	good, err := s.MarshalBinary()
	require.NoError(t, err)
	spoil := func(at int, with ...byte) []byte { return slices.Concat(good[:at], with, good[at+len(with):]) }
	number := func(x float64) []byte { return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(x))) }
	for message, cases := range map[string][][]byte{
		"cut short": {nil, {1}},
		"version 2": {spoil(0, 2)},
		"bytes for": {good[:len(good)-1], spoil(1, 200), append(good[:len(good):len(good)], 0)},
		"out of range": {
			spoil(headerSize, number(math.NaN())...), spoil(len(good)-8, number(-1)...), spoil(headerSize, make([]byte, 200)...),
		},
	} {
		for _, bad := range cases {
			assert.ErrorContains(t, s.UnmarshalBinary(bad), message)
		}
	}
	after, err := s.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, good, after)
}

func TestRevisionGrowsOnlyWithWhatIsWorthSaving(t *testing.T) {
	s := newSession()
	s.omit(3, thing(0, 0))
	assert.Zero(t, s.Revision())
	for _, change := range []func(){func() { s.pair(1, 0, thing(0, 0)) }, func() { s.omit(1, thing(0, 0)) }, s.Forget} {
		before := s.Revision()
		change()
		assert.Greater(t, s.Revision(), before)
	}
	assert.Zero(t, s.probe(thing(0, 0)))
}

func FuzzUnmarshalBinary(f *testing.F) {
	saved, err := os.ReadFile(savedFile)
	require.NoError(f, err)
	f.Add(saved)
	s := newSession()
	f.Fuzz(func(t *testing.T, data []byte) {
		if s.UnmarshalBinary(data) == nil {
			fear := s.probe(thing(0, 0))
			assert.True(t, fear >= 0 && fear <= 1, fear)
		}
	})
}
