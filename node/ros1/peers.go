package ros1

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"time"

	"github.com/bluenviron/goroslib/v2/pkg/apislave"
	"github.com/bluenviron/goroslib/v2/pkg/protocommon"
	"github.com/bluenviron/goroslib/v2/pkg/prototcp"
)

const (
	success = 1 // the status code of ROS's XML-RPC calls
	tcpros  = "TCPROS"
)

// answer serves the calls that the master, other nodes and rosnode make.
func (b *bus) answer(request apislave.Request) apislave.Response {
	switch request := request.(type) {
	case *apislave.RequestRequestTopic:
		speaksTCP := slices.ContainsFunc(request.Protocols, func(p []any) bool { return len(p) > 0 && p[0] == tcpros })
		if !speaksTCP || find(b, b.publishers, request.Topic) == nil {
			return apislave.ResponseRequestTopic{StatusMessage: "the topic is not offered by that protocol"}
		}
		return apislave.ResponseRequestTopic{Code: success, Protocol: []any{tcpros, b.host, b.listener.Addr().(*net.TCPAddr).Port}}
	case *apislave.RequestPublisherUpdate:
		if s := find(b, b.subscriptions, request.Topic); s != nil {
			s.follow(request.PublisherURLs)
		}
		return apislave.ResponsePublisherUpdate{Code: success}
	case *apislave.RequestShutdown:
		b.log.Info(fmt.Sprintf("shutting down, as %s asks: %s", request.CallerID, request.Reason))
		b.dismiss()
		return apislave.ResponseShutdown{Code: success}
	case *apislave.RequestGetPid:
		return apislave.ResponseGetPid{Code: success, Pid: os.Getpid()}
	case *apislave.RequestGetPublications:
		response := apislave.ResponseGetPublications{Code: success}
		publishers, _ := b.endpoints()
		for _, p := range publishers {
			response.TopicList = append(response.TopicList, []string{p.header.Topic, p.header.Type})
		}
		return response
	case *apislave.RequestGetBusInfo:
		return apislave.ResponseGetBusInfo{Code: success, BusInfo: b.connections()}
	}
	return apislave.ErrorRes{}
}

// connections lists the node's links as rosnode shows them.
func (b *bus) connections() (all [][]any) {
	list := func(peers []string, direction, topic string) {
		for _, peer := range peers {
			all = append(all, []any{len(all), peer, direction, tcpros, topic, true})
		}
	}
	publishers, subscriptions := b.endpoints()
	for _, p := range publishers {
		list(p.peers(), "o", p.header.Topic)
	}
	for _, s := range subscriptions {
		list(s.peers(), "i", s.header.Topic)
	}
	return all
}

func (b *bus) acceptSubscribers() {
	for {
		conn, err := b.listener.Accept()
		switch {
		case err == nil:
			b.workers.Go(func() { b.serve(conn) })
		case errors.Is(err, net.ErrClosed) || !pause(b.running, retryEvery):
			return
		}
	}
}

// serve hands a new connection to the publisher that it asks for.
func (b *bus) serve(conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(b.running, func() { conn.Close() })()
	asked, err := readHeader(conn)
	if err != nil {
		return
	}
	p := find(b, b.publishers, asked["topic"])
	switch {
	case p == nil:
		err = fmt.Errorf("%s does not publish %s", b.Name(), asked["topic"])
	case asked["md5sum"] != "*" && asked["md5sum"] != p.header.Md5sum:
		err = fmt.Errorf("%s expects a %s on %s, which carries a %s with the MD5 sum %s",
			asked["callerid"], asked["type"], p.header.Topic, p.header.Type, p.header.Md5sum)
		b.warner.Warnf("%v", err)
	default:
		p.serve(conn, asked["callerid"])
		return
	}
	_ = prototcp.NewConn(conn).WriteHeader(&prototcp.HeaderError{Error: err.Error()}) // it is turned away either way
}

// readHeader reads a connection's header, and not a byte of the messages after it.
func readHeader(conn net.Conn) (protocommon.HeaderRaw, error) {
	if err := conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	header, err := protocommon.HeaderRawDecode(conn)
	return header, errors.Join(err, conn.SetReadDeadline(time.Time{}))
}
