package msgs

import (
	"encoding/binary"
	"math"
	"reflect"
)

// encoder appends values in little-endian order.
type encoder struct {
	format
	out    []byte
	origin int // alignment counts from here
}

func (e *encoder) value(v reflect.Value) {
	size := int(v.Type().Size())
	switch v.Kind() {
	case reflect.Struct:
		e.zeros(e.preamble(v.Type()))
		for i := range v.NumField() {
			e.value(v.Field(i))
		}
	case reflect.Slice:
		e.number(uint64(v.Len()), countSize)
		e.elements(v)
	case reflect.Array:
		e.elements(v)
	case reflect.String:
		e.text(v.String())
	case reflect.Bool:
		e.out = append(e.out, 0)
		if v.Bool() {
			e.out[len(e.out)-1] = 1
		}
	case reflect.Float32:
		e.number(uint64(math.Float32bits(float32(v.Float()))), size)
	case reflect.Float64:
		e.number(math.Float64bits(v.Float()), size)
	case reflect.Int32, reflect.Int64:
		e.number(uint64(v.Int()), size)
	default:
		e.number(v.Uint(), size)
	}
}

func (e *encoder) elements(v reflect.Value) {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		e.out = append(e.out, v.Bytes()...)
		return
	}
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

func (e *encoder) text(s string) {
	terminator := 1
	if e.ros1 {
		terminator = 0
	}
	e.number(uint64(len(s)+terminator), countSize)
	e.out = append(e.out, s...)
	e.zeros(terminator)
}

// number appends the low size bytes of bits.
func (e *encoder) number(bits uint64, size int) {
	e.zeros(e.padding(len(e.out)-e.origin, size))
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], bits)
	e.out = append(e.out, word[:size]...)
}

func (e *encoder) zeros(n int) { e.out = append(e.out, make([]byte, n)...) }
