package soak

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"

	"github.com/limbic/limbic/msgs"
)

const usageHeading = "   frames  resident MB  goroutines  open files  matrices"

// Limits bounds the resident memory of the process, which holds the node and the world around it.
type Limits struct {
	MostMB   float64
	GrowthMB float64 // from the second quarter of the soak to the last
}

// DefaultLimits are those that the manual promises.
func DefaultLimits() Limits { return Limits{MostMB: 150, GrowthMB: 8} }

// usage is what the process holds at the end of a round.
type usage struct {
	frames                                  int
	residentMB, goroutines, files, matrices float64
}

func (u usage) String() string {
	line := fmt.Sprintf("%9d %12.1f %11.0f %11.0f", u.frames, u.residentMB, u.goroutines, u.files)
	if u.matrices == 0 {
		return line + "  not counted"
	}
	return line + fmt.Sprintf(" %9.0f", u.matrices)
}

// measure waits for the DDS publishers of the round's faces to go, and then counts.
func measure(w *world) (usage, error) {
	w.await("the publishers of lost faces were not released", func() bool {
		return len(w.node.Topics(&msgs.NormalizedRegionOfInterest2D{})) == 0
	})
	statm, statmErr := os.ReadFile("/proc/self/statm")
	var size, residentPages int
	_, scanErr := fmt.Sscan(string(statm), &size, &residentPages)
	files, filesErr := os.ReadDir("/proc/self/fd")
	u := usage{
		frames: w.frames, residentMB: float64(residentPages*os.Getpagesize()) / 1e6,
		goroutines: float64(runtime.NumGoroutine()), files: float64(len(files)),
	}
	if matrices := pprof.Lookup("gocv.io/x/gocv.Mat"); matrices != nil { // built with -tags matprofile
		u.matrices = float64(matrices.Count())
	}
	return u, errors.Join(w.err, statmErr, scanErr, filesErr)
}

// check compares the last quarter of the soak with the second; the first is for warming up. Work in
// flight adds to a count, so each quarter's least is taken, and a few more are allowed.
func (l Limits) check(history []usage) error {
	const inFlight = 6
	quarter := len(history) / 4
	for _, resource := range []struct {
		name    string
		of      func(usage) float64
		allowed float64
	}{
		{"resident MB", func(u usage) float64 { return u.residentMB }, l.GrowthMB},
		{"goroutines", func(u usage) float64 { return u.goroutines }, inFlight},
		{"open files", func(u usage) float64 { return u.files }, inFlight},
		{"matrices", func(u usage) float64 { return u.matrices }, inFlight},
	} {
		var values []float64
		for _, u := range history {
			values = append(values, resource.of(u))
		}
		early, late := slices.Min(values[quarter:2*quarter]), slices.Min(values[len(values)-quarter:])
		if late > early+resource.allowed {
			return fmt.Errorf("%s grew from %.0f to %.0f", resource.name, early, late)
		}
	}
	for _, u := range history {
		if u.residentMB > l.MostMB {
			return fmt.Errorf("resident memory reached %.0f MB, over the limit of %.0f", u.residentMB, l.MostMB)
		}
	}
	return nil
}
