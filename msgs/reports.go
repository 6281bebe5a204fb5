package msgs

// Levels of a DiagnosticStatus.
const (
	DiagnosticOK uint8 = iota
	DiagnosticWarn
	DiagnosticError
	DiagnosticStale
)

// DiagnosticArray is what a node publishes on /diagnostics.
type DiagnosticArray struct {
	Header Header
	Status []DiagnosticStatus
}

// TypeName implements Message.
func (*DiagnosticArray) TypeName() string { return "diagnostic_msgs/msg/DiagnosticArray" }

// DiagnosticStatus is the health of one component.
type DiagnosticStatus struct {
	Level      uint8 `ros:"byte"`
	Name       string
	Message    string
	HardwareID string
	Values     []KeyValue
}

// TypeName implements Message.
func (*DiagnosticStatus) TypeName() string { return "diagnostic_msgs/msg/DiagnosticStatus" }

// KeyValue is one figure of a DiagnosticStatus.
type KeyValue struct {
	Key   string
	Value string
}

// TypeName implements Message.
func (*KeyValue) TypeName() string { return "diagnostic_msgs/msg/KeyValue" }

// Levels of a Log.
const (
	LogDebug uint8 = 10 * (iota + 1)
	LogInfo
	LogWarn
	LogError
	LogFatal
)

// Log is one line of /rosout.
type Log struct {
	Stamp    Time
	Level    uint8
	Name     string
	Msg      string
	File     string
	Function string
	Line     uint32
}

// TypeName implements Message.
func (*Log) TypeName() string { return "rcl_interfaces/msg/Log" }
