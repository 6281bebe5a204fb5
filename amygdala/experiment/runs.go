package experiment

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"
)

// Each calls run(0) to run(count-1), as many at a time as there are cores,
// and returns their results in order. The runs must share nothing writable.
func Each[T any](options Options, count int, run func(i int) T) []T {
	var (
		results = make([]T, count)
		cores   = make(chan struct{}, runtime.GOMAXPROCS(0))
		running sync.WaitGroup
		mutex   sync.Mutex
		done    int
	)
	advance := func(runs int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += runs
		if options.Progress != nil {
			options.Progress(done, count)
		}
	}
	advance(0)
	for i := range results {
		cores <- struct{}{}
		running.Go(func() {
			results[i] = run(i)
			advance(1)
			<-cores
		})
	}
	running.Wait()
	return results
}

// Collect returns one figure from each result.
func Collect[T any](results []T, figure func(T) float64) []float64 {
	figures := make([]float64, len(results))
	for i, result := range results {
		figures[i] = figure(result)
	}
	return figures
}

// Spread formats figures, one from each seed, as their mean and range.
func Spread(figures []float64) string {
	return fmt.Sprintf("%.3g (%.3g to %.3g)", stat.Mean(figures, nil), slices.Min(figures), slices.Max(figures))
}
