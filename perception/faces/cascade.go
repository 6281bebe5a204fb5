package faces

import (
	"fmt"
	"image"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

const (
	cascadeFile = "haarcascades/haarcascade_frontalface_alt2.xml"
	window      = 20 // the side of that cascade's window

	smallestShare  = 1.0 / 16 // of the frame's longer side: the smallest face that is looked for
	smallestPixels = 24       // a smaller face shows no expression
	scanRatio      = 1.2      // between the sizes that a scan tries
	pollRatio      = 1.1
	scanTilt       = 25 * degree // the cascade itself bears about half of this
	pollTilt       = 18 * degree

	// A poll shows the cascade a face this wide. OpenCV slides the window by two pixels, but by one
	// once it has halved the picture, so the dense poll has four times the windows.
	sparsePoll, densePoll = 26, 53
	pollRange             = 1.3 // the face may be this much larger or smaller than expected
	pollMargin            = 1.55

	admittingVotes = 7 // windows of a dense poll that must agree on a new face
	evenVotes      = 2 // windows of a sparse poll that give a confidence of a half
)

// cascade is the Viola-Jones detector that comes with OpenCV. A scan of sparse windows proposes
// faces, and a poll of the windows around each proposal decides.
type cascade struct{ classifier gocv.CascadeClassifier }

func newCascade() (detector, error) {
	path, err := openCVData(cascadeFile)
	if err != nil {
		return nil, err
	}
	c := &cascade{gocv.NewCascadeClassifier()}
	if !c.classifier.Load(path) {
		c.close()
		return nil, fmt.Errorf("%s is not a cascade that OpenCV can load", path)
	}
	return c, nil
}

func (c *cascade) scan(p *pyramid, s search, known []pose) (found []sighting) {
	proposals := c.propose(p, s)
	if s.thorough {
		s.round++
		for _, s.tilt = range []float64{0, scanTilt, -scanTilt} {
			proposals = append(proposals, c.propose(p, s)...)
		}
	}
	known = slices.Clip(known)
	for _, proposal := range proposals {
		if slices.ContainsFunc(known, proposal.covers) {
			continue
		}
		if face := c.admit(p, proposal); face.found() && !slices.ContainsFunc(known, face.pose.covers) {
			found, known = append(found, face), append(known, face.pose)
		}
	}
	return found
}

// propose gives every window of a sparse grid that passes the cascade, the largest first.
func (c *cascade) propose(p *pyramid, s search) (proposals []pose) {
	smallest := max(smallestShare*float64(max(p.size.X, p.size.Y)), smallestPixels)
	smallest *= math.Pow(scanRatio, float64(s.round%2)/2)
	for side := smallest; side <= float64(min(p.size.X, p.size.Y))*pollRatio; side *= scanRatio {
		step := side / window
		overhang := int(step * float64(2+s.round/2%2)) // a face may touch the frame's edge
		v := viewOf(s.area.Inset(-int(side*0.7)).Intersect(p.bounds()).Inset(-overhang), step, s.tilt)
		for _, hit := range c.detect(p, v, window, window) {
			if hit.bounds().Overlaps(p.bounds()) {
				proposals = append(proposals, hit)
			}
		}
	}
	slices.Reverse(proposals)
	return proposals
}

// admit weighs a proposal at its own tilt and, unless that is convincing, at those beside it.
func (c *cascade) admit(p *pyramid, proposal pose) sighting {
	face, votes := c.poll(p, proposal, densePoll)
	if votes > 1 && votes < 3*admittingVotes {
		centred := face
		for _, turn := range []float64{pollTilt, -pollTilt} {
			if turned, more := c.poll(p, centred.turned(turn), densePoll); more > votes {
				face, votes = turned, more
			}
		}
	}
	if votes < admittingVotes {
		return sighting{}
	}
	return sighting{face, confidence(float64(votes) / 4)}
}

// confirm also tries a more upright pose, so that an error in tilt does not last, and tilts to
// either side when it finds nothing.
func (c *cascade) confirm(p *pyramid, near pose) sighting {
	at := func(turn float64) sighting {
		face, votes := c.poll(p, near.turned(turn), sparsePoll)
		return sighting{face, confidence(float64(votes))}
	}
	best := at(0)
	switch {
	case !best.found():
		return at(pollTilt).orBetter(at(-pollTilt))
	case near.tilt != 0:
		return at(-min(max(near.tilt, -pollTilt/2), pollTilt/2)).orBetter(best)
	}
	return best
}

// poll gives the mean and the number of the windows around a pose that pass the cascade.
func (c *cascade) poll(p *pyramid, near pose, pixels float64) (mean pose, votes int) {
	hits := c.detect(p, view{near, pixels, square(int(pixels * pollMargin))}, int(pixels/pollRange), int(pixels*pollRange))
	for i, hit := range hits {
		mean = mean.towards(hit, 1/float64(i+1))
	}
	return mean, len(hits)
}

// detect gives the windows of a view, from smallest to largest pixels wide, that pass the cascade.
func (c *cascade) detect(p *pyramid, v view, smallest, largest int) (hits []pose) {
	if min(v.size.X, v.size.Y) < smallest {
		return nil
	}
	const ungrouped, noFlags = 0, 0
	for _, hit := range c.classifier.DetectMultiScaleWithParams(p.renderBright(v), pollRatio, ungrouped, noFlags, square(smallest), square(largest)) {
		hits = append(hits, locateWindow(v, hit))
	}
	return hits
}

func locateWindow(v view, hit image.Rectangle) pose {
	centre := hit.Min.Add(hit.Max)
	return v.locate(float64(centre.X)/2, float64(centre.Y)/2, float64(hit.Dx()))
}

func confidence(sparseVotes float64) float64 { return sparseVotes / (sparseVotes + evenVotes) }

func (c *cascade) close() { _ = c.classifier.Close() }
