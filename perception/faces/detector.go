package faces

import "image"

// sighting is a detector's report of a face.
type sighting struct {
	pose       pose
	confidence float64 // from 0 to 1; 0 is no face
}

func (s sighting) found() bool { return s.confidence > 0 }

func (s sighting) orBetter(other sighting) sighting {
	if other.confidence > s.confidence {
		return other
	}
	return s
}

// scanTilt is how far to either side some searches tilt. A cascade itself bears about half of this.
const scanTilt = 25 * degree

// search says where and how to look for new faces. The zero search looks nowhere.
type search struct {
	area     image.Rectangle // a face's centre is in or near it
	smallest float64         // the side of the smallest face, as a share of the frame's longer side
	tilt     float64
	thorough bool // twice over, and at tilts to either side
	round    int  // successive searches use different grids, so that one finds what another missed
}

// detector finds faces in a frame.
type detector interface {
	// scan gives the faces that the search finds, but for those that are known.
	scan(p *pyramid, s search, known []pose) []sighting
	// confirm looks for a face close to a pose. It asks for less evidence than scan does.
	confirm(p *pyramid, near pose) sighting
	// admit is confirm with all the evidence that scan asks for.
	admit(p *pyramid, near pose) sighting
	close()
}
