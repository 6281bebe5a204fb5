package params

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxListLength = 16
	maxTypo       = 2 // edits between a mistyped name and the one meant
)

// Declaration describes one parameter.
type Declaration struct {
	Name        string
	Type        reflect.Type // bool, int64, float64, string or []string
	Default     string       // as YAML
	Description string
	Range       []float64 // the least and greatest value, if there are any
	Choices     []string  // the allowed values, if they are few
	Live        bool      // may change while the node runs

	field int
}

// Declarations lists the parameters in the order of Params.
func Declarations() []Declaration {
	var all []Declaration
	for field := range reflect.TypeFor[Params]().Fields() {
		tag := field.Tag.Get
		d := Declaration{
			Name: tag("param"), Type: field.Type, Default: tag("default"), Description: tag("doc"),
			Choices: strings.Fields(tag("choices")), Live: tag("live") != "", field: field.Index[0],
		}
		var least, greatest float64
		if _, err := fmt.Sscan(tag("range"), &least, &greatest); err == nil {
			d.Range = []float64{least, greatest}
		}
		all = append(all, d)
	}
	return all
}

// UnknownError reports a name that no parameter has.
type UnknownError struct {
	Name  string
	Meant string // the parameter that Name looks like a slip for, if any
}

func (e *UnknownError) Error() string {
	if e.Meant != "" {
		return fmt.Sprintf("unknown parameter %q: did you mean %s?", e.Name, e.Meant)
	}
	return fmt.Sprintf("unknown parameter %.80q", e.Name)
}

// Find gives the declaration of the named parameter, or an *UnknownError.
func Find(name string) (Declaration, error) {
	unknown := &UnknownError{Name: name}
	for _, d := range Declarations() {
		if d.Name == name {
			return d, nil
		}
		allowed := min(maxTypo, len(d.Name)/5) // "speed" is a name of its own, and no slip for "seed"
		if len(name) <= len(d.Name)+allowed && levenshtein.ComputeDistance(strings.ToLower(name), d.Name) <= allowed {
			unknown.Meant = d.Name
		}
	}
	return Declaration{}, unknown
}

// Get gives the named parameter's value, of its declared type.
func (p *Params) Get(name string) (any, error) {
	d, err := Find(name)
	if err != nil {
		return nil, err
	}
	return reflect.ValueOf(p).Elem().Field(d.field).Interface(), nil
}

// Set checks a value and gives it to the named parameter. An int64 serves for a float64.
func (p *Params) Set(name string, value any) error {
	d, err := Find(name)
	if err != nil {
		return err
	}
	if whole, ok := value.(int64); ok && d.Type.Kind() == reflect.Float64 {
		value = float64(whole)
	}
	if !d.allows(value) {
		return d.refuse(value)
	}
	reflect.ValueOf(p).Elem().Field(d.field).Set(reflect.ValueOf(value))
	return nil
}

func (d Declaration) allows(value any) bool {
	if reflect.TypeOf(value) != d.Type {
		return false
	}
	inRange := func(x float64) bool { return d.Range == nil || d.Range[0] <= x && x <= d.Range[1] }
	switch value := value.(type) {
	case int64:
		return inRange(float64(value))
	case float64:
		return inRange(value)
	case string:
		return len(d.Choices) == 0 || slices.Contains(d.Choices, value)
	case []string:
		distinct := slices.Compact(slices.Sorted(slices.Values(value)))
		return len(value) > 0 && len(value) <= maxListLength && len(distinct) == len(value) && distinct[0] != ""
	}
	return true
}

func (d Declaration) refuse(value any) error {
	return fmt.Errorf("parameter %s takes %s, not %.80q", d.Name, d.Takes(), fmt.Sprint(value))
}

// Takes says in words which values the parameter allows.
func (d Declaration) Takes() string {
	switch kind := d.Type.Kind(); {
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Int64:
		return fmt.Sprintf("a whole number from %.0f to %.0f", d.Range[0], d.Range[1])
	case kind == reflect.Float64:
		return fmt.Sprintf("a number from %g to %g", d.Range[0], d.Range[1])
	case kind == reflect.Slice:
		return fmt.Sprintf("a list of 1 to %d different names", maxListLength)
	case len(d.Choices) > 0:
		return "one of " + strings.Join(d.Choices, ", ")
	}
	return "text"
}
