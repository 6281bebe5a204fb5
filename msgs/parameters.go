package msgs

// The types of a ParameterValue, each naming the field that counts.
const (
	ParameterNotSet uint8 = iota
	ParameterBool
	ParameterInteger
	ParameterDouble
	ParameterString
	ParameterByteArray
	ParameterBoolArray
	ParameterIntegerArray
	ParameterDoubleArray
	ParameterStringArray
)

// ParameterValue is a tagged union; every field travels, whatever Type says.
type ParameterValue struct {
	Type              uint8
	BoolValue         bool
	IntegerValue      int64
	DoubleValue       float64
	StringValue       string
	ByteArrayValue    []byte `ros:"byte"`
	BoolArrayValue    []bool
	IntegerArrayValue []int64
	DoubleArrayValue  []float64
	StringArrayValue  []string
}

// TypeName implements Message.
func (*ParameterValue) TypeName() string { return "rcl_interfaces/msg/ParameterValue" }

// Parameter is a named value.
type Parameter struct {
	Name  string
	Value ParameterValue
}

// TypeName implements Message.
func (*Parameter) TypeName() string { return "rcl_interfaces/msg/Parameter" }

// ParameterEvent announces changes to a node's parameters.
type ParameterEvent struct {
	Stamp             Time
	Node              string
	NewParameters     []Parameter
	ChangedParameters []Parameter
	DeletedParameters []Parameter
}

// TypeName implements Message.
func (*ParameterEvent) TypeName() string { return "rcl_interfaces/msg/ParameterEvent" }

// ParameterDescriptor says what a parameter means and accepts.
type ParameterDescriptor struct {
	Name                  string
	Type                  uint8
	Description           string
	AdditionalConstraints string
	ReadOnly              bool
	DynamicTyping         bool
	FloatingPointRange    []FloatingPointRange `max:"1"`
	IntegerRange          []IntegerRange       `max:"1"`
}

// TypeName implements Message.
func (*ParameterDescriptor) TypeName() string { return "rcl_interfaces/msg/ParameterDescriptor" }

// FloatingPointRange bounds a double; a zero Step allows any value between.
type FloatingPointRange struct {
	FromValue float64
	ToValue   float64
	Step      float64
}

// TypeName implements Message.
func (*FloatingPointRange) TypeName() string { return "rcl_interfaces/msg/FloatingPointRange" }

// IntegerRange bounds an integer; a zero Step allows any value between.
type IntegerRange struct {
	FromValue int64
	ToValue   int64
	Step      uint64
}

// TypeName implements Message.
func (*IntegerRange) TypeName() string { return "rcl_interfaces/msg/IntegerRange" }

// SetParametersResult says whether a change was accepted.
type SetParametersResult struct {
	Successful bool
	Reason     string
}

// TypeName implements Message.
func (*SetParametersResult) TypeName() string { return "rcl_interfaces/msg/SetParametersResult" }

// ListParametersResult holds parameters' names and their dotted groups.
type ListParametersResult struct {
	Names    []string
	Prefixes []string
}

// TypeName implements Message.
func (*ListParametersResult) TypeName() string { return "rcl_interfaces/msg/ListParametersResult" }
