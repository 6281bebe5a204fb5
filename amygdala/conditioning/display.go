package conditioning

// Activity is one map's response to the latest frame: Side by Side levels from 0 to 1, row by row.
type Activity struct {
	Name   string
	Side   int
	Levels []float32
}

// display is the greatest response of each unit to the things in a frame.
type display struct {
	lgn, lp, vc [units]float32
	am          [amUnits]float32
}

func (d *display) clear() { *d = display{} }

// add takes in the look that was last appraised. The sensory maps are shown before their output is
// sharpened, which leaves too few units to see.
func (d *display) add(k *knowledge, evidence, fear float32) {
	lgn, lp, vc := k.lgn.Output(), k.lp.Output(), k.vc.Output()
	for unit := range units {
		raise(&d.lgn[unit], lgn[unit]/k.lgn.lengths[unit])
		raise(&d.lp[unit], lp[unit]/k.lp.lengths[unit])
		raise(&d.vc[unit], evidence*vc[unit])
	}
	for i := range k.memories {
		if m := &k.memories[i]; k.shares[fast][i] > 0 {
			raise(&d.am[m.am], min(fear, k.strength(m.assembly)*k.lp.activity[m.lp]))
		}
	}
}

func raise(level *float32, to float32) {
	if to > *level {
		*level = min(to, 1)
	}
}

// Maps gives a copy of the activity of LGN, LP, VC and AM.
func (a *Amygdala) Maps() [4]Activity {
	d := a.display
	return [4]Activity{{"LGN", side, d.lgn[:]}, {"LP", side, d.lp[:]}, {"VC", side, d.vc[:]}, {"AM", amSide, d.am[:]}}
}
