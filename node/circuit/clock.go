package circuit

import "time"

const (
	usualPeriod = time.Second / 30
	// Messages from different sources overtake each other by less than this; more is a jump in time.
	reordering = 250 * time.Millisecond
	// A camera that is silent for this long has stopped, and what it saw no longer counts.
	silence = 1200 * time.Millisecond
	// A leap forwards counts as this at most, so that the circuit's time cannot overflow.
	longestLeap = 24 * time.Hour
)

// Moment is when a frame came. Neither time need be trustworthy.
type Moment struct {
	Arrival time.Duration // on the receiver's clock, from any origin; this orders frames and stimuli
	Stamp   time.Duration // from the frame's header
}

// clock turns arrival times into the circuit's own time, which never goes back.
type clock struct {
	now     time.Duration
	elapsed time.Duration // what the arrivals add up to; now runs ahead of it while they stand still
	latest  time.Duration
	started bool
	era     int // counts the jumps back
}

func (c *clock) advance(arrival time.Duration) {
	switch step := arrival - c.latest; {
	case !c.started:
		c.started = true
	case step < -reordering:
		c.era++
		c.elapsed = c.now + usualPeriod
	case step < 0:
		return
	default:
		c.elapsed += min(step, longestLeap)
	}
	c.latest, c.now = arrival, max(c.now, c.elapsed)
}

// pace estimates the time between one camera's frames.
type pace struct {
	seen   bool
	at     time.Duration // the circuit's time of the last frame
	stamp  time.Duration
	era    int
	period time.Duration // a running mean
}

// next gives the time since the last frame, and whether this one follows on from it. Stamps are
// steadier than arrivals, so they are used where they are plausible. A step is never much shorter
// than usual, which would make slow things seem to rush.
func (p *pace) next(c *clock, m Moment) (dt time.Duration, continuous bool) {
	c.advance(m.Arrival)
	dt = c.now - p.at
	continuous = p.seen && p.era == c.era && dt < silence
	stamped := m.Stamp - p.stamp
	if stamped >= p.period/2 && stamped < silence/2 {
		dt = stamped
	}
	if continuous && dt > 0 {
		p.period += (dt - p.period) / 8
		dt = max(dt, p.period/2)
	} else {
		p.period = max(p.period, usualPeriod)
		dt = p.period
	}
	if p.seen && c.now == p.at { // a coarse or stopped clock
		c.now += dt
		c.elapsed = max(c.elapsed, c.now-reordering)
	}
	if stamped < 0 && stamped > -reordering { // or the step after a stamp out of order would count twice
		m.Stamp = p.stamp + dt
	}
	p.seen, p.at, p.stamp, p.era = true, c.now, m.Stamp, c.era
	return dt, continuous
}
