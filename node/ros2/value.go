package ros2

import (
	"github.com/limbic/limbic/msgs"
	"github.com/limbic/limbic/node/params"
)

// valueIn gives a parameter's value as a message. That of an unknown name is not set.
func valueIn(p params.Params, name string) msgs.ParameterValue {
	value, _ := p.Get(name)
	switch value := value.(type) {
	case bool:
		return msgs.ParameterValue{Type: msgs.ParameterBool, BoolValue: value}
	case int64:
		return msgs.ParameterValue{Type: msgs.ParameterInteger, IntegerValue: value}
	case float64:
		return msgs.ParameterValue{Type: msgs.ParameterDouble, DoubleValue: value}
	case string:
		return msgs.ParameterValue{Type: msgs.ParameterString, StringValue: value}
	case []string:
		return msgs.ParameterValue{Type: msgs.ParameterStringArray, StringArrayValue: value}
	}
	return msgs.ParameterValue{}
}

// goValue gives the field of a value that counts, or nil if it is not set.
func goValue(v msgs.ParameterValue) any {
	return map[uint8]any{
		msgs.ParameterBool: v.BoolValue, msgs.ParameterInteger: v.IntegerValue, msgs.ParameterDouble: v.DoubleValue,
		msgs.ParameterString: v.StringValue, msgs.ParameterByteArray: v.ByteArrayValue, msgs.ParameterBoolArray: v.BoolArrayValue,
		msgs.ParameterIntegerArray: v.IntegerArrayValue, msgs.ParameterDoubleArray: v.DoubleArrayValue,
		msgs.ParameterStringArray: v.StringArrayValue,
	}[v.Type]
}
