package head

import (
	"math"

	"github.com/limbic/limbic/perception/region"
)

const (
	pictureAspect = 0.75 // height over width, taken for every camera

	neckShare = 0.7 // of a turn; the eyes make up the rest
	// mountTrust discounts the turn that the camera is believed to have made. Being under 1, it
	// lets the gaze settle even if the camera did not turn: a recording, a held or jammed neck.
	mountTrust = 0.85

	// Times, in seconds.
	followLag  = 0.45 // long beside the delay of motors and camera, or the gaze would overshoot
	centreLag  = 0.6  // time constant of the return to straight ahead
	lingerTime = 1.0  // the gaze waits this long where it lost sight of something

	avertPan, avertTilt = 0.6, 0.15 // radians that a startle turns the gaze away
	deadAhead           = 0.05      // radians: a threat this near straight ahead is on neither side
)

// gazeAxis aims the neck and eyes in one plane. Angles are radians from rest, positive to the left or up.
type gazeAxis struct {
	profile    *Profile
	neck, eyes int     // the first joint of each role, or -1
	halfWidth  float64 // of the picture, at unit distance
	aim        float64
}

func newGazeAxis(profile *Profile, neck, eyes Role, aspect float64) gazeAxis {
	return gazeAxis{
		profile:   profile,
		neck:      profile.find(neck, ""),
		eyes:      profile.find(eyes, ""),
		halfWidth: aspect * math.Tan(profile.Camera.FieldOfView/2),
	}
}

// find returns the first joint that plays a role on a side, or on any if side is empty, or -1.
func (p *Profile) find(role Role, side Side) int {
	for i := range p.Joints {
		if joint := &p.Joints[i]; joint.Role == role && (side == "" || joint.Side == "" || joint.Side == side) {
			return i
		}
	}
	return -1
}

// offCentre is how far a box lies to the left of and above the picture's centre, from -1 to 1.
func offCentre(box region.Box) (left, up float64) {
	if box.Empty() {
		return 0, 0
	}
	return sane(1 - box.X0 - box.X1), sane(1 - box.Y0 - box.Y1)
}

// turned is the angle at which a joint stands.
func (g *gazeAxis) turned(index int, positions []float64) float64 {
	if index < 0 {
		return 0
	}
	joint := &g.profile.Joints[index]
	return (positions[index] - joint.Rest) / joint.perRadian()
}

// cameraAngle is how far the joints have turned the camera.
func (g *gazeAxis) cameraAngle(positions []float64) float64 {
	switch g.profile.Camera.Mount {
	case OnHead:
		return g.turned(g.neck, positions)
	case InEyes:
		return g.turned(g.neck, positions) + g.turned(g.eyes, positions)
	default:
		return 0
	}
}

func (g *gazeAxis) follow(offset float64, positions []float64, seconds float64) {
	bearing := math.Atan(offset*g.halfWidth) + mountTrust*g.cameraAngle(positions)
	g.aim = ease(g.aim, bearing, seconds, followLag)
}

func (g *gazeAxis) centre(seconds float64) { g.aim = ease(g.aim, 0, seconds, centreLag) }

// avert aims by an angle away from a threat. From one dead ahead it turns down and to the right,
// unless the neck already points that way and has more room on the other.
func (g *gazeAxis) avert(offset, by float64) {
	side := math.Atan(offset * g.halfWidth)
	if math.Abs(side) < deadAhead {
		side = g.aim + by
	}
	g.aim -= math.Copysign(by, side)
}

// angle is the share of the aim that falls to the neck or to the eyes. The eyes, being quicker,
// take whatever the neck has not yet covered.
func (g *gazeAxis) angle(role Role, positions []float64) float64 {
	switch {
	case role == EyePan || role == EyeTilt:
		return g.aim - g.turned(g.neck, positions)
	case g.eyes < 0:
		return g.aim
	default:
		return neckShare * g.aim
	}
}
