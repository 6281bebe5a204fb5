package ros1

import (
	"context"
	"net"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/limbic/limbic/internal/testenv"
)

const deadline = 90 * time.Second // generous: Python starts slowly on a busy machine

// isolate gives the test a network of its own, as testenv.Isolate does, and ROS's variables for it.
func isolate(t *testing.T) bool {
	if _, err := exec.LookPath("rosmaster"); err != nil {
		t.Skip("skipped: needs rosmaster, which `make test` installs")
	}
	if !testenv.Isolate(t) {
		return false
	}
	for name, value := range map[string]string{
		"ROS_MASTER_URI": "http://127.0.0.1:11311", "ROS_HOSTNAME": "127.0.0.1", "ROS_NAMESPACE": "/",
		"ROS_HOME": t.TempDir(), "PYTHONUNBUFFERED": "1",
	} {
		t.Setenv(name, value)
	}
	return true
}

// transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (r *transcript) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.Write(data)
}

func (r *transcript) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.String()
}

func (r *transcript) await(t *testing.T, want string) {
	t.Helper()
	require.Eventually(t, func() bool { return strings.Contains(r.String(), want) }, deadline, 20*time.Millisecond, "no %q in %s", want, r)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, deadline, 20*time.Millisecond, what)
}

// background runs a ROS tool until stop is called or the test ends.
func background(t *testing.T, name string, args ...string) (output *transcript, stop func()) {
	output = new(transcript)
	command := exec.Command(name, args...)
	command.Stdout, command.Stderr = output, output
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	require.NoError(t, command.Start())
	stop = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	t.Cleanup(stop)
	return output, stop
}

// tool runs a ROS tool to its end.
func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	defer cancel()
	output, err := exec.CommandContext(ctx, name, args...).CombinedOutput()
	require.NoError(t, err, "%s %s: %s", name, args, output)
	return string(output)
}

func startMaster(t *testing.T) (stop func()) {
	_, stop = background(t, "rosmaster", "--core")
	eventually(t, "the master listens", func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:11311")
		return err == nil && conn.Close() == nil
	})
	return stop
}
