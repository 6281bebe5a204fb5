package dashboard

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/limbic/limbic/amygdala/conditioning"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/live"
	"github.com/limbic/limbic/node/overlay"
)

// heartbeat is the longest gap between updates, so that the page can say why no frames come.
const heartbeat = 500 * time.Millisecond

// update is one server-sent event.
type update struct {
	Seconds float64     `json:"seconds"`
	Status  live.Status `json:"status"`
	Caption *Caption    `json:"caption"`
	Moment  *moment     `json:"moment"` // nil in a heartbeat
}

// moment is a picture in the forms that a browser can show.
type moment struct {
	Response circuit.Response         `json:"response"`
	View     []byte                   `json:"view"`  // JPEG
	Edges    []byte                   `json:"edges"` // PNG
	Face     string                   `json:"face"`  // SVG
	Maps     [4]conditioning.Activity `json:"maps"`
	Stimuli  int                      `json:"stimuli"`
}

// stream sends one camera's updates for as long as the browser reads them. All the drawing is done here, on the
// request's goroutine: the node only drops pictures that a slow browser is not ready for.
func (d *Dashboard) stream(w http.ResponseWriter, r *http.Request) {
	camera, err := strconv.Atoi(r.URL.Query().Get("camera"))
	if err != nil {
		http.Error(w, "camera must be a number, from 0", http.StatusBadRequest)
		return
	}
	pictures, stop := d.node.Watch()
	defer stop()
	defer d.viewers.Add(-1)
	if d.viewers.Add(1) > mostViewers {
		http.Error(w, fmt.Sprintf("%d browsers are watching already", mostViewers), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	beat := time.NewTimer(0)
	defer beat.Stop()
	for {
		var shown *moment
		select {
		case <-r.Context().Done():
			return
		case <-beat.C:
		case picture := <-pictures:
			if picture.Camera != camera {
				continue
			}
			if shown, err = d.draw(picture); err != nil {
				continue // the page says so if no picture can be drawn
			}
		}
		if send(w, update{time.Since(d.start).Seconds(), d.node.Status(), d.caption.Load(), shown}) != nil {
			return
		}
		beat.Reset(heartbeat)
	}
}

func (d *Dashboard) draw(p circuit.Picture) (*moment, error) {
	view, viewErr := overlay.JPEG(p)
	edges, edgesErr := overlay.EdgesPNG(p)
	return &moment{p.Response, view, edges, d.node.Profile().Draw(p.Joints.Positions), p.Maps, p.Stimuli}, errors.Join(viewErr, edgesErr)
}

func send(w http.ResponseWriter, u update) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	connection := http.NewResponseController(w)
	if err := connection.SetWriteDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return connection.Flush()
}
