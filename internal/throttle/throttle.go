// Package throttle keeps a repeating fault from flooding the log.
package throttle

import (
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"
)

const (
	interval = 30 * time.Second
	variety  = 8 // different warnings in one interval; a fault whose text keeps changing stops here
)

// Warner logs each different warning at most once in 30 seconds. It is safe for concurrent use.
type Warner struct {
	log  *slog.Logger
	mu   sync.Mutex
	said map[string]time.Time
}

// New makes a Warner that writes to log.
func New(log *slog.Logger) *Warner { return &Warner{log: log, said: map[string]time.Time{}} }

// Warnf formats a warning and logs it, unless it was logged lately.
func (w *Warner) Warnf(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	w.mu.Lock()
	maps.DeleteFunc(w.said, func(_ string, at time.Time) bool { return time.Since(at) >= interval })
	_, repeated := w.said[text]
	due := !repeated && len(w.said) < variety
	if due {
		w.said[text] = time.Now()
	}
	w.mu.Unlock()
	if due {
		w.log.Warn(text)
	}
}
