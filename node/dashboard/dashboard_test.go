package dashboard_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/internal/scene"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/dashboard"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/params"
)

const deadline, poll = time.Minute, 10 * time.Millisecond

// blindNode is a node with no camera, which notes what it is told.
type blindNode struct {
	watchers atomic.Int32
	status   live.Status

	mu     sync.Mutex
	orders []string
}

func (n *blindNode) Watch() (<-chan circuit.Picture, func()) {
	n.watchers.Add(1)
	return nil, func() { n.watchers.Add(-1) }
}

func (n *blindNode) Status() live.Status             { return n.status }
func (n *blindNode) Profile() *head.Profile          { return nil }
func (n *blindNode) Stimulate(intensity float32)     { n.note(fmt.Sprint("stimulus ", intensity)) }
func (n *blindNode) Teach(category emotion.Category) { n.note(fmt.Sprint("teach ", category)) }

func (n *blindNode) Forget() error {
	n.note("forget")
	return errors.New("the disk is full")
}

func (n *blindNode) note(order string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.orders = append(n.orders, order)
}

func (n *blindNode) told() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return strings.Join(n.orders, ", ")
}

func serve(t *testing.T, node dashboard.Node) *dashboard.Dashboard {
	d, err := dashboard.Serve(node, 0)
	require.NoError(t, err)
	t.Cleanup(d.Close)
	return d
}

func request(t *testing.T, method, address string, headers map[string]string) *http.Response {
	r, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	require.NoError(t, err)
	for name, value := range headers {
		r.Header.Set(name, value)
	}
	r.Host, r.Close = headers["Host"], true
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	node := &blindNode{}
	d := serve(t, node)
	for name, headers := range map[string]map[string]string{
		"another host name":  {"Host": "example.test"},
		"a lookalike name":   {"Host": "127.0.0.1.example.test:7470"},
		"another origin":     {"Origin": "http://example.test"},
		"another local port": {"Origin": "http://127.0.0.1:1"},
		"a sandboxed page":   {"Origin": "null"},
		"another site's tag": {"Sec-Fetch-Site": "cross-site"},
	} {
		for path, method := range map[string]string{"": "GET", "events?camera=0": "GET", "stimulus": "POST", "teach/calm": "POST", "forget": "POST"} {
			assert.Equal(t, http.StatusForbidden, request(t, method, d.URL()+path, headers).StatusCode, "%s: /%s", name, path)
		}
	}
	assert.NotEqual(t, http.StatusOK, request(t, "GET", d.URL()+"forget", nil).StatusCode)
	assert.Equal(t, http.StatusBadRequest, request(t, "POST", d.URL()+"teach/joy", nil).StatusCode)
	assert.Empty(t, node.told())

	for name, headers := range map[string]map[string]string{
		"a tunnel": {"Host": "localhost:9000", "Origin": "http://localhost:9000"},
		"a link":   {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
	} {
		assert.Equal(t, http.StatusOK, request(t, "GET", d.URL(), headers).StatusCode, name)
	}
}

func TestPorts(t *testing.T) {
	first, second := serve(t, &blindNode{}), serve(t, &blindNode{})
	assert.NotEqual(t, first.URL(), second.URL(), "a second dashboard finds a port of its own")
	address, err := url.Parse(first.URL())
	require.NoError(t, err)
	taken, err := net.ResolveTCPAddr("tcp", address.Host)
	require.NoError(t, err)
	assert.True(t, taken.IP.IsLoopback())
	_, err = dashboard.Serve(&blindNode{}, uint16(taken.Port))
	assert.ErrorContains(t, err, "address already in use", "a port that was asked for is never swapped")
}

func TestTheNodeIsWatchedOnlyWhileBrowsersAre(t *testing.T) {
	node := &blindNode{}
	d := serve(t, node)
	request(t, "GET", d.URL(), nil)
	assert.Zero(t, node.watchers.Load())

	var streams []io.Closer
	for range 8 {
		response := request(t, "GET", d.URL()+"events?camera=0", nil)
		require.Equal(t, http.StatusOK, response.StatusCode)
		streams = append(streams, response.Body)
	}
	assert.EqualValues(t, 8, node.watchers.Load())
	assert.Equal(t, http.StatusServiceUnavailable, request(t, "GET", d.URL()+"events?camera=0", nil).StatusCode)
	for _, stream := range streams {
		stream.Close()
	}
	assert.Eventually(t, func() bool { return node.watchers.Load() == 0 }, deadline, poll)
}

// replay is a real circuit on a dashboard.
type replay struct {
	*dashboard.Replay
	t       *testing.T
	circuit *circuit.Circuit
	camera  *scene.Camera
	now     time.Duration
}

func newReplay(t *testing.T, profile, topic string) *replay {
	settings := params.Default()
	settings.HeadProfile = profile
	c, err := circuit.New(settings)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	r := &replay{t: t, circuit: c, camera: scene.NewCamera(320, 240, 1)}
	t.Cleanup(r.camera.Close)
	r.Replay, err = dashboard.ServeReplay(c, []string{topic}, 0)
	require.NoError(t, err)
	t.Cleanup(r.Close)
	return r
}

// step shows one frame.
func (r *replay) step(shot scene.Shot) circuit.Response {
	r.now += time.Second / 30
	f := r.camera.Frame(shot)
	response, err := r.circuit.Step(0, f, circuit.Moment{Arrival: r.now})
	require.NoError(r.t, err)
	require.NoError(r.t, r.Show(r.t.Context(), f, response, r.now, time.Millisecond))
	return response
}

func TestAStalledBrowserHoldsUpNobody(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: 16 MB of pictures")
	}
	r, shot := newReplay(t, "default", "camera"), scene.NewRoom(1).With()
	r.camera.Noise = 40 // large pictures soon fill the socket's buffers
	stalled := request(t, "GET", r.URL()+"events?camera=0", nil)
	reader := bufio.NewReader(request(t, "GET", r.URL()+"events?camera=0", nil).Body)

	const buffers = 16 << 20 // more than Linux keeps for a connection
	frames := 0
	for read := 0; read < buffers; frames++ {
		r.step(shot)
		for line := ""; !strings.Contains(line, `"view"`); read += len(line) {
			var err error
			line, err = reader.ReadString('\n')
			require.NoError(t, err)
		}
	}
	r.Dashboard.Close()
	backlog, _ := io.ReadAll(stalled.Body) // it ends in the middle of an update
	assert.Less(t, strings.Count(string(backlog), `"view"`), frames-2, "the stalled browser's pictures were dropped, not queued")
}
