package msgs

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// Numbers from type_description_interfaces/msg/FieldType.
const (
	idNested        = 1
	idBoundedString = 21
	idArray         = 48 // this and the next two are added to the element's id
	idBounded       = 96
	idUnbounded     = 144
)

var primitiveIDs = map[string]int{
	"uint8": 3, "int32": 6, "uint32": 7, "int64": 8, "uint64": 9,
	"float32": 10, "float64": 11, "bool": 15, "byte": 16, "string": 17,
}

// field is one struct field as ROS describes it.
type field struct {
	name           string
	spelling       string // the type as a .msg file writes it
	id             int
	capacity       string
	stringCapacity string
	nested         reflect.Type
}

// Hash returns the RIHS01 type hash that ROS 2 announces from Iron on.
func Hash(m Message) string {
	t := reflect.TypeOf(m).Elem()
	var used []string
	for _, nested := range dependencies(t) {
		used = append(used, description(nested))
	}
	text := fmt.Sprintf(`{"type_description": %s, "referenced_type_descriptions": [%s]}`,
		description(t), strings.Join(used, ", "))
	return fmt.Sprintf("RIHS01_%x", sha256.Sum256([]byte(text)))
}

// description writes t in the exact JSON that is hashed, spaces included.
func description(t reflect.Type) string {
	fields := fieldsOf(t)
	if len(fields) == 0 {
		fields = []field{{name: "structure_needs_at_least_one_member", id: primitiveIDs["uint8"]}}
	}
	var entries []string
	for _, f := range fields {
		nested := ""
		if f.nested != nil {
			nested = typeName(f.nested)
		}
		entries = append(entries, fmt.Sprintf(
			`{"name": %q, "type": {"type_id": %d, "capacity": %s, "string_capacity": %s, "nested_type_name": %q}}`,
			f.name, f.id, cmp.Or(f.capacity, "0"), cmp.Or(f.stringCapacity, "0"), nested))
	}
	return fmt.Sprintf(`{"type_name": %q, "fields": [%s]}`, typeName(t), strings.Join(entries, ", "))
}

// Definition returns the "ros2msg" schema that a bag stores: m's fields, then
// those of every type that it uses.
func Definition(m Message) string {
	return definition(m, func(t reflect.Type) (lines []string) {
		for _, f := range fieldsOf(t) {
			lines = append(lines, f.spelling+" "+f.name)
		}
		return lines
	})
}

// definition joins the declarations of m's type and of each used type that has any.
func definition(m Message, declare func(reflect.Type) []string) string {
	t := reflect.TypeOf(m).Elem()
	var text strings.Builder
	for i, part := range append([]reflect.Type{t}, dependencies(t)...) {
		lines := declare(part)
		if i > 0 && len(lines) > 0 {
			fmt.Fprintf(&text, "%s\nMSG: %s\n", strings.Repeat("=", 80), ShortName(typeName(part)))
		}
		for _, line := range lines {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

// ShortName spells a type as ROS 1 and .msg files do: "sensor_msgs/Image".
func ShortName(typeName string) string { return strings.Replace(typeName, "/msg/", "/", 1) }

// dependencies lists the types that t uses at any depth, sorted by name.
func dependencies(t reflect.Type) []reflect.Type {
	found := map[reflect.Type]bool{}
	for _, f := range fieldsOf(t) {
		if f.nested != nil {
			for _, nested := range append(dependencies(f.nested), f.nested) {
				found[nested] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b reflect.Type) int {
		return strings.Compare(typeName(a), typeName(b))
	})
}

func fieldsOf(t reflect.Type) []field {
	fields := make([]field, t.NumField())
	for i := range fields {
		fields[i] = describe(t.Field(i))
	}
	return fields
}

func describe(s reflect.StructField) field {
	f, element, bound := field{name: fieldName(s)}, s.Type, s.Tag.Get("max")
	container := s.Type.Kind()
	if container == reflect.Slice || container == reflect.Array {
		element = element.Elem()
	}
	if element.Kind() == reflect.Struct {
		f.spelling, f.id, f.nested = ShortName(typeName(element)), idNested, element
	} else {
		f.spelling = cmp.Or(s.Tag.Get("ros"), element.Kind().String())
		f.id = primitiveIDs[f.spelling]
	}
	switch {
	case container == reflect.Array:
		f.capacity = fmt.Sprint(s.Type.Len())
		f.spelling, f.id = f.spelling+"["+f.capacity+"]", f.id+idArray
	case container == reflect.Slice && bound != "":
		f.spelling, f.id, f.capacity = f.spelling+"[<="+bound+"]", f.id+idBounded, bound
	case container == reflect.Slice:
		f.spelling, f.id = f.spelling+"[]", f.id+idUnbounded
	case bound != "":
		f.spelling, f.id, f.stringCapacity = "string<="+bound, idBoundedString, bound
	}
	return f
}

func typeName(t reflect.Type) string { return reflect.New(t).Interface().(Message).TypeName() }

// fieldName turns FrameID into frame_id.
func fieldName(s reflect.StructField) string {
	var name []rune
	afterLower := false
	for _, r := range s.Name {
		if afterLower && unicode.IsUpper(r) {
			name = append(name, '_')
		}
		name, afterLower = append(name, unicode.ToLower(r)), unicode.IsLower(r)
	}
	return string(name)
}
