package testenv

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"
)

// Measuring skips a test that only takes timings, unless they were asked for.
func Measuring(t testing.TB) {
	t.Helper()
	if os.Getenv("LIMBIC_MEASURE") == "" {
		t.Skip("a measurement: run 'make latency' on a quiet machine")
	}
}

// Spread describes some timings.
func Spread(timings []time.Duration) string {
	sorted := slices.Sorted(slices.Values(timings))
	milliseconds := func(percentile int) float64 { return 1000 * sorted[len(sorted)*percentile/100].Seconds() }
	return fmt.Sprintf("median %.2f ms, 99th percentile %.2f ms, of %d", milliseconds(50), milliseconds(99), len(sorted))
}
