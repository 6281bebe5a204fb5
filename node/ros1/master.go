package ros1

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/goroslib/v2/pkg/apimaster"
	"github.com/bluenviron/goroslib/v2/pkg/apiparam"
	"github.com/bluenviron/goroslib/v2/pkg/xmlrpc"

	"github.com/limbic/limbic/internal/throttle"
	"github.com/limbic/limbic/node/params"
)

const (
	patience   = 3 * time.Second // for a peer to connect or to answer
	retryEvery = time.Second
	simTimeKey = "/use_sim_time"
)

// master is the ROS master, which is also the parameter server.
type master struct {
	*apimaster.Client
	address string
	node    string
	http    *http.Client
	log     *slog.Logger
}

func newMaster(s settings, log *slog.Logger) *master {
	// No proxy, and no kept connection that a restarted peer would have dropped.
	client := &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	return &master{apimaster.NewClient(s.master, s.names.Name(), client), s.master, s.names.Name(), client, log}
}

// await waits until the master is up, and returns the address that it sees this host at.
func (m *master) await(ctx context.Context) (string, error) {
	warner, dialer := throttle.New(m.log), net.Dialer{Timeout: patience}
	for {
		conn, err := dialer.DialContext(ctx, "tcp", m.address)
		if err == nil {
			conn.Close()
			if _, err = m.GetURI(); err == nil {
				return conn.LocalAddr().(*net.TCPAddr).IP.String(), nil
			}
		}
		if ctx.Err() == nil {
			warner.Warnf("waiting for the ROS master at http://%s (ROS_MASTER_URI): %v", m.address, err)
		}
		if !pause(ctx, retryEvery) {
			return "", ctx.Err()
		}
	}
}

// readParameters applies /use_sim_time and then all that stands under the node's name.
func (m *master) readParameters(p *params.Params) error {
	keys, err := apiparam.NewClient(m.address, m.node, m.http).GetParamNames()
	if err != nil {
		return err
	}
	slices.Sort(keys)
	if slices.Contains(keys, simTimeKey) {
		if err := m.assign(p, simTimeKey[1:], simTimeKey); err != nil {
			return err
		}
	}
	for _, key := range keys {
		private, found := strings.CutPrefix(key, m.node+"/")
		if !found {
			continue
		}
		name := parameterName(strings.TrimPrefix(private, "ros__parameters/")) // from a ROS 2 file
		if _, err := params.Find(name); err != nil {
			m.log.Warn(fmt.Sprintf("ignoring %s: %v", key, err)) // the master keeps what earlier runs left
		} else if err := m.assign(p, name, key); err != nil {
			return err
		}
	}
	return nil
}

func (m *master) assign(p *params.Params, name, key string) error {
	value, err := getParam[any](m, key)
	if err != nil { // goroslib reads a list only into a slice
		var listErr error
		if value, listErr = getParam[[]any](m, key); listErr != nil {
			return fmt.Errorf("%s: %w", key, errors.Join(err, listErr))
		}
	}
	text, err := json.Marshal(value) // JSON is YAML, which Assign reads as the parameter's own type
	if err == nil {
		err = p.Assign(name + ":=" + string(text))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func getParam[T any](m *master, key string) (T, error) {
	var response struct {
		Code   int
		Status string
		Value  T
	}
	err := xmlrpc.NewClient(m.address, m.http).Do("getParam", struct{ Caller, Key string }{m.node, key}, &response)
	if err == nil && response.Code != success {
		err = errors.New(response.Status)
	}
	return response.Value, err
}

// pause waits, and reports whether ctx outlasted the wait.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
