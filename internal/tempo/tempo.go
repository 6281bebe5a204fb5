// Package tempo plays a recording at its own speed.
package tempo

import (
	"context"
	"time"
)

// A longer gap in a recording is cut short, and a player that falls further behind does not catch up.
const longestGap = time.Second

// Tempo paces one recording. The zero value is ready.
type Tempo struct {
	last time.Duration
	due  time.Time
}

// Wait sleeps until the recording's time at has come, or until ctx ends, which it reports.
func (t *Tempo) Wait(ctx context.Context, at time.Duration) error {
	t.due, t.last = t.due.Add(min(max(at-t.last, 0), longestGap)), at
	if time.Since(t.due) > longestGap {
		t.due = time.Now()
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(t.due)):
	}
	return ctx.Err()
}
