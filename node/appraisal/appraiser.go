// Package appraisal says what emotion a face or a thing evokes. It wires the
// sketch and the cortex to a BLA and CeA each, joins their read-outs in the ACC,
// keeps what is taught on the job, and trains the model that all this starts from.
package appraisal

import (
	"image"
	"sync/atomic"

	"gocv.io/x/gocv"

	"github.com/limbic/limbic/amygdala/acc"
	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/node/params"
	"github.com/limbic/limbic/perception/region"
	"github.com/limbic/limbic/perception/retina"
	"github.com/limbic/limbic/perception/sketch"
)

// Impression is the fast route's guess at something.
type Impression struct {
	Belief emotion.Belief
	// Taught is near 1 if this resembles a thing that was taught, and otherwise near 0.
	Taught float32
}

// Reading is a face as each part of the circuit reads it.
type Reading struct {
	Fast, Slow emotion.Belief // CeA's read-outs
	Cortex     emotion.Belief
	Fused      emotion.Belief // the ACC's verdict on the three, unless a lesson overrules it
	Taught     float32        // how far a lesson does, from 0 to 1
}

// Appraiser serves two goroutines, which never wait for each other: one may call
// Glance while another calls the other methods.
type Appraiser struct {
	model      *model
	senses     *senses
	fast, slow *association.Lifelong
	lessons    lessons
	memories   memories
	thing      sketch.Sketch

	// The inputs of the last face read, and whether they have yet to be rehearsed.
	edges       sketch.Edges
	features    []float32
	unrehearsed bool

	// Glance has its own sketcher, and is handed copies of the machines.
	glancer *sketch.Sketcher
	glanced sketch.Sketch
	reflex  atomic.Pointer[reflex]
}

// reflex is all that the fast route needs.
type reflex struct {
	network  *association.Network
	memories memories
}

// New loads the cortex and the model that the parameters name, or the built-in ones.
func New(p params.Params) (*Appraiser, error) {
	senses, err := newSenses(p.CortexModel)
	if err != nil {
		return nil, err
	}
	model, err := modelFor(p.AmygdalaModel, senses.cortex)
	if err != nil {
		senses.close()
		return nil, err
	}
	return assemble(model, senses), nil
}

func assemble(m *model, s *senses) *Appraiser {
	a := &Appraiser{
		model: m, senses: s, glancer: sketch.New(),
		fast: association.NewLifelong(m.Fast), slow: association.NewLifelong(m.Slow),
		memories: memories{typical: &m.TypicalFace, trained: m.Lessons.recruit(&m.TypicalFace)},
	}
	a.Forget()
	return a
}

// Close frees the cortex and the buffers.
func (a *Appraiser) Close() {
	a.senses.close()
	a.glancer.Close()
}

// Glance gives the fast route's impression of a part of the retina, or of all of it if the box is empty.
func (a *Appraiser) Glance(sight *retina.Sight, box region.Box) Impression {
	pixels := box.Pixels(sight.Size)
	if box.Empty() || pixels.Empty() {
		pixels = image.Rectangle{Max: sight.Size}
	}
	part := sight.Colour.Region(pixels)
	defer part.Close()
	seen, err := a.glancer.Sketch(part)
	if err != nil { // a Sight can always be sketched, and a reflex has no one to tell
		return Impression{Belief: emotion.Certain(emotion.Calm)}
	}
	r := a.reflex.Load()
	a.glanced = seen
	return impress(r.network, &r.memories, &a.glanced)
}

// Recognise is the slow goroutine's closer look at a grey or BGR picture of a thing that is no face.
func (a *Appraiser) Recognise(picture gocv.Mat) (best Impression, err error) {
	err = eachFraming(picture, func(part gocv.Mat) (err error) {
		if a.thing, err = a.senses.sketcher.Sketch(part); err != nil {
			return err
		}
		if impression := impress(a.fast.Network, &a.memories, &a.thing); best == (Impression{}) || impression.Taught > best.Taught {
			best = impression
		}
		return nil
	})
	return best, err
}

func impress(network *association.Network, m *memories, seen *sketch.Sketch) Impression {
	belief, taught := m.overrule(network.Recall(seen.Canny[:]), lookOfThing(seen))
	return Impression{belief, taught}
}

// Read reads a face's 48x48 grey crop by both routes.
func (a *Appraiser) Read(crop gocv.Mat) (Reading, error) {
	face, err := a.senses.observe(crop)
	if err != nil {
		return Reading{}, err
	}
	return a.read(&face), nil
}

func (a *Appraiser) read(face *observation) Reading {
	a.edges, a.features, a.unrehearsed = face.canny, a.model.features(a.features, face.Percept), true
	r := Reading{Fast: a.fast.Recall(a.edges[:]), Slow: a.slow.Recall(a.features), Cortex: face.Belief}
	r.Fused, r.Taught = a.memories.overrule(a.model.Fusion.Fuse(acc.Readings{r.Fast, r.Slow, r.Cortex}), face.look())
	return r
}

// Rehearse runs wake and sleep in both routes on the last face read, if it has not done so already.
func (a *Appraiser) Rehearse() {
	if !a.unrehearsed {
		return
	}
	a.unrehearsed = false
	a.slow.Rehearse(a.features)
	if a.fast.Rehearse(a.edges[:]) {
		a.publish()
	}
}

// publish hands Glance the machines as they are now.
func (a *Appraiser) publish() { a.reflex.Store(&reflex{a.fast.Clone(), a.memories.clone()}) }
