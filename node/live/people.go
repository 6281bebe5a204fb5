package live

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/circuit"
	"github.com/limbic/limbic/node/pubsub"
)

// outOfSight is how long the faces of a camera that has stopped stay listed.
const outOfSight = 1500 * time.Millisecond

// people publishes the faces in view as ROS4HRI has it. It has its own goroutine, since each face
// needs new publishers and making them is slow.
type people struct {
	topics  *topics
	tracked pubsub.Publisher
	changed signal

	mu    sync.Mutex
	views []faceView // by camera

	faces   map[string]*facePublishers
	closing sync.WaitGroup
}

type faceView struct {
	header msgs.Header
	faces  []circuit.Face
	at     time.Time
	fresh  bool
}

type facePublishers struct{ roi, expression pubsub.Publisher }

func newPeople(t *topics, cameras int) *people {
	return &people{
		topics: t, changed: newSignal(), views: make([]faceView, cameras), faces: map[string]*facePublishers{},
		tracked: t.advertise(t.confine("/humans/faces/tracked"), &msgs.IdsList{}, pubsub.QoS{Depth: 1}),
	}
}

// expression names a category in ROS4HRI's words.
func expression(category emotion.Category, valence, arousal, confidence float32) msgs.Expression {
	names := [emotion.Count]string{emotion.Excitement: "excited", emotion.Calm: "neutral", emotion.Depression: "sad", emotion.Stress: "scared"}
	return msgs.Expression{Expression: names[category], Valence: valence, Arousal: arousal, Confidence: confidence}
}

func (p *people) see(camera int, header msgs.Header, faces []circuit.Face) {
	p.mu.Lock()
	p.views[camera] = faceView{header, faces, time.Now(), true}
	p.mu.Unlock()
	p.changed.raise()
}

func (p *people) run(ctx context.Context) {
	defer p.closing.Wait()
	defer p.release(nil)
	for {
		var expiry <-chan time.Time
		if len(p.faces) > 0 {
			expiry = time.After(outOfSight)
		}
		select {
		case <-ctx.Done():
			return
		case <-p.changed:
		case <-expiry:
		}
		p.publish()
	}
}

func (p *people) publish() {
	p.mu.Lock()
	views := slices.Clone(p.views)
	for i := range p.views {
		p.views[i].fresh = false
	}
	p.mu.Unlock()

	list := &msgs.IdsList{Header: slices.MaxFunc(views, func(a, b faceView) int { return a.at.Compare(b.at) }).header}
	for _, view := range views {
		if time.Since(view.at) >= outOfSight {
			continue
		}
		for _, face := range view.faces {
			list.IDs = append(list.IDs, face.ID)
			if view.fresh {
				p.publishFace(view.header, face)
			}
		}
	}
	p.topics.send(p.tracked, list)
	p.release(list.IDs)
}

func (p *people) publishFace(header msgs.Header, face circuit.Face) {
	to := p.faces[face.ID]
	if to == nil {
		prefix := p.topics.confine("/humans/faces/" + face.ID)
		roi, roiErr := p.topics.newPublisher(prefix+"/roi", &msgs.NormalizedRegionOfInterest2D{}, pubsub.QoS{Depth: 1})
		shown, shownErr := p.topics.newPublisher(prefix+"/expression", &msgs.Expression{}, pubsub.QoS{Depth: 1})
		to = &facePublishers{roi, shown}
		if err := errors.Join(roiErr, shownErr); err != nil {
			p.topics.warner.Warnf("a face cannot be published: %v", err)
			to.close()
			return
		}
		p.faces[face.ID] = to
	}
	box, shown := face.Box, expression(face.Emotion, face.Valence, face.Arousal, face.Confidence)
	shown.Header = header
	p.topics.send(to.roi, &msgs.NormalizedRegionOfInterest2D{Header: header, Xmin: box.X0, Ymin: box.Y0, Xmax: box.X1, Ymax: box.Y1, C: face.Detection})
	p.topics.send(to.expression, &shown)
}

// release closes the publishers of every face but those kept.
func (p *people) release(kept []string) {
	for id, publishers := range p.faces {
		if !slices.Contains(kept, id) {
			delete(p.faces, id)
			p.closing.Go(publishers.close)
		}
	}
}

func (f *facePublishers) close() {
	for _, publisher := range []pubsub.Publisher{f.roi, f.expression} {
		if publisher != nil {
			_ = publisher.Close() // nobody is left to tell
		}
	}
}
