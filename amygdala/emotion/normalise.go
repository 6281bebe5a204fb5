package emotion

// Normalised scales non-negative evidence to sum to 1. No evidence at all gives equal shares.
func (b Belief) Normalised() Belief {
	total := b[Excitement] + b[Calm] + b[Depression] + b[Stress]
	for c := range b {
		if total > 0 {
			b[c] /= total
		} else {
			b[c] = 1.0 / Count
		}
	}
	return b
}
