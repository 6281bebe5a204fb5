package scene

import "math"

// Each furnishing is painted about the middle, x, of its bay.

func plain(ink colour) func(x, y float64) colour {
	return func(_, _ float64) colour { return ink }
}

// landscape is a sky over two ranges of hills that start near the height horizon.
func landscape(sky, land colour, horizon, seed float64) func(x, y float64) colour {
	return func(x, y float64) colour {
		ink := sky.towards(white, unit(0.75+3*(y-horizon)+0.15*grain(x*18+seed, y*45)))
		ink = ink.towards(land.towards(sky, 0.5), unit(400*(y-horizon-0.02*math.Sin(x*23+seed))))
		return ink.towards(land.times(1+0.1*grain(x*90, y*90)), unit(400*(y-horizon-0.035-0.015*math.Sin(x*31-seed))))
	}
}

func (d decorator) window(x float64) {
	top, sill, frame := d.between(-0.36, -0.28), d.between(0.02, 0.08), white.times(0.93)
	d.stand(slab(x-0.125, top, x+0.125, sill, 0), plain(frame))
	d.texture(slab(x-0.113, top+0.012, x+0.113, sill-0.012, 0),
		landscape(hsv(208, 0.45, 0.95), hsv(d.between(80, 130), 0.42, 0.6), sill-0.11, d.between(0, 9)))
	d.fill(slab(x-0.004, top, x+0.004, sill, 0), frame)
	d.fill(slab(x-0.12, (top+sill)/2-0.034, x+0.12, (top+sill)/2-0.026, 0), frame)
	cloth := d.accent()
	for _, side := range []float64{x - 0.135, x + 0.135} {
		d.stand(slab(side-0.028, top-0.02, side+0.028, sill+0.06, 0.006), func(x, _ float64) colour {
			return cloth.times(1 + 0.12*math.Sin(x*330))
		})
	}
	d.fill(slab(x-0.175, top-0.027, x+0.175, top-0.019, 0.004), d.wood.times(0.6))
}

func (d decorator) bookcase(x float64) {
	const shelf, foot = 0.1, floorLine + 0.025
	top := foot - shelf*float64(4+d.rng.IntN(2)) - 0.014
	d.stand(slab(x-0.13, top, x+0.13, foot, 0.003), d.timber)
	for y := top + 0.012; y < foot-shelf/2; y += shelf {
		d.fill(slab(x-0.118, y, x+0.118, y+shelf-0.012, 0), d.wood.times(0.45))
		for left, end := x-0.116, x+d.between(0.02, 0.095); left < end; {
			right, head, cover := left+d.between(0.011, 0.022), y+d.between(0.008, 0.03), d.accent()
			d.fill(slab(left, head, right-0.001, y+shelf-0.012, 0.001), cover)
			d.fill(slab(left+0.002, head+0.012, right-0.003, head+0.017, 0), cover.towards(white, 0.5))
			left = right
		}
	}
}

func (d decorator) picture(x, y float64) {
	rx, ry := d.between(0.06, 0.1), d.between(0.055, 0.08)
	d.stand(slab(x-rx, y-ry, x+rx, y+ry, 0.002), plain(d.wood.times(0.55)))
	d.fill(slab(x-rx+0.006, y-ry+0.006, x+rx-0.006, y+ry-0.006, 0), white.times(0.92))
	d.texture(slab(x-rx+0.018, y-ry+0.018, x+rx-0.018, y+ry-0.018, 0),
		landscape(d.accent(), d.accent().times(0.8), y-0.01, d.between(0, 9)))
}

func (d decorator) plant(x float64) {
	const soil = floorLine - 0.04
	d.picture(x+d.between(-0.04, 0.04), d.between(-0.28, -0.2))
	for range 22 {
		angle, reach := d.between(-0.65, 0.65), d.between(0.06, 0.22)
		dx, dy := reach*math.Sin(angle), -reach*math.Cos(angle)
		green := hsv(d.between(100, 145), 0.5, d.between(0.33, 0.6))
		d.fill(oval(x+dx/2, soil+dy/2, 0.002, reach/2).turned(angle), green.times(0.7))
		d.fill(oval(x+dx, soil+dy, 0.015, 0.04).turned(1.8*angle), green)
	}
	clay := d.accent()
	d.stand(slab(x-0.042, soil, x+0.042, floorLine+0.045, 0.012), func(u, _ float64) colour { return clay.times(1 - 4*(u-x)) })
}

func (d decorator) lamp(x float64) {
	top, light, metal := d.between(-0.27, -0.15), hsv(44, 0.28, 1), white.times(0.25)
	d.wash(oval(x, top+0.05, 0.12, 0.14), light, 0.45, 0.2)
	d.fill(slab(x-0.004, top, x+0.004, floorLine+0.04, 0), metal)
	d.stand(oval(x, floorLine+0.04, 0.045, 0.009), plain(metal))
	d.texture(shape{x, top, 0.07, 0.045, func(dx, dy float64) float64 {
		return max(math.Abs(dy)-0.045, math.Abs(dx)-0.052-0.35*dy)
	}}, func(u, _ float64) colour { return light.times(1 - 40*(u-x)*(u-x)) })
}

func (d decorator) sideboard(x float64) {
	const top = floorLine - 0.14
	d.picture(x, d.between(-0.2, -0.1))
	d.stand(slab(x+0.05, top-0.06, x+0.09, top+0.01, 0.016), plain(d.accent()))
	d.stand(slab(x-0.14, top, x+0.14, floorLine+0.035, 0.005), d.timber)
	front := d.accent()
	for drawer := range 3 {
		y := top + 0.012 + 0.052*float64(drawer)
		d.fill(slab(x-0.128, y, x+0.128, y+0.046, 0.003), front)
		d.fill(slab(x-0.025, y+0.02, x+0.025, y+0.026, 0.003), front.times(0.5))
	}
}

func (d decorator) door(x float64) {
	paint := d.accent().towards(white, 0.35)
	d.stand(slab(x-0.125, -0.31, x+0.125, floorLine, 0), plain(white.times(0.9)))
	d.fill(slab(x-0.11, -0.295, x+0.11, floorLine, 0), paint)
	for _, y := range []float64{-0.265, 0.005} {
		d.fill(slab(x-0.078, y, x+0.078, y+0.2, 0.002), paint.times(0.82))
		d.fill(slab(x-0.072, y+0.006, x+0.072, y+0.194, 0.002), paint.times(0.95))
	}
	d.stand(oval(x+0.092, -0.025, 0.009, 0.009), plain(hsv(45, 0.6, 0.8)))
}

func (d decorator) armchair(x float64) {
	d.picture(x, d.between(-0.24, -0.14))
	cloth := d.accent()
	weave := func(light float64) func(x, y float64) colour {
		return func(x, y float64) colour { return cloth.times(light + 0.04*grain(x*200, y*200)) }
	}
	d.stand(slab(x-0.1, 0.03, x+0.1, floorLine+0.03, 0.035), weave(0.9))
	d.stand(slab(x-0.045, 0.1, x+0.045, 0.19, 0.02).turned(0.2), plain(d.accent().towards(white, 0.3)))
	d.stand(slab(x-0.1, 0.185, x+0.1, floorLine+0.045, 0.014), weave(1.05))
	for _, side := range []float64{x - 0.11, x + 0.11} {
		d.stand(slab(side-0.024, 0.135, side+0.024, floorLine+0.055, 0.02), weave(0.97))
	}
}
