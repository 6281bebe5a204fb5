//go:build gazebo

// Package transport exchanges serialised messages with Gazebo. It builds only with the tag
// "gazebo", and cannot share a process with OpenCV: each brings its own protobuf.
package transport

// #cgo CXXFLAGS: -std=c++17
// #cgo pkg-config: limbic-gazebo
// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/cgo"
	"time"
	"unsafe"
)

// Node is a member of the Gazebo partition that GZ_PARTITION names.
type Node struct{ node *C.gz_node }

// Open joins the partition.
func Open() *Node { return &Node{C.gz_open()} }

// Close leaves it, and ends the node's publishers.
func (n *Node) Close() { C.gz_close(n.node) }

// Subscribe calls handle on Gazebo's thread with each message, whose bytes last only for the call.
// The handler is kept for the life of the process, since a call may still be under way after Close.
func (n *Node) Subscribe(topic, typeName string, handle func([]byte)) error {
	if !C.gz_subscribe(n.node, text(topic), text(typeName), C.uintptr_t(cgo.NewHandle(handle))) {
		return fmt.Errorf("cannot subscribe to the Gazebo topic %q", topic)
	}
	return nil
}

//export gzReceived
func gzReceived(handler C.uintptr_t, data unsafe.Pointer, size C.size_t) {
	cgo.Handle(handler).Value().(func([]byte))(unsafe.Slice((*byte)(data), size))
}

// Publisher sends on one topic.
type Publisher struct{ publisher *C.gz_publisher }

// Advertise opens a topic for sending.
func (n *Node) Advertise(topic, typeName string) (*Publisher, error) {
	publisher := C.gz_advertise(n.node, text(topic), text(typeName))
	if publisher == nil {
		return nil, fmt.Errorf("cannot advertise the Gazebo topic %q", topic)
	}
	return &Publisher{publisher}, nil
}

// Publish sends a message.
func (p *Publisher) Publish(data []byte) error {
	if !C.gz_publish(p.publisher, unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data))) {
		return errors.New("gz-transport refused the message")
	}
	return nil
}

// Request calls a service that answers with a gz.msgs.Boolean.
func (n *Node) Request(service, typeName string, data []byte, timeout time.Duration) error {
	if !C.gz_request(n.node, text(service), text(typeName),
		unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data)), C.uint(timeout.Milliseconds())) {
		return fmt.Errorf("the Gazebo service %q did not answer", service)
	}
	return nil
}

// text is a C string in Go's memory, good for one call.
func text(s string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(s + "\x00"))) }
