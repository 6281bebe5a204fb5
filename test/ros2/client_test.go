package ros2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/dds"
	"github.com/limbic/limbic/internal/dds/cyclone"
	"github.com/limbic/limbic/internal/dds/fastdds"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/ros2/rcl"
)

// client calls services as the vendor's RMW layer does, straight on DDS.
type client struct {
	dds.Participant
	t         *testing.T
	endpoints sync.Map // of dds.Endpoint, by GUID
	calls     uint64
}

func newClient(t *testing.T) *client {
	t.Helper()
	open := fastdds.Open
	if os.Getenv("RMW_IMPLEMENTATION") == rcl.Cyclone {
		open = cyclone.Open
	}
	c := &client{t: t}
	var err error
	c.Participant, err = open(dds.Config{Discovered: func(e dds.Endpoint, alive bool) {
		if c.endpoints.Store(e.GUID, e); !alive {
			c.endpoints.Delete(e.GUID)
		}
	}})
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

// seen gives the other participants' endpoints on a DDS topic.
func (c *client) seen(topic string) (found []dds.Endpoint) {
	for _, value := range c.endpoints.Range {
		if e := value.(dds.Endpoint); e.Topic == topic && !e.GUID.SameParticipant(c.GUID()) {
			found = append(found, e)
		}
	}
	return found
}

func serviceTopic(name string, prototype msgs.Message, userData string) dds.Topic {
	folder, typeName := path.Split(prototype.TypeName())
	return dds.Topic{
		Name: name, Type: strings.ReplaceAll(folder, "/", "::") + "dds_::" + typeName + "_",
		QoS: dds.QoS{Reliable: true}, Depth: 10, UserData: userData,
	}
}

// send makes one request from new endpoints, which last as long as the test.
func (c *client) send(service string, request []byte, requestType, responseType msgs.Message) (replies <-chan []byte) {
	c.t.Helper()
	c.calls++
	onCyclone := c.GUID().IsCyclone()
	inline := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, c.calls), 1)
	userData := fmt.Sprintf("clientid=%d;", c.calls)

	var self atomic.Value
	answers := make(chan []byte, 1)
	reader, err := c.NewReader(serviceTopic("rr"+service+"Reply", responseType, userData), func(s dds.Sample) {
		switch {
		case onCyclone && bytes.HasPrefix(s.Data[4:], inline):
			answers <- slices.Concat(s.Data[:4], s.Data[20:])
		case s.Related == self.Load():
			answers <- bytes.Clone(s.Data)
		}
	})
	require.NoError(c.t, err)
	c.t.Cleanup(reader.Close)
	self.Store(dds.Identity{Client: reader.GUID(), Sequence: 1})

	var matched atomic.Bool
	writer, err := c.NewWriter(serviceTopic("rq"+service+"Request", requestType, userData), func(_ dds.GUID, on bool) { matched.Store(on) })
	require.NoError(c.t, err)
	c.t.Cleanup(writer.Close)
	eventually(c.t, "the service "+service, func() bool { return matched.Load() && len(c.seen("rr"+service+"Reply")) > 0 })

	if onCyclone {
		request = slices.Insert(request, 4, inline...)
	}
	require.NoError(c.t, writer.Write(request, dds.Identity{Client: reader.GUID()}))
	return answers
}

// call fills response with the answer of one of the node's services.
func call[Response msgs.Message](c *client, service string, request msgs.Message, response Response) Response {
	c.t.Helper()
	select {
	case reply := <-c.send("/limbic/"+service, msgs.Marshal(request), request, response):
		require.NoError(c.t, msgs.Unmarshal(reply, response))
	case <-time.After(patience):
		c.t.Fatalf("%s did not answer", service)
	}
	return response
}

func (c *client) set(name string, value msgs.ParameterValue) msgs.SetParametersResult {
	c.t.Helper()
	request := &msgs.SetParametersRequest{Parameters: []msgs.Parameter{{Name: name, Value: value}}}
	return call(c, "set_parameters", request, new(msgs.SetParametersResponse)).Results[0]
}

func (c *client) get(names ...string) []msgs.ParameterValue {
	c.t.Helper()
	return call(c, "get_parameters", &msgs.GetParametersRequest{Names: names}, new(msgs.GetParametersResponse)).Values
}

func (c *client) change(transition msgs.Transition) bool {
	c.t.Helper()
	return call(c, "change_state", &msgs.ChangeStateRequest{Transition: transition}, new(msgs.ChangeStateResponse)).Success
}

func (c *client) state() string {
	c.t.Helper()
	return call(c, "get_state", new(msgs.GetStateRequest), new(msgs.GetStateResponse)).CurrentState.Label
}

func boolean(value bool) msgs.ParameterValue {
	return msgs.ParameterValue{Type: msgs.ParameterBool, BoolValue: value}
}

func double(value float64) msgs.ParameterValue {
	return msgs.ParameterValue{Type: msgs.ParameterDouble, DoubleValue: value}
}
