package faces

import (
	"cmp"
	"slices"
)

const (
	pollTilt = 18 * degree

	// Votes of the whole panel's dense poll. A typical face gets 50, and clutter seldom 10.
	admittingVotes = 16
	tiltedVotes    = 20 // a tilted face needs more, since clutter gets several tries at it
	convincing     = 40 // no other tilt is tried

	evenVotes   = 2  // of one cascade's sparse poll: a confidence of a half
	denseToOne  = 12 // the panel's dense votes for each of those
	lenientLead = 1  // votes of the lenient cascade that clutter gets too
)

// panel is the default detector: three cascades that fail on different faces. One proposes windows,
// and all vote on those around each proposal. The lenient one also knows glasses and beards.
type panel struct{ strict, second, lenient *cascade }

func newPanel() (detector, error) {
	var (
		c    panel
		errs [3]error
	)
	c.strict, errs[0] = loadCascade("alt2", 20)
	c.second, errs[1] = loadCascade("alt", 20)
	c.lenient, errs[2] = loadCascade("default", 24)
	if err := cmp.Or(errs[:]...); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c panel) scan(p *pyramid, s search, known []pose) (found []sighting) {
	proposers := [...]*cascade{c.strict, c.lenient}
	proposals := proposers[s.round%2].propose(p, s, known)
	if s.thorough {
		s.round++
		proposals = append(proposals, proposers[s.round%2].propose(p, s, known)...)
		for _, s.tilt = range []float64{scanTilt, -scanTilt} {
			proposals = append(proposals, c.strict.propose(p, s, known)...)
		}
	}
	// Largest first: a face's own window then rules out those of its size. Much smaller ones are
	// still put to the vote, since two people side by side can pass for the eyes of one face.
	slices.SortStableFunc(proposals, func(a, b pose) int { return cmp.Compare(b.side, a.side) })
	for _, proposal := range proposals {
		settled := func(other sighting) bool { return other.pose.covers(proposal) && other.pose.side < 2*proposal.side }
		if slices.ContainsFunc(known, proposal.covers) || slices.ContainsFunc(found, settled) {
			continue
		}
		face := c.admit(p, proposal)
		overlaps := func(other sighting) bool { return other.pose.covers(face.pose) }
		outvotes := func(other sighting) bool { return overlaps(other) && other.confidence >= face.confidence }
		if face.found() && !slices.ContainsFunc(known, face.pose.covers) && !slices.ContainsFunc(found, outvotes) {
			found = append(slices.DeleteFunc(found, overlaps), face)
		}
	}
	return found
}

// admit puts a proposal to the vote, again where the votes centre and, unless that convinces, tilted.
func (c panel) admit(p *pyramid, proposal pose) (best sighting) {
	weigh := func(near pose) []pose {
		votes := c.strict.poll(p, near, dense)
		if len(votes) == 0 {
			return nil
		}
		votes = slices.Concat(votes, c.second.poll(p, near, dense), c.lenient.poll(p, near, dense))
		if len(votes) >= tiltedVotes || len(votes) >= admittingVotes && near.tilt == 0 {
			best = best.orBetter(tally(votes, denseToOne))
		}
		return votes
	}
	if votes := weigh(proposal); len(votes) >= admittingVotes/2 {
		if centred := tally(votes, denseToOne).pose; len(weigh(centred)) < convincing {
			weigh(centred.turned(pollTilt))
			weigh(centred.turned(-pollTilt))
		}
	}
	return best
}

// confirm also tries a more upright pose, so that an error in tilt does not last.
func (c panel) confirm(p *pyramid, near pose) sighting {
	at := func(turn float64) sighting { return tally(c.strict.poll(p, near.turned(turn), sparse), 1) }
	if face := at(0); face.found() {
		if near.tilt == 0 {
			return face
		}
		return at(-min(max(near.tilt, -pollTilt/2), pollTilt/2)).orBetter(face)
	}
	if votes := c.lenient.poll(p, near, sparse); len(votes) > lenientLead {
		return tally(votes, 1)
	}
	return at(pollTilt).orBetter(at(-pollTilt))
}

// tally gives the mean of the windows that voted, of which so many count as one.
func tally(votes []pose, toOne float64) (face sighting) {
	for i, vote := range votes {
		face.pose = face.pose.towards(vote, 1/float64(i+1))
	}
	face.confidence = float64(len(votes)) / (float64(len(votes)) + evenVotes*toOne)
	return face
}

func (c panel) close() {
	for _, member := range []*cascade{c.strict, c.second, c.lenient} {
		if member != nil {
			member.close()
		}
	}
}
