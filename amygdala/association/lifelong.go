package association

const (
	// rehearsalPace slows everything but BLA's wake phase. No teacher checks
	// these phases in a running robot, and at full pace they would erode recall.
	rehearsalPace = 0.005
	// After every consolidationPeriod rehearsals, what they did to the weights that recall
	// uses fades by this share. The drift is then bounded however long one face stays.
	consolidationPeriod, fading = 256, 0.5
)

// Lifelong is a trained network that goes on with wake-sleep on whatever it sees.
type Lifelong struct {
	*Network
	innate     *Network
	rehearsals int
}

// NewLifelong starts from a copy of innate, which must not change afterwards.
func NewLifelong(innate *Network) *Lifelong {
	return &Lifelong{Network: innate.Clone(), innate: innate}
}

// Rehearse runs wake and sleep on an input, paired with the response that it
// evokes. It reports whether it also consolidated, which is a good time to take a copy.
func (l *Lifelong) Rehearse(input []float32) (consolidated bool) {
	response := l.Recall(input)
	l.wakeAndSleep(l.BLA.Wake(input, wakeRate), response, rehearsalPace/activity(input), rehearsalPace)

	if l.rehearsals = (l.rehearsals + 1) % consolidationPeriod; l.rehearsals > 0 {
		return false
	}
	l.BLA.Recognition.Relax(&l.innate.BLA.Recognition, fading)
	l.CeA.Recognition.Relax(&l.innate.CeA.Recognition, fading)
	l.CeA.Generation.Relax(&l.innate.CeA.Generation, fading)
	return true
}
