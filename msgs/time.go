package msgs

import "time"

// Time is an instant, counted from the Unix epoch or from the start of a simulation.
type Time struct {
	Sec     int32
	Nanosec uint32
}

// TypeName implements Message.
func (*Time) TypeName() string { return "builtin_interfaces/msg/Time" }

// NewTime returns the instant that lies sinceEpoch after time zero.
func NewTime(sinceEpoch time.Duration) Time { return Time(NewDuration(sinceEpoch)) }

// Duration returns the time that has passed between time zero and t.
func (t Time) Duration() time.Duration { return Duration(t).Duration() }

// Duration is a span of time. Nanosec counts forwards, also when Sec is negative.
type Duration struct {
	Sec     int32
	Nanosec uint32
}

// TypeName implements Message.
func (*Duration) TypeName() string { return "builtin_interfaces/msg/Duration" }

// NewDuration converts from Go's form.
func NewDuration(d time.Duration) Duration {
	sec, rest := d/time.Second, d%time.Second
	if rest < 0 {
		sec, rest = sec-1, rest+time.Second
	}
	return Duration{Sec: int32(sec), Nanosec: uint32(rest)}
}

// Duration converts to Go's form.
func (d Duration) Duration() time.Duration {
	return time.Duration(d.Sec)*time.Second + time.Duration(d.Nanosec)
}

// Clock is the simulated time.
type Clock struct {
	Clock Time
}

// TypeName implements Message.
func (*Clock) TypeName() string { return "rosgraph_msgs/msg/Clock" }
