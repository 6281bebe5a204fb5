package appraisal

import (
	"math"

	"github.com/limbic/limbic/amygdala/association"
	"github.com/limbic/limbic/amygdala/emotion"
	"github.com/limbic/limbic/perception/sketch"
)

const (
	// shapeShare of a match comes from the edges, and the rest from the expression or the colours.
	shapeShare = 0.7
	// rimWeight discounts the outer cells, which mostly hold the background.
	rimWeight = 0.35
	// Edges whose norm is under faint are mostly sensor noise. What they lack of it, times
	// plainness, counts as a feature instead, so that a plain card is known by its colour.
	faint, plainness = 0.6, 4
	// The match, from 0 to 1, at which a lesson is half recalled. Faces are
	// more alike than things are, and are framed more exactly.
	thingResemblance, faceResemblance = 0.76, 0.8
)

// look is what a lesson keeps of a face or a thing. None of it depends on which cortex is loaded.
type look struct {
	Edges      sketch.Edges
	Expression emotion.Belief // the cortex's reading of a face; zero for a thing
	Colours    sketch.Colours // zero for a face
}

func (o *observation) look() look { return look{Edges: o.edges, Expression: o.Belief} }

// lookOfThing takes a thing with no Canny edge as plain, since its gradients are then only noise.
func lookOfThing(seen *sketch.Sketch) look {
	if seen.Canny == (sketch.Edges{}) {
		return look{Colours: seen.Colours}
	}
	return look{Edges: seen.Edges, Colours: seen.Colours}
}

// cue is a look as a unit vector: its shape, how plain it is, its expression and its colours.
type cue [sketch.EdgeCount + 1 + emotion.Count + sketch.ColourCount]float32

// cue keeps the edges that set the look apart from the typical face.
func (l *look) cue(typical *sketch.Edges) (c cue) {
	shape, common := dominant(&l.Edges), dominant(typical)
	shared := dot(shape[:], common[:]) / max(dot(common[:], common[:]), faint*faint)
	for i := range shape {
		c[i] = max(shape[i]-shared*common[i], 0)
	}
	c[sketch.EdgeCount] = plainness * max(faint-root(dot(c[:], c[:])), 0)

	edges, context := c[:sketch.EdgeCount+1], c[sketch.EdgeCount+1:]
	scale := root(shapeShare / dot(edges, edges))
	for i := range edges {
		edges[i] *= scale
	}
	copy(context[copy(context, l.Expression[:]):], l.Colours[:])
	for i, share := range context {
		context[i] = root((1 - shapeShare) * share)
	}
	return c
}

// dominant gives each direction's lead over the others in its cell.
func dominant(edges *sketch.Edges) (lead sketch.Edges) {
	weights := [sketch.Cells]float32{rimWeight, 1, 1, 1, 1, rimWeight}
	for cell := range sketch.Cells * sketch.Cells {
		strengths := edges[cell*sketch.Directions:][:sketch.Directions]
		var total float32
		for _, strength := range strengths {
			total += strength
		}
		weight := weights[cell/sketch.Cells] * weights[cell%sketch.Cells]
		for direction, strength := range strengths {
			lead[cell*sketch.Directions+direction] = weight * (strength - total/sketch.Directions)
		}
	}
	return lead
}

// dot is a plain loop because Gonum's would move its arguments to the heap on every frame.
func dot(a, b []float32) (total float32) {
	for i, x := range a {
		total += x * b[i]
	}
	return total
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// memories recall the lessons that came with the model and those taught since, which prevail.
type memories struct {
	typical         *sketch.Edges
	trained, taught *association.Recruits
	cue             cue
}

// overrule moves a belief towards whatever lesson the look recalls, and says how far.
func (m *memories) overrule(belief emotion.Belief, l look) (_ emotion.Belief, taught float32) {
	m.cue = l.cue(m.typical)
	for _, recruits := range [...]*association.Recruits{m.trained, m.taught} {
		response, strength := recruits.Recall(m.cue[:])
		belief, taught = belief.Towards(response, strength), max(taught, strength)
	}
	return belief, taught
}

func (m *memories) clone() memories {
	return memories{typical: m.typical, trained: m.trained.Clone(), taught: m.taught.Clone()}
}
