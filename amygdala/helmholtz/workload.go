package helmholtz

// Workload returns one wake and sleep cycle of BLA and CeA with the sizes,
// rates and weight limit of the paper's experiment 3, for timing. Each call
// takes the next of 144 random inputs, of which 14% of the units are active.
func Workload() (step func()) {
	const (
		pixels, hidden, responses, faces = 4980, 64, 4, 144
		edgeShare, fantasyShare          = 0.14, 0.15
	)
	limit := Limit{Low: -1, High: 1}
	bla, cea := New(pixels, hidden, limit, 1), New(hidden+responses, hidden, limit, 2)

	chance := make([]float32, pixels)
	for i := range chance {
		chance[i] = edgeShare
	}
	inputs := make([][]float32, faces)
	for i := range inputs {
		inputs[i] = bla.Draw(make([]float32, pixels), chance)
	}

	paired, face := make([]float32, hidden+responses), 0
	return func() {
		clear(paired)
		copy(paired, bla.Wake(inputs[face], 0.001))
		paired[hidden+face%responses] = 1
		bla.Sleep(bla.Fantasy(fantasyShare), 0.01)
		cea.Wake(paired, 0.01)
		cea.Sleep(cea.Fantasy(fantasyShare), 0.1)
		face = (face + 1) % faces
	}
}
