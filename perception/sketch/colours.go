package sketch

const (
	hues = 6
	// ColourCount is the number of values in [Colours].
	ColourCount = hues + 1

	// Colours are sampled at every second pixel inside this margin, where the thing hides its background.
	margin, stride = side / 4, 2
	// Saturation up to tint is put down to the lamp, and from vivid up it counts in full.
	tint, vivid = 0.2, 0.5
	// darkness, in grey levels, keeps the noise in black pixels from counting as colour.
	darkness = 16
)

// Colours holds the shares of red, yellow, green, cyan, blue, magenta and no colour. They sum to 1.
type Colours [ColourCount]float32

// mix finds the colours in the middle of a grey or BGR patch.
func mix(patch []byte) (colours Colours) {
	colours[hues] = 1
	if len(patch) == side*side {
		return colours
	}
	const across = (side - 2*margin) / stride
	for i := range across * across {
		pixel := patch[3*((margin+i/across*stride)*side+margin+i%across*stride):]
		hue, saturation := hueAndSaturation(float32(pixel[2]), float32(pixel[1]), float32(pixel[0]))
		weight := min(max((saturation-tint)/(vivid-tint), 0), 1) / (across * across)
		below, share := int(hue), hue-float32(int(hue))
		colours[below%hues] += (1 - share) * weight
		colours[(below+1)%hues] += share * weight
		colours[hues] = max(colours[hues]-weight, 0)
	}
	return colours
}

// hueAndSaturation counts the hue in sixths of a turn from red, and may count a turn too many.
func hueAndSaturation(r, g, b float32) (hue, saturation float32) {
	brightest := max(r, g, b)
	chroma := brightest - min(r, g, b)
	switch {
	case chroma == 0:
		return 0, 0
	case brightest == r:
		hue = hues + (g-b)/chroma
	case brightest == g:
		hue = 2 + (b-r)/chroma
	default:
		hue = 4 + (r-g)/chroma
	}
	return hue, chroma / (brightest + darkness)
}
