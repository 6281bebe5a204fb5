package attention

import (
	"slices"

	"github.com/limbic/limbic/perception/look"
)

const clipped, tooDark = 250, 8 // levels that say nothing about the light

// changes gives the cells that differ from the room by more than a change of light explains. The room
// takes on the new light only if that explains much: something close to the lens also shifts most levels.
func (r *room) changes(v *view) mask {
	const widespread = 8 // an eighth of the view
	changed := v.differences(r.cells, r.tolerance())
	if changed.area() <= len(v.cells)/widespread {
		return changed
	}
	light, noticed := r.light(v)
	if !noticed {
		return changed
	}
	var buffer [gridSide * gridSide]look.Colour
	lit := buffer[:len(r.cells)]
	for i, cell := range r.cells {
		lit[i] = light.on(cell)
		for channel, level := range cell {
			if level >= clipped && r.covered[i] == 0 {
				lit[i][channel] = max(lit[i][channel], v.cells[i][channel]) // it may have been brighter than the sensor could tell
			}
		}
	}
	remaining := v.differences(lit, r.tolerance())
	if 3*remaining.area() > 2*changed.area() {
		return changed
	}
	for i := range r.backing {
		if behind := &r.backing[i].colour; *behind == r.cells[i] {
			*behind = lit[i]
		} else {
			*behind = light.on(*behind)
		}
	}
	copy(r.cells, lit)
	return remaining
}

// gains is a change of light, for each channel.
type gains [3]float32

func (g *gains) on(colour look.Colour) look.Colour {
	for channel, level := range colour {
		colour[channel] = uint8(min(float32(level)*g[channel]+0.5, 255))
	}
	return colour
}

// light gives the median gains from the room to a view, and whether any is worth noticing.
func (r *room) light(v *view) (light gains, noticed bool) {
	const unnoticed = 0.02
	for channel := range light {
		light[channel] = r.gain(v, channel)
		noticed = noticed || max(light[channel]-1, 1-light[channel]) > unnoticed
	}
	return light, noticed
}

func (r *room) gain(v *view, channel int) float32 {
	var buffer [gridSide*gridSide/sampleStride + 1]float32
	gains := buffer[:0]
	for i := 0; i < len(r.cells); i += sampleStride {
		now, before := v.cells[i][channel], r.cells[i][channel]
		if before > tooDark && now < 255 && r.covered[i] == 0 {
			gains = append(gains, float32(now)/float32(before))
		}
	}
	if 4*len(gains) < len(r.cells)/sampleStride {
		return 1
	}
	slices.Sort(gains)
	return gains[len(gains)/2]
}
