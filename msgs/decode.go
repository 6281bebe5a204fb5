package msgs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// decoder reads values. After its first failure it reads only zeros.
type decoder struct {
	format
	order  binary.ByteOrder
	data   []byte
	offset int
	err    error
}

func (d *decoder) message(m Message) error {
	v := reflect.ValueOf(m).Elem()
	d.take(uint64(d.preamble(v.Type())))
	for i := 0; i < v.NumField() && d.err == nil; i++ {
		if d.value(v.Field(i)); d.err != nil {
			return fmt.Errorf("%s: %s %w", m.TypeName(), fieldName(v.Type().Field(i)), d.err)
		}
	}
	if d.err != nil {
		return fmt.Errorf("%s %w", m.TypeName(), d.err)
	}
	return nil
}

func (d *decoder) value(v reflect.Value) {
	size := int(v.Type().Size())
	switch v.Kind() {
	case reflect.Struct:
		d.take(uint64(d.preamble(v.Type())))
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case reflect.Slice:
		d.sequence(v, d.number(countSize))
	case reflect.Array:
		d.elements(v)
	case reflect.String:
		d.text(v)
	case reflect.Bool:
		v.SetBool(d.number(size) != 0)
	case reflect.Float32:
		v.SetFloat(float64(math.Float32frombits(uint32(d.number(size)))))
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(d.number(size)))
	case reflect.Int32, reflect.Int64:
		v.SetInt(int64(d.number(size)))
	default:
		v.SetUint(d.number(size))
	}
}

func (d *decoder) sequence(v reflect.Value, count uint64) {
	v.SetZero()
	switch element := v.Type().Elem(); {
	case count == 0:
	case element.Kind() == reflect.Uint8:
		v.SetBytes(d.take(count))
	case d.holds(count * leastSize(element)):
		v.Grow(int(count))
		v.SetLen(int(count))
		d.elements(v)
	}
}

func (d *decoder) elements(v reflect.Value) {
	for i := 0; i < v.Len() && d.err == nil; i++ {
		d.value(v.Index(i))
	}
}

func (d *decoder) text(v reflect.Value) {
	text := d.take(d.number(countSize))
	if !d.ros1 {
		text = bytes.TrimSuffix(text, []byte{0})
	}
	if v.String() != string(text) { // a stream repeats its strings: spare the allocation
		v.SetString(string(text))
	}
}

func (d *decoder) number(size int) uint64 {
	d.take(uint64(d.padding(d.offset, size)))
	switch word := d.take(uint64(size)); len(word) {
	case 1:
		return uint64(word[0])
	case 4:
		return uint64(d.order.Uint32(word))
	case 8:
		return d.order.Uint64(word)
	}
	return 0
}

// take consumes n bytes, or fails and returns nil.
func (d *decoder) take(n uint64) []byte {
	if !d.holds(n) {
		return nil
	}
	start := d.offset
	d.offset += int(n)
	return d.data[start:d.offset:d.offset]
}

// holds reports whether n more bytes remain, and fails if not.
func (d *decoder) holds(n uint64) bool {
	if left := len(d.data) - d.offset; d.err == nil && n > uint64(left) {
		d.err = fmt.Errorf("is cut short: it needs %d more bytes and %d remain", n, left)
	}
	return d.err == nil
}

// leastSize is a lower bound on a value's size in either wire form.
func leastSize(t reflect.Type) uint64 {
	switch t.Kind() {
	case reflect.Struct:
		var size uint64
		for i := range t.NumField() {
			size += leastSize(t.Field(i).Type)
		}
		return size
	case reflect.Slice, reflect.String:
		return countSize
	default:
		return uint64(t.Size())
	}
}
