// Package testenv gives tests the shared data, the built program and a network of their own.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// isolatedVariable is set in a test process that has its own network namespace.
const isolatedVariable = "LIMBIC_TEST_ISOLATED"

// Root is the project's folder.
func Root(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	require.NoError(t, err)
	for ; folder != "/"; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Fatal("the test is not run inside the project")
	return ""
}

// Shared is the path of a file under ../shared. The test is skipped where that folder is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	shared := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(shared); err != nil {
		t.Skipf("skipped: needs ../shared/%s", name)
	}
	return filepath.Join(shared, name)
}

var build sync.Once

// Binary builds the limbic program, unless it is up to date, and gives its path.
func Binary(t testing.TB) string {
	t.Helper()
	path := filepath.Join(Root(t), "bin", "test", "limbic")
	if os.Getenv(isolatedVariable) == "" {
		build.Do(func() {
			command := exec.Command("go", "build", "-o", path, "./cmd/limbic")
			command.Dir = Root(t)
			output, err := command.CombinedOutput()
			require.NoError(t, err, "%s", output)
		})
	}
	require.FileExists(t, path, "call Binary before Isolate, where no module can be downloaded")
	return path
}

// Isolate runs the calling test again in a process whose network holds only loopback, so that no
// discovery traffic leaves the machine. It reports true in that process, where the test is root and
// may make further namespaces, and false in the first, once the other has passed:
//
//	if !testenv.Isolate(t) {
//		return
//	}
func Isolate(t *testing.T) bool {
	t.Helper()
	if os.Getenv(isolatedVariable) != "" {
		output, err := exec.Command("ip", "link", "set", "lo", "up", "multicast", "on").CombinedOutput()
		require.NoError(t, err, "%s", output)
		return true
	}
	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	command := exec.Command(os.Args[0], "-test.run", only, "-test.v", "-test.timeout", "10m")
	command.Env = append(os.Environ(), isolatedVariable+"=1", "XDG_STATE_HOME="+t.TempDir(), "PATH="+os.Getenv("PATH")+":/usr/sbin")
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		command.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	output, err := command.CombinedOutput()
	if command.Process == nil && os.Geteuid() != 0 {
		t.Skipf("skipped: this user may not make a network namespace: %v", err)
	}
	t.Logf("%s", output)
	require.NoError(t, err)
	if strings.Contains(string(output), "--- SKIP: "+t.Name()+" ") {
		t.SkipNow()
	}
	return false
}
