package msgs

import (
	"encoding/hex"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// everyMessage returns a fresh value of each type that travels on its own.
func everyMessage() []Message {
	return []Message{
		&Bool{}, &Float32{}, &Float64{}, &String{}, &Float64MultiArray{}, &Clock{},
		&Image{}, &CompressedImage{}, &JointState{}, &JointTrajectory{}, &DiagnosticArray{}, &Log{},
		&Affect{}, &Expression{}, &IdsList{}, &NormalizedRegionOfInterest2D{},
		&ParticipantEntitiesInfo[Gid]{}, &ParameterEvent{}, &TransitionEvent{},
		&TriggerRequest{}, &TriggerResponse{},
		&GetParametersRequest{}, &GetParametersResponse{}, &GetParameterTypesRequest{}, &GetParameterTypesResponse{},
		&SetParametersRequest{}, &SetParametersResponse{},
		&SetParametersAtomicallyRequest{}, &SetParametersAtomicallyResponse{},
		&ListParametersRequest{}, &ListParametersResponse{}, &DescribeParametersRequest{}, &DescribeParametersResponse{},
		&GetStateRequest{}, &GetStateResponse{}, &ChangeStateRequest{}, &ChangeStateResponse{},
		&GetAvailableStatesRequest{}, &GetAvailableStatesResponse{},
		&GetAvailableTransitionsRequest{}, &GetAvailableTransitionsResponse{},
	}
}

type codec struct {
	marshal   func(Message) []byte
	unmarshal func([]byte, Message) error
}

var codecs = map[string]codec{"CDR": {Marshal, Unmarshal}, "ROS 1": {MarshalROS1, UnmarshalROS1}}

func randomised(m Message, rng *rand.Rand) Message {
	v := reflect.New(reflect.TypeOf(m).Elem())
	value, _ := quick.Value(v.Type().Elem(), rng)
	v.Elem().Set(value)
	return v.Interface().(Message)
}

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(t, err)
	return data
}

func TestAnyMessageSurvivesTheWireAndNoPartOfItDoes(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for name, c := range codecs {
		for _, reused := range everyMessage() {
			for range 3 {
				sent := randomised(reused, rng)
				data := c.marshal(sent)
				require.NoError(t, c.unmarshal(data, reused), name)
				require.Equal(t, plain(reflect.ValueOf(sent).Elem()), plain(reflect.ValueOf(reused).Elem()), name)
				if len(data) > 0 {
					require.ErrorContains(t, c.unmarshal(data[:rng.Intn(len(data))], reused), sent.TypeName(), name)
				}
			}
		}
	}
}

func TestBigEndianWithDirtyPaddingAndSpareBytes(t *testing.T) {
	var got JointState
	require.NoError(t, Unmarshal(unhex(t, "00000000 00000002 00000003 00000002 6100ffff 00000000"+
		"00000001 3fe0000000000000 00000000 00000000 ffffff"), &got))
	assert.Equal(t, JointState{Header: Header{Time{2, 3}, "a"}, Position: []float64{0.5}}, got)
}

func TestROS1HasASequenceNumberAndNoPadding(t *testing.T) {
	m := &CompressedImage{Header{Time{2, 3}, "a"}, "png", []byte{9}}
	assert.Equal(t, unhex(t, "00000000 02000000 03000000 01000000 61 03000000 706e67 01000000 09"), MarshalROS1(m))
}

func TestAppendAlignsFromTheStartOfTheSample(t *testing.T) {
	m := &Float64{Data: 1}
	assert.Equal(t, Marshal(m), Append([]byte{1, 2, 3}, m)[3:])
}

func TestErrorsNameTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"0001":                 "too few for a CDR header",
		"00070000 00000000":    "encapsulation 0x0007 is not plain CDR",
		"00010000 ffffffff 00": "names is cut short: it needs 17179869180 more bytes and 1 remain",
	} {
		assert.ErrorContains(t, Unmarshal(unhex(t, data), new(GetParametersRequest)), want)
	}
}

func TestPixelsAreNotCopied(t *testing.T) {
	data := Marshal(&Image{Header: Header{FrameID: "camera"}, Encoding: "mono8", Data: []byte{1, 2}})
	var image Image
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = Unmarshal(data, &image) }))
	assert.Same(t, &data[len(data)-1], &image.Data[1])
}

func TestTimesConvertBothWays(t *testing.T) {
	assert.Equal(t, Duration{-2, 750_000_000}, NewDuration(-1250*time.Millisecond))
	for _, d := range []time.Duration{0, 1, -1, time.Second, -time.Second, 1_700_000_000_123_456_789} {
		assert.Equal(t, d, NewTime(d).Duration())
	}
}

func FuzzUnmarshal(f *testing.F) {
	for i, m := range everyMessage() {
		f.Add(uint8(i), Marshal(m))
	}
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		all := everyMessage()
		m := all[int(kind)%len(all)]
		for _, c := range codecs {
			if c.unmarshal(data, m) == nil {
				again := c.marshal(m)
				require.NoError(t, c.unmarshal(again, m))
				require.Equal(t, again, c.marshal(m))
			}
		}
	})
}
