// Package dashboard serves one page, on loopback, that shows the circuit at work and lets people prod it.
package dashboard

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/head"
	"github.com/limbic/limbic/node/live"
)

const (
	// UsualPort is tried first when no port is asked for.
	UsualPort = 7470

	mostViewers = 8                // each costs a JPEG a frame
	patience    = 10 * time.Second // with a browser that neither sends nor reads
)

//go:embed page
var embedded embed.FS

// Node is what the page shows and prods: a live.Node, or the circuit of a Replay. Only Forget may block.
type Node interface {
	Watch() (pictures <-chan circuit.Picture, stop func())
	Status() live.Status
	Profile() *head.Profile
	Stimulate(intensity float32)
	Teach(category emotion.Category)
	Forget() error
}

// Options is what a command line says about the dashboard.
type Options struct {
	On   bool
	Port uint16 // for Serve
}

// Wanted reports whether the dashboard was asked for. Naming a port is asking.
func (o Options) Wanted() bool { return o.On || o.Port != 0 }

// Caption is a line of narration above the panels: chapter so many of so many.
type Caption struct {
	Chapter  int    `json:"chapter"`
	Chapters int    `json:"chapters"`
	Title    string `json:"title"`
	Text     string `json:"text"`
}

// Dashboard is a running server.
type Dashboard struct {
	node    Node
	url     string
	start   time.Time
	server  *http.Server
	serving sync.WaitGroup
	viewers atomic.Int32
	caption atomic.Pointer[Caption]
}

// Serve starts the page on a port of 127.0.0.1. Port 0 is UsualPort or, if that is taken, any free one.
func Serve(node Node, port uint16) (*Dashboard, error) {
	listener, err := listen(port)
	if err != nil {
		return nil, fmt.Errorf("the dashboard cannot start: %w", err)
	}
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	d := &Dashboard{node: node, url: "http://" + listener.Addr().String() + "/", start: time.Now()}
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page))
	routes.HandleFunc("GET /events", d.stream)
	routes.HandleFunc("POST /stimulus", d.stimulate)
	routes.HandleFunc("POST /teach/{category}", d.teach)
	routes.HandleFunc("POST /forget", d.forget)
	d.server = &http.Server{Handler: guard(routes), ReadHeaderTimeout: patience, IdleTimeout: patience}
	d.serving.Go(func() { _ = d.server.Serve(listener) }) // it ends only when closed
	return d, nil
}

func listen(port uint16) (net.Listener, error) {
	on := func(port int) (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)) }
	if port != 0 {
		return on(int(port))
	}
	if listener, err := on(UsualPort); err == nil {
		return listener, nil
	}
	return on(0)
}

// URL is where to point a browser.
func (d *Dashboard) URL() string { return d.url }

// AwaitViewer returns once a browser is showing the page, or ctx ends.
func (d *Dashboard) AwaitViewer(ctx context.Context) {
	const poll = 50 * time.Millisecond
	for d.viewers.Load() == 0 && ctx.Err() == nil {
		time.Sleep(poll)
	}
}

// Narrate shows a caption until the next.
func (d *Dashboard) Narrate(caption Caption) { d.caption.Store(&caption) }

// Close stops the server and drops its browsers.
func (d *Dashboard) Close() {
	_ = d.server.Close()
	d.serving.Wait()
}

func (d *Dashboard) stimulate(w http.ResponseWriter, _ *http.Request) {
	d.node.Stimulate(1)
	w.WriteHeader(http.StatusAccepted)
}

func (d *Dashboard) teach(w http.ResponseWriter, r *http.Request) {
	category, err := emotion.Parse(r.PathValue("category"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	d.node.Teach(category)
	w.WriteHeader(http.StatusAccepted)
}

func (d *Dashboard) forget(w http.ResponseWriter, _ *http.Request) {
	if err := d.node.Forget(); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
