package head

import (
	"fmt"
	"strings"
)

// The drawing is 200 units square, with the origin in the middle and the robot's left to the viewer's right.
const (
	shellColour = "#f4f1ea"
	shadeColour = "#cfc9bc"
	inkColour   = "#27313f"
	irisColour  = "#1fa5a0"
	lipColour   = "#e8695c"
)

// Draw returns the face as an SVG element that scales to its container. Positions are in the
// profile's order, and a missing one is at rest. It holds none of the profile's text.
func (p *Profile) Draw(positions []float64) string {
	d := drawing{profile: p, positions: positions}
	d.put(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200" role="img" aria-label="The robot's face">`)
	d.face()
	d.put(`</svg>`)
	return d.String()
}

// DrawPoses returns an SVG document that shows every pose side by side.
func (p *Profile) DrawPoses() string {
	const cell, height = 200, 230
	poses := append(p.Poses[:], p.FearPose)
	d := drawing{profile: p}
	d.put(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d">`, cell*len(poses), height)
	d.put(`<rect width="100%%" height="100%%" rx="12" fill="#dfe6ee"/>`)
	for i, name := range poseNames() {
		d.positions = p.Positions(poses[i])
		d.put("\n"+`<g transform="translate(%d 100)">`, cell*i+cell/2)
		d.face()
		d.put(`<text y="118" text-anchor="middle" font-family="sans-serif" font-size="17" fill="%s">%s</text></g>`, inkColour, name)
	}
	d.put("\n</svg>\n")
	return d.String()
}

type drawing struct {
	strings.Builder
	profile   *Profile
	positions []float64
}

func (d *drawing) put(format string, args ...any) { fmt.Fprintf(d, format, args...) }

// amount is how far the joint that plays a role stands from rest, from -1 to 1.
func (d *drawing) amount(role Role, side Side) float64 {
	index := d.profile.find(role, side)
	if index < 0 || index >= len(d.positions) {
		return 0
	}
	return d.profile.Joints[index].amount(d.positions[index])
}

// face shows the neck's turn by sliding the features over the shell.
func (d *drawing) face() {
	pan, tilt := d.amount(HeadPan, ""), d.amount(HeadTilt, "")
	d.put(`<rect x="-20" y="60" width="40" height="34" rx="8" fill="%s"/>`, shadeColour)
	d.put(`<g transform="translate(%.1f %.1f)">`, 6*pan, -5*tilt-6)
	d.put(`<rect x="%.1f" y="-22" width="176" height="44" rx="14" fill="%s"/>`, -88-5*pan, irisColour)
	d.put(`<rect x="-78" y="-80" width="156" height="162" rx="62" fill="%s" stroke="%s" stroke-width="2"/>`, shellColour, shadeColour)
	d.put(`<g transform="translate(%.1f %.1f)">`, 18*pan, -9*tilt)
	d.eye(Right, -1)
	d.eye(Left, 1)
	d.mouth()
	d.put(`</g></g>`)
}

// eye draws an eye and its brow. Outwards is the sign of x on that side.
func (d *drawing) eye(side Side, outwards float64) {
	const radius, restingLid = 19.0, -14.0
	closed := d.amount(Eyelid, side)
	edge := restingLid + max(closed*(radius-restingLid), closed*(radius+restingLid))
	x, y := 7*d.amount(EyePan, side), -7*d.amount(EyeTilt, side)

	d.put(`<g transform="translate(%.0f -14)"><circle r="%.0f" fill="#fff"/>`, 31*outwards, radius)
	d.put(`<g transform="translate(%.1f %.1f)"><circle r="10" fill="%s"/><circle r="5.5" fill="%s"/>`, x, y, irisColour, inkColour)
	d.put(`<circle cx="-3" cy="-3.5" r="2.2" fill="#fff"/></g>`)
	// A nested viewport cuts the lid off at its edge, and needs no id as a clip path would.
	d.put(`<svg x="-20" y="-20" width="40" height="%.1f"><circle cx="20" cy="20" r="%.0f" fill="%s"/></svg>`, 20+edge, radius, shadeColour)
	d.put(`<circle r="%.0f" fill="none" stroke="%s" stroke-width="2"/>`, radius, inkColour)

	level, tilt := -31-8*d.amount(BrowLift, side), d.amount(BrowTilt, side)
	d.put(`<path d="M%.0f %.1fQ0 %.1f %.0f %.1f" fill="none" stroke="%s" stroke-width="6" stroke-linecap="round"/></g>`,
		-15*outwards, level-11*tilt, level-6-4*tilt, 16*outwards, level+2*tilt, inkColour)
}

func (d *drawing) mouth() {
	const level, halfWidth = 42.0, 29.0
	right, left := level-12*d.amount(MouthCorner, Right), level-12*d.amount(MouthCorner, Left)
	upper := level + 5 + 26*d.amount(UpperLip, "")
	lower := max(upper, level+8+26*d.amount(LowerLip, "")+30*max(d.amount(Jaw, ""), 0))
	d.put(`<path d="M%.0[1]f %.1[3]fC%.0[7]f %.1[5]f %.0[8]f %.1[5]f %.0[2]f %.1[4]fC%.0[8]f %.1[6]f %.0[7]f %.1[6]f %.0[1]f %.1[3]fZ" `,
		-halfWidth, halfWidth, right, left, upper, lower, -halfWidth/2, halfWidth/2)
	d.put(`fill="%s" stroke="%s" stroke-width="6" stroke-linejoin="round"/>`, inkColour, lipColour)
}
