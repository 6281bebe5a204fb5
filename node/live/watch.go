package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/overlay"
	"github.com/limbic/limbic/node/pubsub"
)

// pictureEvery is the least time between two pictures from one camera: every frame at 30 Hz.
const pictureEvery = 25 * time.Millisecond

// watchers hands pictures to the dashboard and to the debug topic, and makes none while nobody looks.
type watchers struct {
	debug   pubsub.Publisher
	toDebug chan stampedPicture

	mu       sync.Mutex
	channels []chan circuit.Picture
	shown    map[int]time.Time // by camera
}

type stampedPicture struct {
	circuit.Picture
	header msgs.Header
}

// Watch delivers pictures of the circuit at work, which must not be changed, until stop is called.
// A reader that falls behind misses some.
func (n *Node) Watch() (pictures <-chan circuit.Picture, stop func()) {
	w, channel := n.watchers, make(chan circuit.Picture, len(n.cameras))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.channels = append(w.channels, channel)
	return channel, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.channels = slices.DeleteFunc(w.channels, func(c chan circuit.Picture) bool { return c == channel })
	}
}

// show makes a picture if anyone is ready for one. The debug topic shows the first camera.
func (w *watchers) show(camera int, header msgs.Header, take func() (circuit.Picture, error)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	subscribers, _ := w.debug.Subscribers()
	debugging := camera == 0 && subscribers > 0 && len(w.toDebug) == 0
	watched := slices.ContainsFunc(w.channels, func(c chan circuit.Picture) bool { return len(c) < cap(c) })
	if !debugging && !watched || time.Since(w.shown[camera]) < pictureEvery {
		return nil
	}
	w.shown[camera] = time.Now()
	picture, err := take()
	if err != nil {
		return err
	}
	if debugging {
		_ = enqueue(w.toDebug, stampedPicture{picture, header})
	}
	for _, channel := range w.channels {
		_ = enqueue(channel, picture)
	}
	return nil
}

// drawDebug publishes ~/debug/compressed.
func (n *Node) drawDebug(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case picture := <-n.watchers.toDebug:
			if data, err := overlay.JPEG(picture.Picture); err != nil {
				n.warner.Warnf("the debug picture was not drawn: %v", err)
			} else {
				n.topics.send(n.watchers.debug, &msgs.CompressedImage{Header: picture.header, Format: "bgr8; jpeg compressed bgr8", Data: data})
			}
		}
	}
}
