package rcl

import (
	"fmt"
	"syscall"

	"github.com/limbic/limbic/internal/dds"
)

// headroom is the socket buffer that a message needs, over its size: the kernel counts its own overhead too.
const headroom = 4.0 / 3

// bufferCheck warns when messages are too large for the socket buffer that the kernel grants.
type bufferCheck struct {
	granted int // bytes; zero once there is nothing more to say
}

func newBufferCheck() bufferCheck {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return bufferCheck{}
	}
	defer func() { _ = syscall.Close(socket) }()
	_ = syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_RCVBUF, dds.SocketBuffer)
	granted, _ := syscall.GetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_RCVBUF)
	return bufferCheck{granted}
}

// fit gives a warning for the first size that does not fit, if a higher limit would help.
func (c *bufferCheck) fit(size int) string {
	const largestGrant = 2 * dds.SocketBuffer // Linux doubles what it is asked for
	if c.granted <= 0 || c.granted >= largestGrant || headroom*float64(size) <= float64(c.granted) {
		return ""
	}
	warning := fmt.Sprintf("the socket buffer of %d KiB is too small for messages of %d KiB, and some will be lost or late: "+
		"run 'sudo sysctl -w net.core.rmem_max=%d' and restart", c.granted>>10, size>>10, dds.SocketBuffer)
	c.granted = 0
	return warning
}

// BufferWarning says what to do if this host's socket buffer is too small for messages of a size.
// It is empty otherwise. Subscriptions check the messages that do arrive themselves.
func BufferWarning(size int) string {
	check := newBufferCheck()
	return check.fit(size)
}
