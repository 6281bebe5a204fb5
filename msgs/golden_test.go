package msgs

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
)

// sample is one message as real ROS 2 wrote it.
type sample struct {
	Hash  string `json:"rihs01"`
	Value json.RawMessage
	CDR   string `json:"cdr_hex"`
}

func TestBytesAndHashesEqualThoseOfROS(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "data/ros2-golden.json"))
	require.NoError(t, err)
	var golden struct {
		Messages, Humble map[string]sample
		Services         map[string]struct{ Request, Response sample }
	}
	require.NoError(t, json.Unmarshal(text, &golden))
	require.NotEmpty(t, golden.Messages)
	for name, service := range golden.Services {
		golden.Messages[name+"_Request"], golden.Messages[name+"_Response"] = service.Request, service.Response
	}
	known := map[string]Message{}
	for _, m := range everyMessage() {
		known[m.TypeName()] = m
	}
	for name, want := range golden.Messages {
		t.Run(name, func(t *testing.T) {
			require.Contains(t, known, name)
			assert.Equal(t, want.Hash, Hash(known[name]))
			checkSample(t, want, known[name])
		})
	}
	t.Run("Humble's graph", func(t *testing.T) {
		m := new(ParticipantEntitiesInfo[HumbleGid])
		checkSample(t, golden.Humble[m.TypeName()], m)
	})
}

func checkSample(t *testing.T, want sample, m Message) {
	t.Helper()
	data, err := hex.DecodeString(want.CDR)
	require.NoError(t, err)
	require.NoError(t, Unmarshal(data, m))
	value, err := json.Marshal(plain(reflect.ValueOf(m).Elem()))
	require.NoError(t, err)
	assert.JSONEq(t, string(want.Value), string(value))
	assert.Equal(t, want.CDR, hex.EncodeToString(Marshal(m)))
}

// plain turns a message into maps and lists under its ROS field names.
func plain(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Struct:
		fields := map[string]any{}
		for i := range v.NumField() {
			fields[fieldName(v.Type().Field(i))] = plain(v.Field(i))
		}
		return fields
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i))
		}
		return list
	default:
		return v.Interface()
	}
}
